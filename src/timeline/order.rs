//! Puts blocks and snapshots in time order, and applies the times that the user gave.

use super::line_count::LineCount;
use super::{Sample, Timeline};
use crate::error::Error;
use crate::locale::{Fact, TimeZone, say};
use crate::model::{Block, Moment};
use crate::notice::{Issue, Notice};
use crate::settings::Settings;
use crate::sorting::Sorting;

/// Each block's rank in time. A block without a time stays behind the one before it.
pub fn rank_blocks(blocks: &mut [Block]) -> Vec<u32> {
    // A bare clock reading cannot be placed among dates.
    if blocks.iter().any(|block| block.time.is_some_and(Moment::is_dated)) {
        for block in blocks.iter_mut() {
            block.time = block.time.filter(|time| time.is_dated());
        }
    }
    let mut ranks = vec![0; blocks.len()];
    for (rank, block) in in_time_order(blocks.iter().map(|block| block.time)).into_iter().enumerate() {
        ranks[block as usize] = rank as u32;
    }
    ranks
}

fn in_time_order(times: impl Iterator<Item = Option<Moment>>) -> Vec<u32> {
    let mut latest = None;
    let carried = times.map(|time| {
        latest = time.or(latest);
        latest
    });
    let mut order: Vec<(Option<Moment>, u32)> = carried.zip(0..).collect();
    order.order();
    order.into_iter().map(|(_, index)| index).collect()
}

pub fn settle(timeline: &mut Timeline, settings: &Settings, notices: &mut Vec<Notice>) -> Result<(), Error> {
    if timeline.snapshots.iter().all(|snapshot| snapshot.time.is_none())
        && let Some(order) = by_log_end(timeline)
    {
        notices.push(Notice::at(timeline.snapshots[1].line, Issue::Reordered));
        timeline.keep_snapshots(&order);
    }
    timeline.snapshots.iter_mut().zip(1..).for_each(|(snapshot, number)| snapshot.number = number);
    correct_times(timeline, settings)?;
    if let Some(interval) = settings.interval {
        space_untimed(timeline, interval, settings.zone);
    }
    if timeline.snapshots.iter().any(|snapshot| snapshot.time.is_some()) {
        let mut untimed = LineCount::default();
        for snapshot in timeline.snapshots.iter().filter(|snapshot| snapshot.time.is_none()) {
            untimed.add(snapshot.line);
        }
        untimed.report(Issue::SomeUntimed, notices);
    }
    Ok(())
}

/// Another order, if log ends fall in the one given and rise in that one.
fn by_log_end(timeline: &Timeline) -> Option<Vec<u32>> {
    let count = timeline.snapshots.len();
    if count < 2 {
        return None;
    }
    let is_whole = |series: &[Sample]| series.len() == count && series.iter().all(|row| row.offsets.end.is_known());
    let mut sums = vec![0i128; count];
    timeline.store.for_each_series(|series| {
        if is_whole(series) {
            sums.iter_mut().zip(series).for_each(|(sum, row)| *sum += i128::from(row.offsets.end.get().unwrap_or(0)));
        }
    });
    // A fall to a fraction is more likely a new log than an old paste.
    if sums.is_sorted() || sums.array_windows().any(|[before, after]| *after < before / 4) {
        return None;
    }
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.order_by_key(|snapshot| sums[*snapshot as usize]);
    let mut all_rise = true;
    timeline.store.for_each_series(|series| {
        all_rise &=
            !is_whole(series) || order.is_sorted_by_key(|snapshot| series[*snapshot as usize].offsets.end.get());
    });
    all_rise.then_some(order)
}

fn correct_times(timeline: &mut Timeline, settings: &Settings) -> Result<(), Error> {
    if settings.snapshot_times.is_empty() {
        return Ok(());
    }
    let count = timeline.snapshots.len();
    for (number, spelled) in &settings.snapshot_times {
        if *number > count {
            return Err(Error::request(say!(
                "There is no snapshot {number}: the input has {count}.",
                "不存在第{number}个快照：输入中共有{count}个。",
                number = *number,
                count = Fact::snapshots(count)
            ))
            .about("snapshot-time"));
        }
        timeline.snapshots[number - 1].time = settings.moment(spelled).map(|time| timeline.on_capture_day(time));
        timeline.renumber_own_times(|snapshot| (snapshot as usize != number - 1).then_some(snapshot));
    }
    let order = in_time_order(timeline.snapshots.iter().map(|snapshot| snapshot.time));
    timeline.keep_snapshots(&order);
    Ok(())
}

/// Counts `interval` on from the last time given, or back from the first. With no time at all it starts at 00:00:00.
fn space_untimed(timeline: &mut Timeline, interval: f64, zone: Option<TimeZone>) {
    let snapshots = &mut timeline.snapshots;
    let first_timed = snapshots.iter().enumerate().find_map(|(index, snapshot)| Some((index, snapshot.time?)));
    let (mut anchor, mut time) = first_timed
        .unwrap_or((0, Moment::MIDNIGHT.plus(-f64::from(zone.unwrap_or_default().seconds_east(Moment::MIDNIGHT)))));
    for (index, snapshot) in snapshots.iter_mut().enumerate() {
        match snapshot.time {
            Some(given) => (anchor, time) = (index, given),
            None => {
                (snapshot.time, snapshot.is_spaced) = (Some(time.plus((index as f64 - anchor as f64) * interval)), true)
            }
        }
    }
}

impl Timeline {
    /// A bare clock reading, moved to the day that brings it nearest to the capture.
    pub fn on_capture_day(&self, time: Moment) -> Moment {
        const DAY: f64 = 86_400.0;
        let mut times = self.snapshots.iter().filter_map(|snapshot| snapshot.time);
        let Some(first) = times.next().filter(|_| !time.is_dated()) else { return time };
        let middle = first.plus(times.next_back().map_or(0.0, |last| last.seconds_since(first) / 2.0));
        time.plus((middle.seconds_since(time) / DAY).round() * DAY)
    }
}
