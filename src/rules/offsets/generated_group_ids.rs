//! Throw-away ids leave dead groups behind.

use std::collections::BTreeMap;

use crate::kinds::ids::CONSOLE_STEM;
use crate::metrics::thresholds::DEAD_GENERATED_IDS;
use crate::rules::prelude::*;
use crate::rules::shared::group_ids::generated_stem;
use crate::sorting::Sorting;

pub const RULE: Rule = Rule {
    page: page!("generated-group-ids"),
    needs: &[Need::Owners],
    replaces: &["no-members", "replaced-group", "sla-breach", "partition-skew", "records-lost", "retention-risk"],
    check: Check::Case(check),
};

fn check(case: &MeasuredCase) -> Vec<Finding> {
    if case.subjects().filter(Subject::is_deserted).count() < DEAD_GENERATED_IDS {
        return Vec::new();
    }
    let mut families: BTreeMap<_, Vec<Subject>> = BTreeMap::new();
    for subject in case.subjects() {
        if let Some(stem) = generated_stem(subject.name()) {
            families.entry((subject.group.cluster, stem)).or_default().push(subject);
        }
    }
    families.into_iter().filter_map(|((_, stem), family)| about(stem, &family)).collect()
}

fn about(stem: &str, family: &[Subject]) -> Option<Finding> {
    let dead: Vec<&Subject> = family.iter().filter(|subject| subject.is_deserted()).collect();
    // Ids that end in a tenant's number look generated too, but each of those reads a topic of its own.
    let mut topics: Vec<_> =
        family.iter().filter_map(|subject| subject.metrics.topics.first()).map(|load| load.topic).collect();
    let with_topics = topics.len();
    topics.order();
    topics.dedup();
    let is_console = stem == CONSOLE_STEM;
    if dead.len() < DEAD_GENERATED_IDS
        || (is_console && dead.iter().all(|subject| subject.metrics.harm.is_abandoned))
        || (!is_console && (2 * dead.len() < family.len() || (with_topics > 0 && topics.len() == with_topics)))
    {
        return None;
    }
    let harm: f64 = dead.iter().map(|subject| subject.metrics.lag.backlog() as f64).sum();
    let title = say!(
        "{dead} named {stem}… have no members and look like throw-away ids",
        "{dead}个名为{stem}… 的消费组没有消费者实例，像是临时生成的 ID",
        dead = Fact::groups(dead.len()),
        stem = stem
    );
    let outlook = match (is_console, family.len() - dead.len()) {
        (true, _) => {
            say!("The console consumer leaves one behind at each run.", "控制台消费者每运行一次就会留下一个。")
        }
        (_, 0) => say!(
            "No id of this family has members now, so the service itself may be down.",
            "这一系列 ID 目前都没有消费者实例，服务本身也可能已经停止。"
        ),
        _ => say!(
            "Each restart takes a new id and starts from auto.offset.reset, so it skips or repeats records.",
            "每次重启都会换用新 ID 并按 auto.offset.reset 开始消费，因而会跳过或重复消息。"
        ),
    };
    let finding =
        Finding::new(if is_console { Severity::Info } else { Severity::Warning }, Confidence::Suspected, title)
            .at(dead.iter().filter_map(|subject| subject.rows().next()).map(|(_, row)| row.line))
            .because(say!(
                "Their lag, {lag} in all, will grow until their commits expire.",
                "它们的积压共{lag}条，会一直增长到位点过期为止。",
                lag = wording::offsets(harm)
            ));
    Some(Finding { groups: dead.iter().map(|subject| subject.index).collect(), harm, ..finding }.because(outlook))
}
