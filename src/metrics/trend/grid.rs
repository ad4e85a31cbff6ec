//! One group's samples as dense columns: a row of values for each partition, a column for each frame.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use crate::metrics::thresholds::*;
use crate::metrics::{GroupMetrics, Rates};
use crate::model::{Moment, Name, Offsets, Origin, OwnerId, WHOLE_TOPIC};
use crate::timeline::{Sample, Series, Timeline};

/// Stands for one gap between snapshots that have no time.
pub const NOMINAL_GAP: f64 = 60.0;
/// Partitions that come and go could make the grid far larger than the input. Past this, older frames are left out.
const MOST_CELLS_PER_SAMPLE: usize = 8;
/// Nor may they swell a grid past this size, which takes a gigabyte, by more than a quarter.
const MOST_CELLS_WITH_GAPS: usize = 40_000_000;

/// The best that the rows offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    CommitsAndEnds,
    /// Held as log ends over commits of zero.
    Lag,
    /// Held as both, so that the lag is zero.
    Commits,
    Ends,
}

pub struct Row {
    pub series: usize,
    /// The first frame with a value. Earlier frames repeat it.
    pub first: usize,
    pub topic: Name,
    /// It is a sum over a topic or a group, not a partition.
    pub is_total: bool,
}

#[derive(Clone, Copy)]
pub struct GridFrame {
    pub snapshot: u32,
    pub time: Option<Moment>,
}

pub struct Grid {
    pub frames: Vec<GridFrame>,
    pub times: Vec<f64>,
    pub is_timed: bool,
    pub content: Content,
    pub rows: Vec<Row>,
    /// The frames from this one on were left out because a monitor kept repeating it.
    pub is_stale: bool,
    /// Relative to each row's first commit, which keeps 63-bit offsets exact.
    commits: SharedRows<f64>,
    ends: SharedRows<f64>,
    owners: SharedRows<OwnerId>,
}

/// A row that equals the one before shares its memory: lag alone has no commits, and a monitor names no owners.
#[derive(Default)]
struct SharedRows<T>(Vec<Rc<[T]>>);

impl<T: Copy + PartialEq> SharedRows<T> {
    fn push(&mut self, row: &[T]) {
        self.0.push(self.0.last().filter(|last| ***last == *row).map_or_else(|| row.into(), Rc::clone));
    }

    fn keep_frames(&mut self, kept: &[usize]) {
        for row in std::mem::take(&mut self.0) {
            self.push(&pick(&row, kept));
        }
    }
}

fn pick<T: Copy>(values: &[T], frames: &[usize]) -> Vec<T> {
    frames.iter().map(|frame| values[*frame]).collect()
}

impl Content {
    fn read(self, offsets: &Offsets, lag_is_distance: bool) -> Option<(i64, i64)> {
        let (committed, end, lag) = (offsets.committed.get(), offsets.end.get(), offsets.lag());
        let distance = lag.filter(|_| lag_is_distance);
        match self {
            Content::CommitsAndEnds => Some((
                committed.or_else(|| end?.checked_sub(distance?))?,
                end.or_else(|| committed?.checked_add(distance?))?,
            )),
            Content::Lag => lag.filter(|_| offsets.computed_lag().is_none()).map(|lag| (0, lag.max(0))),
            Content::Commits => Some((committed?, committed?)),
            Content::Ends => Some((end?, end?)),
        }
    }
}

