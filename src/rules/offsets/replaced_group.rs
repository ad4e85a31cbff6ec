//! An old id lags beside its live successor.

use foldhash::HashMap;

use crate::metrics::Presence;
use crate::rules::prelude::*;
use crate::rules::shared::group_ids::release;

pub const RULE: Rule = Rule {
    page: page!("replaced-group"),
    needs: &[Need::Owners],
    replaces: &["no-members", "sla-breach", "partition-skew"],
    check: Check::Case(check),
};

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let dead: Vec<Subject> = case.subjects().filter(|it| it.is_deserted() && it.metrics.lag.backlog() > 0).collect();
    if dead.is_empty() {
        return Vec::new();
    }
    let key = |subject: &Subject, topic| {
        (subject.group.cluster, topic, release(case.timeline.names.text(subject.group.name)).0)
    };
    let mut live: HashMap<_, u32> = HashMap::default();
    for subject in case.subjects().filter(|subject| subject.metrics.presence == Presence::Members) {
        live.extend(subject.metrics.live_topics().map(|load| (key(&subject, load.topic), subject.index)));
    }
    let successor = |old: &Subject| old.metrics.topics.iter().find_map(|load| live.get(&key(old, load.topic)));
    dead.iter().filter_map(|old| about(old, &case.subject(*successor(old)?))).collect()
}

fn about(old: &Subject, new: &Subject) -> Option<Finding> {
    let is_earlier = release(old.name()).1.zip(release(new.name()).1).is_none_or(|(old, new)| old < new);
    if !is_earlier || new.metrics.lag.get()? >= old.metrics.lag.backlog() {
        return None;
    }
    let title = say!(
        "This id has no members and seems to have been replaced by {new}",
        "该 ID 没有消费者实例，看起来已被{new}取代",
        new = new.name()
    );
    let contrast = say!(
        "It is {lag} behind, while {new} has members on the same topic and is {successor_lag} behind. The names are the only link between them, so confirm it with the owner.",
        "它已积压约{lag}条消息，而{new}正在消费同一主题，积压{successor_lag}条。两者的关联仅由名称推断，请向负责人确认。",
        lag = wording::offsets(old.metrics.lag.backlog() as f64),
        new = new.name(),
        successor_lag = wording::offsets(new.metrics.lag.backlog() as f64)
    );
    let finding = Finding::new(Severity::Warning, Confidence::Suspected, title).at(old.first_lines()).because(contrast);
    Some(Finding { groups: vec![old.index], harm: old.metrics.lag.backlog() as f64, ..finding })
}
