//! A topic has partitions for which the group's table has no row.

use crate::metrics::TopicLoad;
use crate::model::{Evidence, Seen, WHOLE_TOPIC};
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("partitions-missing"), needs: &[Need::Offsets], replaces: &[], check: Check::Group(check) };

/// Enough to fill any list that is shown. A partition number in the billions must not cost a row each.
const MOST_LISTED: usize = 1000;
const MOST_NAMED: usize = 8;

fn check(subject: &Subject) -> Option<Finding> {
    let gaps: Vec<MissingRows> =
        subject.metrics.live_topics().filter_map(|topic| MissingRows::find(subject, topic)).collect();
    let gap = gaps.iter().max_by_key(|gap| (gap.description.is_some(), gap.missing))?;
    let timeline = subject.case.timeline;
    let mut present = subject.metrics.rows(timeline, gap.topic.series.clone()).map(|(_, row)| row.partition).peekable();
    let partitions: Vec<u32> =
        (0..gap.partitions).filter(|number| present.next_if_eq(number).is_none()).take(MOST_LISTED).collect();
    let title = say!(
        "The total leaves out {missing} of {topic}, for want of a row",
        "{topic}有{missing}个分区没有数据行，未计入合计",
        missing = Fact::partitions(gap.missing),
        topic = timeline.names.text(gap.topic.topic)
    );
    let count = Fact::partitions(gap.partitions as usize);
    let (severity, basis) = match gap.description {
        Some(_) => (
            Severity::Warning,
            say!(
                "The topic's description gives {topic_partitions}.",
                "主题描述显示共有{topic_partitions}个分区。",
                topic_partitions = count
            ),
        ),
        None => (
            Severity::Info,
            say!(
                "The numbering shows that the topic has at least {topic_partitions}.",
                "从分区编号看，该主题至少有{topic_partitions}个分区。",
                topic_partitions = count
            ),
        ),
    };
    let first = Fact::list(partitions.iter().take(MOST_NAMED).map(|number| Fact::Id((*number).into())));
    let others = say!(
        "Rows are missing on {affected_topics} topics in all.",
        "共有{affected_topics}个主题缺少数据行。",
        affected_topics = gaps.len()
    );
    let finding = Finding::new(severity, Confidence::Observed, title)
        .at(gap.description.map(|item| item.line).into_iter().chain([timeline.latest(gap.topic.series.start).line]))
        .because(basis)
        .because(say!(
            "The first missing: {first}. Lag there is unknown, not zero.",
            "缺少的分区（编号从小到大）有{first}，其积压量未知，并不是零。",
            first = first
        ))
        .because((gaps.len() > 1).then_some(others));
    Some(Finding { topic: gap.topic.topic, partitions, ..finding })
}

struct MissingRows<'a> {
    topic: &'a TopicLoad,
    partitions: u32,
    missing: usize,
    description: Option<&'a Evidence>,
}

impl<'a> MissingRows<'a> {
    fn find(subject: &Subject<'a>, topic: &'a TopicLoad) -> Option<MissingRows<'a>> {
        let timeline = subject.case.timeline;
        let highest =
            Some(timeline.latest(topic.series.end - 1).partition).filter(|highest| *highest != WHOLE_TOPIC)?;
        let described = timeline.log_evidence(subject.group.cluster, topic.topic, None).iter().rev().find_map(|item| {
            match item.seen {
                Seen::PartitionCount { partitions, .. } => Some((partitions, item)),
                _ => None,
            }
        });
        let described = described.filter(|(partitions, _)| *partitions > highest);
        let partitions = described.map_or(highest + 1, |(partitions, _)| partitions);
        let missing = partitions as usize - topic.lag.partitions();
        (missing > 0).then_some(MissingRows {
            topic,
            partitions,
            missing,
            description: described.map(|(_, item)| item),
        })
    }
}