impl Grid {
    /// `None` with fewer than two usable snapshots.
    pub fn new(timeline: &Timeline, group: u32, metrics: &GroupMetrics) -> Option<Grid> {
        let subject = &timeline.groups[group as usize];
        if timeline.sample_count(subject.series()) == subject.series().len() {
            return None;
        }
        let origin = |origin| timeline.has_origin(subject, origin);
        let (is_monitor, lag_is_distance) = (origin(Origin::Monitor), !origin(Origin::ShareGroup));
        let live = || metrics.topics.iter().filter(|topic| !topic.is_left).flat_map(|topic| topic.series.clone());
        [Content::CommitsAndEnds, Content::Lag, Content::Commits, Content::Ends].into_iter().find_map(|content| {
            let read = |sample: &Sample| content.read(&sample.offsets, lag_is_distance);
            let samples = live().flat_map(|series| timeline.series(series).iter());
            let usable = samples.filter(|sample| read(sample).is_some()).map(|sample| sample.snapshot);
            let counts = count_by_snapshot(usable, timeline.sample_count(subject.series()), timeline.snapshots.len());
            let (frames, is_timed) = choose_frames(timeline, group, &counts)?;
            let seconds = |(index, frame): (usize, &GridFrame)| {
                frame
                    .time
                    .zip(frames[0].time)
                    .map_or(index as f64 * NOMINAL_GAP, |(time, first)| time.seconds_since(first))
            };
            let times = frames.iter().enumerate().map(seconds).collect();
            let mut grid = Grid {
                frames,
                times,
                is_timed,
                content,
                rows: Vec::new(),
                is_stale: false,
                commits: SharedRows::default(),
                ends: SharedRows::default(),
                owners: SharedRows::default(),
            };
            live().for_each(|series| grid.add_row(series, timeline.series(series), read, is_monitor));
            if is_monitor && is_timed && content == Content::CommitsAndEnds {
                grid.drop_repeats();
            }
            (!grid.rows.is_empty()).then_some(grid)
        })
    }

    /// Takes a partition that has a value in the last frame and in one before, and bridges its gaps.
    fn add_row(
        &mut self,
        series: usize,
        samples: Series,
        read: impl Fn(&Sample) -> Option<(i64, i64)>,
        is_monitor: bool,
    ) {
        let Sample { snapshot, topic, partition, .. } = samples.first();
        let mut frame = self.frames.partition_point(|frame| frame.snapshot < snapshot);
        let is_total = partition == WHOLE_TOPIC;
        let has_offsets = self.content == Content::CommitsAndEnds;
        let mut points: Vec<GridPoint> = Vec::with_capacity(samples.len());
        for sample in samples.iter() {
            frame += self.frames[frame..].iter().take_while(|frame| frame.snapshot < sample.snapshot).count();
            let value =
                read(&sample).filter(|_| self.frames.get(frame).is_some_and(|frame| frame.snapshot == sample.snapshot));
            let Some((commit, end)) = value else { continue };
            if is_monitor && has_offsets {
                points.truncate(points.len() - dip(&points, commit, end, is_total));
            }
            // A sum's lag and commits may be read a moment apart, which must not look like a log that shrank.
            let earlier = points.last().filter(|point| has_offsets && is_total && point.1 <= commit && point.2 > end);
            points.push((frame, commit, earlier.map_or(end, |point| point.2), sample.owner));
        }
        let [(first, base, ..), .., (last, _, end, _)] = points[..] else { return };
        // A monitor can read the end just before the commit. A commit that stays ahead is no lag at all.
        let is_beyond_end = end < points[points.len() - if is_monitor { 2 } else { 1 }].1;
        if last + 1 < self.frames.len() || is_beyond_end {
            return;
        }
        let relative =
            |offset: i64| offset.checked_sub(base).map_or_else(|| offset as f64 - base as f64, |it| it as f64);
        let mut column = Vec::with_capacity(self.frames.len());
        for (rows, side) in [(&mut self.commits, 0), (&mut self.ends, 1)] {
            let value = |point: &GridPoint| relative([point.1, point.2][side]);
            column.clear();
            column.extend(std::iter::repeat_n(value(&points[0]), first + 1));
            for [from, to] in points.array_windows() {
                let rate = (value(to) - value(from)) / (self.times[to.0] - self.times[from.0]);
                // A fall is a break, which happens at one moment.
                let bridge = |frame: usize| value(from) + rate.max(0.0) * (self.times[frame] - self.times[from.0]);
                column.extend((from.0 + 1..to.0).map(bridge).chain([value(to)]));
            }
            rows.push(&column);
        }
        let (mut owner, mut owners) = (OwnerId::UNKNOWN, Vec::with_capacity(self.frames.len()));
        for (frame, .., named) in points {
            owners.resize(frame, owner);
            owner = if named == OwnerId::UNKNOWN { owner } else { named };
            owners.push(owner);
        }
        self.owners.push(&owners);
        self.rows.push(Row { series, first, topic, is_total });
    }

