//! Joins gauges of commit, log end, log start and lag into rows, with one block for each instant.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::metric::{Gauge, Labels, Subject};
use super::query::Query;
use crate::formats::shared::reader::Reader;
use crate::formats::structured::account::Problems;
use crate::formats::structured::open_block_in;
use crate::model::{Line, Moment, Name, Offset, Offsets, Origin, OwnerId, Position, Records, Seen, Side, WHOLE_TOPIC};
use crate::notice::Issue;

/// Stands for the time of a sample that states none.
pub const UNTIMED: Moment = Moment(i64::MIN);

/// Above this, a 64-bit float no longer holds every whole number.
const LAST_EXACT: f64 = 9_007_199_254_740_992.0;

pub type Point = (Moment, f64);

/// The block of each time and cluster.
type Blocks = HashMap<(Moment, Name), u32, RandomState>;

struct Series {
    gauge: Gauge,
    owner: OwnerId,
    line: Line,
    points: Vec<Point>,
}

#[derive(Default)]
pub struct Gauges {
    of_groups: IndexMap<Subject, Vec<Series>, RandomState>,
    of_logs: IndexMap<Subject, Vec<Series>, RandomState>,
    members: Vec<(Subject, Series)>,
    /// The first series that looks like lag but cannot be used. It matters only when nothing else can.
    unusable: Option<Line>,
    pub problems: Problems,
}

impl Gauges {
    /// Adds a series by its labels. One that has lost its name is what the query asked for, or else lag.
    pub fn add<T: AsRef<str>>(
        &mut self,
        records: &mut Records,
        labels: Labels<T>,
        query: Query,
        line: Line,
        points: Vec<Point>,
    ) {
        let gauge = match (labels.metric(), query) {
            (Some(name), _) => match Gauge::named(name) {
                None if !name.contains("lag") && !name.contains("offset") => return,
                gauge => gauge,
            },
            (None, Query::Of(gauge)) => Some(gauge),
            (None, Query::Unknown) if labels.names_a_group() && are_counts(&points) => {
                self.problems.add(line, Issue::SeriesAssumed);
                Some(Gauge::Lag)
            }
            (None, _) => return self.problems.add(line, Issue::UnknownSeries),
        };
        match gauge.map(|gauge| (gauge, labels.subject(gauge, records))) {
            _ if labels.is_internal() => {}
            Some((gauge, Some(subject))) => self.add_series(gauge, subject, labels.owner(records), line, points),
            Some((_, None)) => self.problems.add(line, Issue::LineSkipped),
            None => self.refuse(line),
        }
    }

    pub fn add_series(&mut self, gauge: Gauge, subject: Subject, owner: OwnerId, line: Line, mut points: Vec<Point>) {
        points.sort_by_key(|(time, _)| *time);
        if points.iter().any(|(_, value)| value.is_finite() && value.abs() > LAST_EXACT) {
            self.problems.add(line, Issue::RoundedSeries);
        }
        let series = Series { gauge, owner, line, points };
        let is_sum = subject.partition == WHOLE_TOPIC;
        let list = match gauge {
            Gauge::Members => return self.members.push((subject, series)),
            Gauge::LargestLag => return self.refuse(line),
            Gauge::Start if is_sum => return self.refuse(line),
            Gauge::End | Gauge::Start => &mut self.of_logs,
            Gauge::Committed | Gauge::Lag | Gauge::SummedLag => &mut self.of_groups,
        };
        list.entry(subject).or_insert_with(|| Vec::with_capacity(2)).push(series);
    }

    pub fn refuse(&mut self, line: Line) {
        self.unusable.get_or_insert(line);
    }

    pub fn is_empty(&self) -> bool {
        self.of_groups.is_empty() && self.of_logs.is_empty() && self.members.is_empty()
    }

