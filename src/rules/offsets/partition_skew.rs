//! Lag is concentrated, and the cause cannot be told yet.

use crate::metrics::thresholds::LONG_LOG;
use crate::metrics::{self, Verdict};
use crate::rules::prelude::*;
use crate::rules::shared::{one_snapshot, outliers};

pub const RULE: Rule = Rule {
    page: page!("partition-skew"),
    needs: &[Need::Offsets, Need::Partitions],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let severity = match subject.metrics.verdict {
        Verdict::Unknown => Severity::Warning,
        Verdict::Draining | Verdict::Holding => Severity::Info,
        _ => return None,
    };
    let timeline = subject.case.timeline;
    let lag = |series: &[usize]| subject.case.backlog(series);
    let skewed = subject.metrics.live_topics().filter_map(|topic| Some((topic, outliers::lagging(subject, topic)?)));
    let (topic, (series, others)) = skewed.max_by(|a, b| lag(&a.1.0).total_cmp(&lag(&b.1.0)))?;
    let title = say!(
        "{lag_share} of the topic's lag is on {partitions}",
        "该主题{lag_share}的积压集中在{partitions}",
        lag_share = Fact::Share(lag(&series) / topic.lag.backlog() as f64),
        partitions = subject.case.partitions(&series)
    );
    let spread = say!(
        "That is {lag}, against a median of {others_median} on the other partitions.",
        "这些分区共积压约{lag}条消息，而其他分区的中位数为{others_median}条。",
        lag = wording::offsets(lag(&series)),
        others_median = Fact::about(others)
    );
    let ends = subject
        .metrics
        .rows(timeline, topic.series.clone())
        .filter_map(|(series, row)| Some((series, row.offsets.end.get()? as f64)));
    let ends: Vec<(usize, f64)> = ends.collect();
    let lifetime = (ends.len() == topic.lag.partitions()).then(|| match metrics::outliers(ends, LONG_LOG, 1.0) {
        Some((busy, _)) if busy.contains(&series[0]) => say!(
            "The log there is also far longer than the others, which suggests uneven traffic.",
            "这些分区的最大位点也远高于其他分区，流量可能不均。"
        ),
        _ => say!(
            "The log there is about as long as the others, so uneven traffic is not the likeliest cause.",
            "这些分区的最大位点与其他分区相近，流量不均的可能性不大。"
        ),
    });
    let confidence = if severity == Severity::Info { Confidence::Observed } else { Confidence::Suspected };
    // Once a backlog drains, its member's other partitions are level merely because they finished first.
    let elsewhere =
        one_snapshot::level_elsewhere(subject, &series).filter(|_| subject.metrics.verdict == Verdict::Unknown);
    let finding = Finding::new(severity, confidence, title).because(spread).because(elsewhere);
    Some(finding.on(series).because(lifetime).because(one_snapshot::other_readers(subject, topic)))
}