    /// A monitor that polls more slowly than it is scraped repeats itself, which would look like a pause.
    fn drop_repeats(&mut self) {
        let (last, rows) = (self.last(), 0..self.rows.len());
        let moved = |values: &[f64], frame: usize| values[frame] != values[frame - 1];
        let is_repeat = |frame: usize| {
            !rows.clone().any(|row| moved(self.commits(row), frame) || moved(self.ends(row), frame))
                && rows.clone().any(|row| self.is_waiting(row, frame))
        };
        let kept: Vec<usize> = (0..=last).filter(|frame| *frame == 0 || !is_repeat(*frame)).collect();
        let [_, .., before, fresh] = kept[..] else { return };
        let was_working = rows.clone().any(|row| moved(self.commits(row), fresh))
            && rows.clone().any(|row| moved(self.ends(row), fresh));
        if kept.len() > last || (fresh < last && !was_working) {
            return;
        }
        self.is_stale = self.times[last] - self.times[fresh]
            >= STALE_AFTER.max(OUT_OF_RHYTHM * (self.times[fresh] - self.times[before]));
        self.commits.keep_frames(&kept);
        self.ends.keep_frames(&kept);
        self.owners.keep_frames(&kept);
        (self.times, self.frames) = (pick(&self.times, &kept), pick(&self.frames, &kept));
        for row in &mut self.rows {
            row.first = kept.partition_point(|frame| *frame < row.first).min(kept.len() - 1);
        }
    }

    pub fn last(&self) -> usize {
        self.times.len() - 1
    }

    pub fn cells(&self, row: usize) -> Range<usize> {
        row * self.times.len()..(row + 1) * self.times.len()
    }

    pub fn commits(&self, row: usize) -> &[f64] {
        &self.commits.0[row]
    }

    pub fn ends(&self, row: usize) -> &[f64] {
        &self.ends.0[row]
    }

    pub fn owners(&self, row: usize) -> &[OwnerId] {
        &self.owners.0[row]
    }

    pub fn row_of(&self, series: usize) -> usize {
        self.rows.partition_point(|row| row.series < series)
    }

    pub fn moved(&self, row: usize, frame: usize) -> bool {
        frame > 0 && self.commits(row)[frame] > self.commits(row)[frame - 1]
    }

    /// Offsets wait there, and not only a marker.
    pub fn is_waiting(&self, row: usize, frame: usize) -> bool {
        self.lag(row, frame) > RESIDUAL_LAG as f64
    }

    pub fn seconds(&self, from: usize, to: usize) -> f64 {
        self.times[to] - self.times[from]
    }

    /// The first frame at or after a time.
    pub fn frame_at(&self, seconds: f64) -> usize {
        self.times.partition_point(|time| *time < seconds).min(self.last())
    }

    /// Offsets written to `rows` per second, or per nominal second when there are no times.
    pub fn written(&self, rows: &[usize], from: usize, to: usize) -> f64 {
        rows.iter().map(|row| (self.ends(*row)[to] - self.ends(*row)[from]).max(0.0)).sum::<f64>()
            / self.seconds(from, to)
    }

    /// The same for offsets committed.
    pub fn committed(&self, rows: &[usize], from: usize, to: usize) -> f64 {
        let advance = |row: &usize| (self.commits(*row)[to] - self.commits(*row)[from]).max(0.0);
        rows.iter().map(advance).sum::<f64>() / self.seconds(from, to)
    }

    pub fn lag_on(&self, rows: &[usize], frame: usize) -> f64 {
        rows.iter().map(|row| self.lag(*row, frame)).sum()
    }

    pub fn lag(&self, row: usize, frame: usize) -> f64 {
        (self.ends(row)[frame] - self.commits(row)[frame]).max(0.0)
    }

    /// The time since the frame before.
    pub fn gap(&self, frame: usize) -> f64 {
        self.times[frame.max(1)] - self.times[frame.max(1) - 1]
    }

    pub fn sum(&self, rows: impl Iterator<Item = usize> + Clone) -> Sums {
        // Without owners each row is a unit, and copies would double the grid.
        if let (Some(row), None) = (rows.clone().next(), rows.clone().nth(1)) {
            return Sums { commits: self.commits.0[row].clone(), ends: self.ends.0[row].clone(), lags: None };
        }
        let [mut commits, mut ends, mut lags] = [(); 3].map(|()| vec![0.0; self.times.len()]);
        for row in rows {
            for (frame, (commit, end)) in self.commits(row).iter().zip(self.ends(row)).enumerate() {
                commits[frame] += commit;
                ends[frame] += end;
                lags[frame] += (end - commit).max(0.0);
            }
        }
        Sums { commits: commits.into(), ends: ends.into(), lags: Some(lags) }
    }

