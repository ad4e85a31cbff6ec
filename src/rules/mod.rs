//! Turns metrics into findings. Each rule is one file; this module runs them.

mod each_group;
mod evidence;
mod finding;
mod measured;
mod needs;
mod offsets;
mod past;
mod prelude;
mod ranking;
mod runbook;
mod shared;
mod statuses;

pub use finding::{Confidence, Finding, Severity};
pub use measured::{MeasuredCase, Subject};
pub use needs::Need;
pub use runbook::{GUIDES, Page};

use std::collections::BTreeMap;

use crate::model::WHOLE_TOPIC;
use crate::sorting::Sorting;
use needs::Available;
use shared::cause::OngoingCause;

/// A finding links to this many source lines at most.
const MOST_LINES: usize = 50;

pub struct Rule {
    /// The page's name is the finding's code.
    pub page: Page,
    pub needs: &'static [Need],
    /// General findings that this one explains, and that are dropped when it covers their rows.
    pub replaces: &'static [&'static str],
    pub check: Check,
}

pub enum Check {
    Group(fn(&Subject) -> Option<Finding>),
    /// For a cause that a log can show without the offsets that `needs` lists.
    GroupOrLog(fn(&Subject) -> Option<Finding>),
    /// For rules that compare groups, or that need none. They name their groups themselves.
    Case(fn(&MeasuredCase) -> Vec<Finding>),
}

#[derive(Debug, Default)]
pub struct Findings {
    /// Most important first.
    pub ranked: Vec<Finding>,
    /// What the input lacks, with the codes that could not be checked for want of it.
    pub unchecked: Vec<(Need, Vec<&'static str>)>,
    common: needs::CommonEvidence,
}

/// Every rule, in the order in which findings of equal severity are ranked.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    [offsets::LEADING, statuses::CAUSES, offsets::RULES, evidence::RULES, statuses::RULES].into_iter().flatten()
}

pub fn diagnose(case: &MeasuredCase) -> Findings {
    let mut available = Available::new(|need| need.is_met(case));
    let mut unchecked: BTreeMap<Need, Vec<&'static str>> = BTreeMap::new();
    let with_incidents: Vec<Subject> =
        case.subjects().filter(|it| it.trend().is_some_and(|trend| !trend.incidents.is_empty())).collect();
    let mut found = Vec::new();
    for (rank, rule) in rules().enumerate() {
        let code = rule.page.name;
        let mut own = match (available.lack(rule, &with_incidents), &rule.check) {
            (Some(lack), _) => {
                unchecked.entry(lack).or_default().push(code);
                Vec::new()
            }
            (None, Check::Case(check)) => check(case),
            (None, Check::Group(check) | Check::GroupOrLog(check)) => each_group::check(case, rule, *check),
        };
        let history =
            |subject: &Subject| Some(Finding { groups: vec![subject.index], ..past::finding(subject, code)? });
        own.extend(
            with_incidents.iter().filter(|subject| OngoingCause::of(subject, code).is_none()).filter_map(history),
        );
        own.iter_mut().for_each(|finding| complete(finding, rule, case));
        found.extend(own.into_iter().map(|finding| (rank, finding)));
    }
    let unchecked = unchecked.into_iter().collect();
    Findings { ranked: ranking::rank(found, case), unchecked, common: needs::CommonEvidence::of(case) }
}

fn complete(finding: &mut Finding, rule: &Rule, case: &MeasuredCase) {
    finding.code = rule.page.name;
    finding.series.order();
    let rows = || finding.series.iter().map(|series| case.timeline.latest(*series));
    if let Some(first) = rows().next().filter(|first| rows().all(|row| row.topic == first.topic)) {
        finding.topic = first.topic;
        finding.partitions = rows().map(|row| row.partition).filter(|partition| *partition != WHOLE_TOPIC).collect();
    }
    finding.partitions.order();
    finding.partitions.dedup();
    finding.harm = finding.harm_or_backlog(case);
    finding.lines.extend(rows().take(MOST_LINES).map(|row| row.line));
    finding.lines.order();
    finding.lines.dedup();
    finding.lines.truncate(MOST_LINES);
}
