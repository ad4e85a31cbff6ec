//! The live triage table: every group, worst first, with the dead ones folded away but counted.

use serde::Serialize;

use super::Workbench;
use super::column::{Cell, Column, Key, Kind, Tone};
use super::search::{Search, bits};
use super::table::Table;
use crate::locale::grouped;
use crate::metrics::{Drain, Verdict};
use crate::report::triage::{Standing, Triaged};
use crate::report::{Severity, Target, labels};

/// So few groups are all listed at first, dead or not.
const FEW_GROUPS: usize = 10;
const MOST_CHOICES: usize = 50;

/// A group as a menu offers it, with the names that settings and actions know it by.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupChoice {
    /// Stays the same when the input grows, or is filtered or anonymized.
    id: String,
    label: String,
    name: String,
    cluster: String,
}

impl<'a> Workbench<'a> {
    pub(super) fn groups(self, search: Search<'a>) -> Table<'a> {
        let ranked = self.report.triage();
        let mut places = vec![0; ranked.len()];
        ranked.iter().zip(0..).for_each(|(triaged, place)| places[triaged.group as usize] = place);
        let lang = self.locale.lang;
        let facets = vec![
            ("all", self.locale.word("All", "全部")),
            ("live", self.locale.word("Active", "活跃")),
            ("attention", Standing::NeedsAttention.label(lang).to_owned()),
            ("dead", Standing::Dead.label(lang).to_owned()),
            ("throw-away", Standing::ThrowAway.label(lang).to_owned()),
        ];
        let opens_with = match ranked.first().filter(|_| ranked.len() > FEW_GROUPS && search.is_empty()) {
            Some(Triaged { standing: Standing::NeedsAttention, .. }) => "attention",
            Some(Triaged { standing: Standing::Quiet, .. }) => "live",
            _ => "all",
        };
        let rows = ranked.iter().map(|triaged| triaged.group).collect();
        let mut columns = vec![self.group_column(|group| group), self.headline_column(places)];
        columns.extend(self.figure_columns());
        let facets_of = Box::new(move |group| {
            let standing = self.report.assess(group).standing;
            let is = |wanted| standing == wanted;
            let facets = [
                true,
                !standing.is_folded(),
                is(Standing::NeedsAttention),
                is(Standing::Dead),
                is(Standing::ThrowAway),
            ];
            if self.finds_group(&search, group) { bits(facets) } else { 0 }
        });
        Table {
            summary: String::new(),
            is_searchable: true,
            rows,
            columns,
            order: "finding",
            opens_with,
            facets,
            facets_of,
        }
    }

    /// A group is also found by its topics and hosts, and by any of its partitions.
    fn finds_group(self, search: &Search, group: u32) -> bool {
        let (timeline, metrics) = (self.report.timeline, self.report.group(group));
        let own = &timeline.groups[group as usize];
        let topics = metrics.topics.iter().map(|load| load.topic);
        let hosts = metrics.members.iter().map(|load| timeline.owners.get(load.owner).host);
        search.finds_names([own.name, own.cluster].into_iter().chain(topics).chain(hosts))
            || own.series().any(|series| search.finds_row(timeline.latest(series)))
    }

    fn headline_column(self, places: Vec<i64>) -> Column<'a> {
        let lang = self.locale.lang;
        let cell = move |group| match self.report.assess(group) {
            Triaged { headline: Some(finding), .. } => {
                let tone = match finding.severity {
                    Severity::Critical => Tone::Critical,
                    Severity::Warning => Tone::Warning,
                    Severity::Info => Tone::Muted,
                };
                Cell::new(self.report.graded_title(finding).plain())
                    .badged(labels::severity(finding.severity, lang), tone)
            }
            Triaged { standing, .. } => {
                let kind = self.report.group(group).kind.filter(|_| standing == Standing::Quiet);
                let label =
                    [Some(standing.label(lang).to_owned()), kind.map(|kind| self.locale.say(&(kind.label)()[0]))];
                Cell::new(label.into_iter().flatten().collect::<Vec<_>>().join(" · ")).toned(Some(Tone::Muted))
            }
        };
        let heading = ("finding", Kind::Sentence, self.locale.word("Main finding", "主要结论"));
        Column::new(heading, move |group| Some(Key::Number(places[group as usize])), cell)
    }

    fn figure_columns(self) -> [Column<'a>; 4] {
        let (report, word) = (self.report, |en, zh| self.locale.word(en, zh));
        let lag = move |group| report.group(group).lag.get();
        let verdict = move |group| Some(report.group(group).verdict).filter(|verdict| *verdict != Verdict::Unknown);
        let drain_key = move |group| match report.group(group).drain() {
            Drain::CaughtUp => Some(0.0),
            Drain::In { seconds: amount, .. } | Drain::InGaps(amount) => Some(amount),
            Drain::Never => Some(f64::INFINITY),
            Drain::Unknown => None,
        };
        [
            Column::new(
                ("lag", Kind::Amount, word("Lag", "积压量")),
                move |group| lag(group).map(Key::total),
                move |group| Cell::maybe(lag(group).map(grouped)),
            ),
            Column::new(
                ("members", Kind::Amount, word("Members", "消费者实例数")),
                move |group| report.group(group).member_count.map(|count| Key::Number(count.into())),
                move |group| Cell::maybe(report.members_label(group)),
            ),
            Column::new(
                ("trend", Kind::Word, word("Trend", "趋势")),
                move |group| verdict(group).map(|verdict| Key::Number(-(verdict as i64))),
                move |group| Cell::maybe(verdict(group).map(|verdict| labels::verdict(verdict, report.locale.lang))),
            ),
            Column::new(
                ("drain", Kind::Amount, word("Drain time", "追平时间")),
                move |group| drain_key(group).map(Key::real),
                move |group| Cell::maybe(report.drain_label(report.group(group).drain())),
            ),
        ]
    }

    /// The group that `view` is about, if any, and then the worst whose names match. The `chosen` id is always offered.
    pub fn group_choices(
        self,
        view: Target,
        search: &str,
        chosen: &str,
        id: impl Fn(u32) -> String,
    ) -> Vec<GroupChoice> {
        let (timeline, first) = (self.report.timeline, self.group_of(view));
        let search = Search::new(search, timeline);
        let is_other =
            |group: &u32| Some(*group) != first && search.finds_names([timeline.groups[*group as usize].name]);
        let others = self.report.triage().into_iter().map(|triaged| triaged.group).filter(is_other);
        let choice = |group: u32| {
            let own = &timeline.groups[group as usize];
            let [name, cluster] = [own.name, own.cluster].map(|name| timeline.names.text(name).to_owned());
            GroupChoice { id: id(group), label: self.report.group_name(group), name, cluster }
        };
        let mut offered: Vec<u32> = first.into_iter().chain(others).take(MOST_CHOICES).collect();
        let chosen = (0..timeline.groups.len() as u32).find(|group| !chosen.is_empty() && id(*group) == chosen);
        offered.extend(chosen.filter(|chosen| !offered.contains(chosen)));
        offered.into_iter().map(choice).collect()
    }
}