    /// Whether the input supports the rate of the one side that `alone` stands for.
    pub fn has_rate(&self, alone: Content) -> bool {
        self.is_timed && [Content::CommitsAndEnds, alone].contains(&self.content)
    }

    /// Blanks the rates that the input cannot support.
    pub fn rates(&self, produce: f64, consume: f64) -> Rates {
        let known = |rate: f64, alone: Content| (self.has_rate(alone) && rate.is_finite()).then(|| rate.max(0.0));
        Rates { produce: known(produce, Content::Ends), consume: known(consume, Content::Commits) }
    }
}

/// A frame with a row's commit, log end and owner there.
type GridPoint = (usize, i64, i64, OwnerId);

/// How many of the latest points are a dip that `commit` and `end` have come out of. A monitor that fails to read an
/// offset may report zero for one sample, and a sum falls for as long as one of its series is missing.
fn dip(points: &[GridPoint], commit: i64, end: i64, is_total: bool) -> usize {
    match *points {
        [.., latest] if is_total => {
            let before = points.iter().rev().take(FRAMES_FOR_SPREAD).position(|point| point.1 > latest.1);
            before.filter(|length| points[points.len() - 1 - length].1 <= commit).unwrap_or(0)
        }
        [.., before, dip] => usize::from(
            (dip.1 == 0 && (1..=commit).contains(&before.1)) || (dip.2 == 0 && (1..=end).contains(&before.2)),
        ),
        _ => 0,
    }
}

/// Several rows added up, frame by frame.
pub struct Sums {
    pub commits: Rc<[f64]>,
    pub ends: Rc<[f64]>,
    /// `None` for a single row, whose lag follows from the other two.
    lags: Option<Vec<f64>>,
}

impl Sums {
    pub fn lag(&self, frame: usize) -> f64 {
        self.lags.as_ref().map_or_else(|| (self.ends[frame] - self.commits[frame]).max(0.0), |lags| lags[frame])
    }

    pub fn lags(&self) -> Cow<'_, [f64]> {
        self.lags.as_deref().map_or_else(|| (0..self.ends.len()).map(|frame| self.lag(frame)).collect(), Cow::Borrowed)
    }

    pub fn moved(&self, frame: usize) -> bool {
        frame > 0 && self.commits[frame] > self.commits[frame - 1]
    }
}

/// Each snapshot among `snapshots`, in order, with how often it occurs. There are no more than `most` of them.
fn count_by_snapshot(snapshots: impl Iterator<Item = u32>, most: usize, snapshot_count: usize) -> Vec<(u32, usize)> {
    // A group that is in few of many snapshots must not pay for all.
    if most < snapshot_count {
        let mut sorted: Vec<u32> = snapshots.collect();
        sorted.sort_unstable();
        return sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    }
    let mut counts = vec![0; snapshot_count];
    snapshots.for_each(|snapshot| counts[snapshot as usize] += 1);
    (0..).zip(counts).filter(|(_, count)| *count > 0).collect()
}

/// From the number of usable samples in each snapshot: the frames, and whether they have times.
fn choose_frames(timeline: &Timeline, group: u32, counts: &[(u32, usize)]) -> Option<(Vec<GridFrame>, bool)> {
    let samples: usize = counts.iter().map(|(_, count)| count).sum();
    let mut frames: Vec<_> =
        counts.iter().map(|&(snapshot, count)| (snapshot, timeline.time_of(group, snapshot), count)).collect();
    let mut timed: Vec<_> = frames.iter().copied().filter(|(_, time, _)| time.is_some()).collect();
    timed.dedup_by(|next, kept| next.1 <= kept.1);
    let is_timed = timed.len() >= 2;
    if is_timed {
        frames = timed;
    }
    if let [_, .., (.., before), (.., last)] = frames[..]
        && last < before
    {
        frames.pop();
    }
    let cells = (MOST_CELLS_PER_SAMPLE * samples).min(MOST_CELLS_WITH_GAPS.max(samples + samples / 4));
    let most = (cells / frames.last()?.2).max(2);
    let frames = &frames[frames.len().saturating_sub(most)..];
    let frame =
        |&(snapshot, time, _): &(u32, Option<Moment>, usize)| GridFrame { snapshot, time: time.filter(|_| is_timed) };
    (frames.len() >= 2).then(|| (frames.iter().map(frame).collect(), is_timed))
}
