//! What a single snapshot holds beside a backlog: the log's length, the member's other partitions, other groups.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::*;
use crate::metrics::{Presence, TopicLoad};
use crate::rules::Subject;

/// Looking at more readers of a topic for each of them would be quadratic.
const MOST_READERS: usize = 50;

/// Said only when it is large enough to show.
pub fn share_of_log(subject: &Subject, topic: &TopicLoad) -> Option<Phrase> {
    let ends = subject.metrics.rows(subject.case.timeline, topic.series.clone()).map(|(_, row)| row.offsets.end.get());
    let share = topic.lag.backlog() as f64 / ends.map(|end| end.map(|end| end as f64)).sum::<Option<f64>>()?;
    (NOTABLE_SHARE..=1.0).contains(&share).then(|| {
        say!(
            "That is {of_log} of all that was ever written to the topic.",
            "这相当于该主题累计写入量的{of_log}。",
            of_log = Fact::Share(share)
        )
    })
}

/// Whether another live group is level on the topic, or the others are behind as well.
pub fn other_readers(subject: &Subject, topic: &TopicLoad) -> Option<Phrase> {
    let (case, own) = (subject.case, topic.lag.backlog());
    let wanted = (subject.group.cluster, topic.topic);
    let across = case.metrics.topics.binary_search_by_key(&wanted, |topic| (topic.cluster, topic.topic)).ok()?;
    let readers =
        case.metrics.topics[across].readers.iter().take(MOST_READERS).filter(|(group, _)| *group != subject.index);
    let live = readers
        .map(|(group, load)| (case.subject(*group), *load as usize))
        .filter(|(other, _)| other.metrics.presence != Presence::NoMembers);
    let lags = live.filter_map(|(other, load)| Some((other.metrics.topics[load].lag.get()?, other)));
    let (lag, best) = lags.min_by_key(|(lag, _)| *lag).filter(|_| !topic.topic.is_none())?;
    let (other, other_lag) = (best.name(), Fact::about(lag as f64));
    match lag as f64 / own as f64 {
        ..=LEVEL_READER => Some(say!(
            "{other} reads the same topic with a lag of {other_lag}, so the brokers deliver and the cause is likely in this group.",
            "{other}消费同一主题，积压只有{other_lag}条，说明 Broker 正常，问题很可能出在本消费组。",
            other = other,
            other_lag = other_lag
        )),
        BEHIND_READER.. => Some(say!(
            "Even {other}, the least behind on this topic, has a lag of {other_lag}, so a surge of traffic or the brokers are possible causes.",
            "该主题上积压最少的{other}也积压了{other_lag}条，原因可能是流量突增或 Broker 的问题。",
            other = other,
            other_lag = other_lag
        )),
        _ => None,
    }
}

/// The members that hold `series`, which are sorted, have other partitions and no backlog on them.
pub fn level_elsewhere(subject: &Subject, series: &[usize]) -> Option<Phrase> {
    let timeline = subject.case.timeline;
    let owners: foldhash::HashSet<_> =
        series.iter().map(|series| timeline.latest(*series).owner).filter(|owner| owner.is_member()).collect();
    let others =
        subject.rows().filter(|(other, row)| owners.contains(&row.owner) && series.binary_search(other).is_err());
    let most = others.filter_map(|(_, row)| row.offsets.lag()).max()?;
    let worst = series.iter().map(|series| timeline.latest(*series).offsets.backlog()).max()?;
    (most as f64 <= LEVEL_READER * worst as f64).then(|| {
        say!(
            "Whoever reads it is level on other partitions, so its records or its traffic are a likelier cause than the instance.",
            "同一消费者实例负责的其他分区没有积压，因此问题更可能出在消息或流量上，而不是实例本身。"
        )
    })
}
