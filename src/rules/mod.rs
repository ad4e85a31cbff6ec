//! Turns metrics into findings. Each rule is one file; this module runs them and ranks what they find.

mod each_group;
mod evidence;
mod finding;
mod measured;
mod needs;
mod offsets;
mod past;
mod prelude;
mod runbook;
mod shared;
mod statuses;

pub use finding::{Confidence, Finding, Severity};
pub use measured::{MeasuredCase, Subject};
pub use needs::Need;
pub use runbook::{GUIDES, Page};

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::metrics::thresholds::MANY_GROUPS;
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
    let needs: BTreeSet<Need> = rules().flat_map(|rule| rule.needs).copied().collect();
    let unmet: Vec<Need> = needs.into_iter().filter(|need| !need.is_met(case)).collect();
    let mut unchecked: Vec<(Need, Vec<&'static str>)> = unmet.iter().map(|need| (*need, Vec::new())).collect();
    let eventful: Vec<Subject> =
        case.subjects().filter(|it| it.trend().is_some_and(|trend| !trend.incidents.is_empty())).collect();
    let mut found = Vec::new();
    for (rank, rule) in rules().enumerate() {
        let code = rule.page.name;
        // A cause that was attributed is told, though the rule lacks what its other checks need.
        let is_attributed = eventful.iter().any(|subject| OngoingCause::of(subject, code).is_some());
        let lack = rule.needs.iter().find_map(|need| unmet.iter().position(|unmet| unmet == need));
        let is_logged = matches!(rule.check, Check::GroupOrLog(_)) && !unmet.contains(&Need::ClientLog);
        let mut own = match (lack.filter(|_| !is_attributed && !is_logged), &rule.check) {
            (Some(lack), _) => {
                unchecked[lack].1.push(code);
                Vec::new()
            }
            (None, Check::Case(check)) => check(case),
            (None, Check::Group(check) | Check::GroupOrLog(check)) => each_group::check(case, rule, *check),
        };
        let history =
            |subject: &Subject| Some(Finding { groups: vec![subject.index], ..past::finding(subject, code)? });
        own.extend(eventful.iter().filter(|subject| OngoingCause::of(subject, code).is_none()).filter_map(history));
        own.iter_mut().for_each(|finding| complete(finding, rule, case));
        found.extend(own.into_iter().map(|finding| (rank, finding)));
    }
    unchecked.retain(|(_, codes)| !codes.is_empty());
    Findings { ranked: rank(found, case), unchecked, common: needs::CommonEvidence::of(case) }
}

fn complete(finding: &mut Finding, rule: &Rule, case: &MeasuredCase) {
    finding.code = rule.page.name;
    finding.series.sort_unstable();
    let rows = || finding.series.iter().map(|series| case.timeline.latest(*series));
    if let Some(first) = rows().next().filter(|first| rows().all(|row| row.topic == first.topic)) {
        finding.topic = first.topic;
        finding.partitions =
            rows().map(|row| row.partition).filter(|partition| *partition != crate::model::WHOLE_TOPIC).collect();
    }
    finding.partitions.sort_unstable();
    finding.partitions.dedup();
    finding.harm = finding.weigh(case);
    finding.lines.extend(rows().take(MOST_LINES).map(|row| row.line));
    finding.lines.sort_unstable();
    finding.lines.dedup();
    finding.lines.truncate(MOST_LINES);
}

fn rank(mut found: Vec<(usize, Finding)>, case: &MeasuredCase) -> Vec<Finding> {
    let rules: Vec<&Rule> = rules().collect();
    drop_explained(&mut found, &rules);
    let growth_rank = found.iter().filter(|(_, finding)| finding.is_growth).map(|(rank, _)| *rank).min();
    let mut suspicions: HashMap<&str, usize> = HashMap::default();
    for (_, finding) in found.iter().filter(|(_, finding)| finding.confidence == Confidence::Suspected) {
        *suspicions.entry(finding.code).or_default() += 1;
    }
    let order = |(rank, finding): &(usize, Finding)| {
        let rank = growth_rank.filter(|_| finding.is_growth).unwrap_or(*rank);
        let leads = rank < offsets::LEADING.len() && finding.severity > Severity::Info;
        // Figures that are not negative are ordered as their bits are.
        let behind = finding.groups.iter().map(|group| case.metrics.groups[*group as usize].harm.ratio.to_bits()).max();
        let behind = behind.filter(|_| finding.severity > Severity::Info && case.timeline.groups.len() > 1);
        // What is suspected of a great many groups is more likely the cluster's habit than so many faults.
        let stands_out = finding.confidence > Confidence::Suspected || suspicions[finding.code] < MANY_GROUPS;
        let weight =
            (finding.severity, stands_out, behind, finding.confidence > Confidence::Suspected, finding.is_history);
        (!leads, Reverse(weight), if finding.is_history { 0 } else { rank }, Reverse(finding.harm.max(0.0).to_bits()))
    };
    found.sort_by_cached_key(order);
    found.into_iter().map(|(_, finding)| finding).collect()
}

/// Drops a finding when another, about the same groups and at least the same rows, replaces its code.
fn drop_explained(found: &mut Vec<(usize, Finding)>, rules: &[&Rule]) {
    let mut by_group: HashMap<u32, Vec<usize>> = HashMap::default();
    for (index, (_, finding)) in
        found.iter().enumerate().filter(|(_, (rank, it))| !rules[*rank].replaces.is_empty() && !it.is_history)
    {
        finding.groups.iter().for_each(|group| by_group.entry(*group).or_default().push(index));
    }
    let is_explained = |general: &Finding| {
        let explains = |index: &usize| {
            let (rank, specific) = &found[*index];
            let covers = specific.series.is_empty()
                || general.series.iter().all(|series| specific.series.binary_search(series).is_ok());
            rules[*rank].replaces.contains(&general.code) && covers && statuses::may_explain(specific)
        };
        !general.groups.is_empty()
            && !general.is_history
            && general.groups.iter().all(|group| by_group.get(group).is_some_and(|others| others.iter().any(explains)))
    };
    let mut explained = found.iter().map(|(_, finding)| is_explained(finding)).collect::<Vec<bool>>().into_iter();
    found.retain(|_| explained.next() == Some(false));
}
