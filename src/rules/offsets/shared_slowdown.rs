//! Groups that share no topic slowed at one moment.

use std::collections::BTreeMap;

use crate::metrics::Cause;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("shared-slowdown"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Case(check),
};

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let mut together: BTreeMap<u32, Vec<(u32, OngoingCause)>> = BTreeMap::new();
    for subject in case.subjects() {
        if let Some(found @ OngoingCause { cause: Cause::Slowdown { shared: Some(number), .. }, .. }) =
            OngoingCause::of(&subject, RULE.page.name)
        {
            together.entry(number).or_default().push((subject.index, found));
        }
    }
    together.values().filter_map(|groups| about(case, groups)).collect()
}

fn about(case: &MeasuredCase, groups: &[(u32, OngoingCause)]) -> Option<Finding> {
    let (worst, found) = groups.iter().max_by(|a, b| a.1.attribution.growth.total_cmp(&b.1.attribution.growth))?;
    let Cause::Slowdown { before, during, .. } = found.cause else { return None };
    let title = say!(
        "Groups on different topics slowed together about {began}",
        "消费不同主题的多个消费组约在{began}同时变慢",
        began = wording::frame(found.trend, found.attribution.from)
    );
    let example = say!(
        "In {group}, consumption fell from {consumed_before} to {consumed_after}, and {growth}.",
        "{group}的消费速率从{consumed_before}降至{consumed_after}，{growth}。",
        group = case.subject(*worst).name(),
        consumed_before = Fact::Rate(before.consume?),
        consumed_after = Fact::Rate(during.consume?),
        growth = found.pace()
    );
    let reading = say!(
        "Something that they share is likelier than a fault in each: a database, a service, the network or the brokers.",
        "比起各自出故障，更可能是它们共用的某个环节出了问题：数据库、下游服务、网络或 Broker。"
    );
    let finding = Finding {
        groups: groups.iter().map(|(group, _)| *group).collect(),
        evidence: vec![example, reading],
        ..found.growing(title)
    };
    Some(finding.on(groups.iter().flat_map(|(_, found)| found.series().iter().copied())))
}
