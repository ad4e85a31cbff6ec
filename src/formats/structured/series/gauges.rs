//! Collects the gauges of commit, log end, log start and lag in one export, and chooses those that can be used.

use foldhash::HashSet;

use super::hand_over::{self, SeriesLists, claim_rows, same_subject};
use super::instants::GaugeSeries;
use super::metric::{Gauge, Labels, SeriesId, SeriesSubject};
use super::points::Points;
use super::query::Query;
use crate::formats::shared::reader::Reader;
use crate::formats::structured::account::Problems;
use crate::model::{Line, Name, Records, WHOLE_TOPIC};
use crate::notice::Issue;
use crate::settings::Limit;

/// Above this, a 64-bit float no longer holds every whole number.
const LAST_EXACT: f64 = 9_007_199_254_740_992.0;

/// Past a limit it takes no more, and `Limit::check_records` fails from then on.
#[derive(Default)]
pub struct Gauges {
    lists: SeriesLists,
    count: usize,
    /// Those with more than one point.
    long_count: usize,
    /// The first series that looks like lag but cannot be used. It matters only when nothing else can.
    unusable: Option<Line>,
    pub problems: Problems,
}

impl Gauges {
    /// Adds a series by its labels, and says what it was taken for. One that has lost its name is what the query asked
    /// for, or else lag.
    pub fn add<T: AsRef<str>>(
        &mut self,
        records: &mut Records,
        labels: Labels<T>,
        query: Query,
        line: Line,
        points: Points,
    ) -> Option<SeriesId> {
        let gauge = match (labels.metric(), query) {
            (Some(name), _) => match Gauge::named(name) {
                None if !name.contains("lag") && !name.contains("offset") => return None,
                gauge => gauge,
            },
            (None, Query::Of(gauge)) => Some(gauge),
            (None, Query::Unknown) if labels.names_a_group() && are_counts(&points) => {
                self.problems.add(line, Issue::SeriesAssumed);
                Some(Gauge::Lag)
            }
            (None, _) => {
                self.problems.add(line, Issue::UnknownSeries);
                return None;
            }
        };
        match gauge.map(|gauge| (gauge, labels.subject(gauge, records))) {
            _ if labels.is_internal() => {}
            Some((gauge, Some(subject))) => {
                let id = SeriesId { gauge, subject, owner: labels.owner(records) };
                self.add_series(records, id, line, points);
                return Some(id);
            }
            Some((_, None)) => self.problems.add(line, Issue::LineSkipped),
            None => self.refuse(line),
        }
        None
    }

    #[inline]
    pub fn add_series(&mut self, records: &mut Records, id: SeriesId, line: Line, points: Points) {
        let (exported, samples) = (&mut records.exported, points.count());
        (self.count, self.long_count) = (self.count + 1, self.long_count + usize::from(samples > 1));
        exported.samples += samples;
        exported.instants = exported.instants.max(samples);
        exported.series = exported.series.max(records.packed.len() + self.long_count);
        if claim_rows(records, self.count).is_err() {
            return;
        }
        if points.iter().any(|(_, value)| value.is_finite() && value.abs() > LAST_EXACT) {
            self.problems.add(line, Issue::RoundedSeries);
        }
        let list = match id.gauge {
            Gauge::Members => &mut self.lists.members,
            Gauge::LargestLag => return self.refuse(line),
            Gauge::Start if id.subject.is_sum() => return self.refuse(line),
            Gauge::End | Gauge::Start => &mut self.lists.of_logs,
            Gauge::Committed | Gauge::Lag | Gauge::SummedLag => &mut self.lists.of_groups,
        };
        list.push(GaugeSeries { id, line, order: list.len() as u32, points: points.sorted() });
    }

    pub fn refuse(&mut self, line: Line) {
        self.unusable.get_or_insert(line);
    }

    pub fn is_empty(&self) -> bool {
        self.lists.of_groups.is_empty() && self.lists.of_logs.is_empty() && self.lists.members.is_empty()
    }

    /// Hands over the rows, and returns what could not be read.
    pub fn finish(mut self, reader: &mut Reader) -> Problems {
        if Limit::check_records(&reader.out.records).is_err() {
            return self.problems;
        }
        gather_subjects(&mut self.lists.of_groups);
        gather_subjects(&mut self.lists.of_logs);
        let has_sums = self.lists.of_groups.iter().chain(&self.lists.of_logs).any(|series| series.id.subject.is_sum());
        if has_sums {
            self.drop_lone_sums();
            self.drop_repeated_sums();
        }
        if let Some(line) = self.unusable.filter(|_| self.lists.of_groups.is_empty()) {
            self.problems.add(line, Issue::UnknownSeries);
        }
        // A limit that stops it stays passed, and whoever checks the records next refuses the input.
        _ = hand_over::add_to_records(self.lists, reader);
        self.problems
    }

    /// A sum of commits or of log ends says something only beside the other, or beside the summed lag.
    fn drop_lone_sums(&mut self) {
        let SeriesLists { of_groups, of_logs, .. } = &mut self.lists;
        let with_lag = sums(of_groups.iter().filter(|series| series.id.gauge != Gauge::Committed));
        let with_ends = sums(of_logs.iter());
        let mut keep = |list: &mut Vec<GaugeSeries>, is_usable: &dyn Fn(SeriesSubject) -> bool| {
            list.retain(|series| {
                let is_kept = !series.id.subject.is_sum() || is_usable(series.id.subject);
                self.unusable = self.unusable.or((!is_kept).then_some(series.line));
                is_kept
            })
        };
        keep(of_groups, &|sum| with_lag.contains(&sum) || with_ends.contains(&sum.log()));
        let read: HashSet<SeriesSubject> = sums(of_groups.iter()).into_iter().map(SeriesSubject::log).collect();
        keep(of_logs, &|sum| read.contains(&sum));
    }

    /// Exporters publish each lag again as a sum by topic and by group.
    fn drop_repeated_sums(&mut self) {
        let mut detailed = HashSet::default();
        for subject in self.lists.of_groups.iter().map(|series| series.id.subject) {
            let topic = SeriesSubject { partition: WHOLE_TOPIC, ..subject };
            let group = SeriesSubject { topic: Name::NONE, ..topic };
            // A topic that is known has brought its group.
            if (topic == subject || detailed.insert(topic)) && group != subject {
                detailed.insert(group);
            }
        }
        self.lists.of_groups.retain(|series| !series.id.subject.is_sum() || !detailed.contains(&series.id.subject));
    }
}

fn sums<'a>(series: impl Iterator<Item = &'a GaugeSeries>) -> HashSet<SeriesSubject> {
    series.map(|series| series.id.subject).filter(|subject| subject.is_sum()).collect()
}

/// Moves each series up to the first of its subject. An exporter's output is a few sorted runs, so sorting is cheap.
fn gather_subjects(list: &mut [GaugeSeries]) {
    if list.is_sorted_by_key(|series| series.id.subject) {
        return;
    }
    list.sort_by_key(|series| series.id.subject);
    for series in list.chunk_by_mut(same_subject) {
        let first = series[0].order;
        series.iter_mut().for_each(|series| series.order = first);
    }
    list.sort_by_key(|series| series.order);
}

/// Lag is a count of offsets, while a rate or an average has fractions.
fn are_counts(points: &Points) -> bool {
    points.iter().all(|(_, value)| !value.is_finite() || value.fract() == 0.0)
}