    /// Hands over the rows, and returns what could not be read.
    pub fn finish(mut self, reader: &mut Reader) -> Problems {
        self.drop_lone_sums();
        if let Some(line) = self.unusable.filter(|_| self.of_groups.is_empty()) {
            self.problems.add(line, Issue::UnknownSeries);
        }
        self.drop_repeated_sums();
        let next_block = reader.out.records.blocks.len() as u32;
        let blocks = self.open_blocks(reader);
        let joined_logs = self.add_rows(&mut reader.out.records.positions, &blocks);
        let mut note = |seen, subject: Subject, time: Moment, line| {
            let evidence = reader.evidence(seen, line);
            evidence.next_block = blocks.get(&(time, subject.cluster)).copied().unwrap_or(next_block);
            (evidence.group, evidence.topic) = (subject.group, subject.topic);
            evidence.cluster = subject.cluster.or(evidence.cluster);
            evidence.partition = (subject.partition != WHOLE_TOPIC).then_some(subject.partition);
            evidence.time = (time != UNTIMED).then_some(time);
        };
        // The commits for these may be in another document.
        for (subject, log) in self.of_logs.iter().filter(|(subject, _)| !joined_logs.contains(subject)) {
            for at in instants(log) {
                let sides = [(Side::End, at.offsets.end), (Side::Start, at.offsets.start)];
                for (side, offset) in sides.into_iter().filter_map(|(side, offset)| Some((side, offset.get()?))) {
                    note(Seen::LogOffset { side, offset }, *subject, at.time, at.line);
                }
            }
        }
        for (subject, series) in &self.members {
            for (time, members) in series.points.iter().filter(|(_, members)| *members >= 0.0) {
                note(Seen::MemberCount { members: *members as u32 }, *subject, *time, series.line);
            }
        }
        self.problems
    }

    /// Returns the logs whose offsets went into rows.
    fn add_rows(&mut self, rows: &mut Vec<Position>, blocks: &Blocks) -> HashSet<Subject, RandomState> {
        let mut joined_logs = HashSet::default();
        rows.reserve(self.of_groups.values().map(|series| series[0].points.len()).sum());
        for (subject, series) in self.of_groups.drain(..) {
            let log_subject = Subject { group: Name::NONE, ..subject };
            let log = self.of_logs.get(&log_subject).map_or(&[][..], Vec::as_slice);
            joined_logs.extend((!log.is_empty()).then_some(log_subject));
            rows.extend(
                instants(&series).into_iter().map(|at| row(subject, at, log, blocks[&(at.time, subject.cluster)])),
            );
        }
        joined_logs
    }

    /// A sum of commits or of log ends says something only beside the other, or beside the summed lag.
    fn drop_lone_sums(&mut self) {
        let log_of = |subject: &Subject| Subject { group: Name::NONE, ..*subject };
        let mut lone = Vec::new();
        self.of_groups.retain(|subject, series| {
            let has_lag = series.iter().any(|series| series.gauge != Gauge::Committed);
            let is_usable = subject.partition != WHOLE_TOPIC || has_lag || self.of_logs.contains_key(&log_of(subject));
            lone.extend((!is_usable).then(|| series[0].line));
            is_usable
        });
        let read: HashSet<Subject, RandomState> = self.of_groups.keys().map(log_of).collect();
        self.of_logs.retain(|subject, series| {
            let is_usable = subject.partition != WHOLE_TOPIC || read.contains(subject);
            lone.extend((!is_usable).then(|| series[0].line));
            is_usable
        });
        lone.into_iter().for_each(|line| self.refuse(line));
    }

    /// Exporters publish each lag again as a sum by topic and by group.
    fn drop_repeated_sums(&mut self) {
        let mut detailed = HashSet::<Subject, RandomState>::default();
        for subject in self.of_groups.keys() {
            let topic = Subject { partition: WHOLE_TOPIC, ..*subject };
            let group = Subject { topic: Name::NONE, ..topic };
            detailed.extend([topic, group].into_iter().filter(|sum| sum != subject));
        }
        self.of_groups.retain(|subject, _| !detailed.contains(subject));
    }

