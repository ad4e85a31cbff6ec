//! Runs a rule over every group, in bounded memory: a million dead groups must not cost a million worded findings.

use std::collections::BTreeMap;

use super::{Confidence, Finding, MeasuredCase, Rule, Severity, Subject};
use crate::locale::{Fact, Phrase, say};
use crate::sorting::Sorting;

/// A rule keeps this many findings whole, the most harmful first. The rest become one for each severity.
const MOST_DETAILED: usize = 5000;

pub fn check(case: &MeasuredCase, rule: &Rule, check: fn(&Subject) -> Option<Finding>) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut rest: BTreeMap<(Severity, Confidence), Vec<u32>> = BTreeMap::new();
    let mut keep_worst = |found: &mut Vec<Finding>| {
        found.order_by(|a, b| {
            (b.severity, b.confidence).cmp(&(a.severity, a.confidence)).then(b.harm.total_cmp(&a.harm))
        });
        for finding in found.drain(MOST_DETAILED..) {
            rest.entry((finding.severity, finding.confidence)).or_default().extend(finding.groups);
        }
    };
    for subject in case.subjects() {
        let Some(finding) = check(&subject) else { continue };
        found.push(Finding { groups: vec![subject.index], harm: finding.harm_or_backlog(case), ..finding });
        if found.len() == 2 * MOST_DETAILED {
            keep_worst(&mut found);
        }
    }
    if found.len() > MOST_DETAILED {
        keep_worst(&mut found);
    }
    found.extend(rest.into_iter().map(|((severity, confidence), mut groups)| {
        groups.order();
        let heading = |page: &'static str| page.lines().next().unwrap_or_default().trim_start_matches("# ");
        let title = Phrase { en: heading(rule.page.en), zh: heading(rule.page.zh), facts: Vec::new() };
        let why = say!(
            "{count} have this finding to a lesser degree. Limit the case to one of them for its details.",
            "另有{count}个消费组也有此问题，程度较轻。只保留其中一个即可查看详情。",
            count = Fact::groups(groups.len())
        );
        Finding { groups, ..Finding::new(severity, confidence, title) }.because(why)
    }));
    found
}
