//! Drops the findings that others explain, and puts the rest in order of importance.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{Confidence, Finding, MeasuredCase, Rule, Severity, offsets, rules, statuses};
use crate::metrics::thresholds::MANY_GROUPS;
use crate::sorting::Sorting;

/// Each finding comes with its rule's place in [`rules`].
pub fn rank(mut found: Vec<(usize, Finding)>, case: &MeasuredCase) -> Vec<Finding> {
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
    found.order_by_cached_key(order);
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