    fn open_blocks(&self, reader: &mut Reader) -> Blocks {
        let mut lines = IndexMap::<(Moment, Name), Line, RandomState>::default();
        let mut groups = IndexMap::<(Name, Name), Line, RandomState>::default();
        let (mut has_commits, mut has_lags) = (false, false);
        for (subject, series) in
            self.of_groups.iter().flat_map(|(subject, all)| all.iter().map(move |one| (subject, one)))
        {
            has_commits |= series.gauge == Gauge::Committed;
            has_lags |= series.gauge == Gauge::Lag;
            groups.entry((subject.cluster, subject.group)).or_insert(series.line);
            for (time, _) in &series.points {
                lines.entry((*time, subject.cluster)).or_insert(series.line);
            }
        }
        for ((cluster, group), line) in groups {
            let evidence = reader.evidence(Seen::Origin { origin: Origin::Monitor }, line);
            (evidence.cluster, evidence.group) = (cluster.or(evidence.cluster), group);
        }
        // Answers to different queries complete each other, which the timeline does for blocks of different kinds.
        let kind = match (has_commits, has_lags) {
            (true, true) => "metrics",
            (true, false) => "metrics-commits",
            (false, true) => "metrics-lags",
            (false, false) => "metrics-sums",
        };
        lines.sort_keys();
        let open = |((time, cluster), line): ((Moment, Name), Line)| {
            ((time, cluster), open_block_in(reader, cluster, kind, line, (time != UNTIMED).then_some(time)))
        };
        lines.into_iter().map(open).collect()
    }
}

/// Lag is a count of offsets, while a rate or an average has fractions.
fn are_counts(points: &[Point]) -> bool {
    points.iter().all(|(_, value)| !value.is_finite() || value.fract() == 0.0)
}

/// All gauges of one subject at one time.
#[derive(Clone, Copy)]
struct Instant {
    time: Moment,
    line: Line,
    owner: OwnerId,
    offsets: Offsets,
    has_no_commit: bool,
}

/// Replicas of an exporter, and brokers that hold one partition, repeat a gauge. The highest reading counts.
fn raise(offsets: &mut Offsets, gauge: Gauge, value: f64) {
    let value = (value.abs() < i64::MAX as f64).then(|| value.round() as i64);
    let higher = |offset: Offset| offset.get().max(value);
    match gauge {
        Gauge::Committed => offsets.committed = Offset::at(higher(offsets.committed)),
        Gauge::End => offsets.end = Offset::at(higher(offsets.end)),
        Gauge::Start => offsets.start = Offset::at(higher(offsets.start)),
        _ => offsets.printed_lag = Offset::signed(higher(offsets.printed_lag)),
    }
}

fn instants(all: &[Series]) -> Vec<Instant> {
    let mut points: Vec<(&Point, &Series)> =
        all.iter().flat_map(|series| series.points.iter().map(move |point| (point, series))).collect();
    points.sort_by_key(|((time, _), _)| *time);
    let instant = |points: &[(&Point, &Series)]| {
        let ((time, _), first) = points[0];
        let mut at = Instant {
            time: *time,
            line: first.line,
            owner: first.owner,
            offsets: Offsets::default(),
            has_no_commit: false,
        };
        for ((_, value), series) in points {
            raise(&mut at.offsets, series.gauge, *value);
            at.has_no_commit |= series.gauge == Gauge::Committed;
            at.owner = at.owner.max(series.owner);
        }
        at.has_no_commit &= !at.offsets.committed.is_known();
        at
    };
    points.chunk_by(|((left, _), _), ((right, _), _)| left == right).map(instant).collect()
}

fn row(subject: Subject, at: Instant, log: &[Series], block: u32) -> Position {
    let Subject { group, topic, partition, .. } = subject;
    let mut offsets = at.offsets;
    for series in log {
        if let Ok(index) = series.points.binary_search_by_key(&at.time, |(time, _)| *time) {
            raise(&mut offsets, series.gauge, series.points[index].1);
        }
    }
    // kafka_exporter writes -1 for "no commit". Only beside a real commit is it a lag.
    if at.has_no_commit || (offsets.printed_lag.get() == Some(-1) && !offsets.committed.is_known()) {
        offsets.printed_lag = Offset::UNKNOWN;
    }
    Position { group, topic, partition, owner: at.owner, line: at.line, block, offsets }
}
