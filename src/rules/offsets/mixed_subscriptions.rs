//! Members of one group read different topics.

use std::collections::{BTreeMap, BTreeSet};

use crate::metrics::TopicLoad;
use crate::model::{Name, OwnerId};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("mixed-subscriptions"),
    needs: &[Need::Owners],
    replaces: &["uneven-assignment"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (timeline, metrics) = (subject.case.timeline, subject.metrics);
    if metrics.live_topics().count() < 2 || metrics.members.len() < 2 {
        return None;
    }
    // Under the usual assignors one member holds the first partition of every topic, which settles it.
    let mut firsts =
        metrics.live_topics().map(|load| Some(metrics.rows(timeline, load.series.clone()).next()?.1.owner));
    if firsts.next().flatten().is_some_and(|owner| owner.is_member() && firsts.all(|other| other == Some(owner))) {
        return None;
    }
    let mut readers: BTreeMap<Name, BTreeSet<OwnerId>> = BTreeMap::new();
    for (_, row) in subject.rows().filter(|(_, row)| row.owner.is_member()) {
        readers.entry(row.topic).or_default().insert(row.owner);
    }
    // With one subscription, the range and round-robin assignors give no member two partitions of a topic
    // while another has none.
    let lacks_readers = |load: &&TopicLoad| {
        readers.get(&load.topic).is_some_and(|owners| owners.len() < load.lag.partitions().min(metrics.members.len()))
    };
    let short = metrics.live_topics().find(lacks_readers);
    let (first, owners) = short.map_or(readers.first_key_value(), |load| readers.get_key_value(&load.topic))?;
    let (second, others) = readers.iter().find(|(_, others)| others.is_disjoint(owners))?;
    let program = |owner: &OwnerId| {
        timeline
            .names
            .text(timeline.owners.get(*owner).client)
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
    };
    let programs: BTreeSet<&str> = owners.iter().map(program).collect();
    let are_two_programs = others.iter().all(|owner| !programs.contains(program(owner)));
    if short.is_none() && !(are_two_programs && programs.len() == 1) {
        return None;
    }
    let (first_topic, second_topic) = (timeline.names.text(*first), timeline.names.text(*second));
    let title = say!(
        "Some members read {first} and others {second}: two services may share this id",
        "一部分消费者实例消费{first}，另一部分消费{second}：可能有两个服务共用此 ID",
        first = first_topic,
        second = second_topic
    );
    let reading = say!(
        "A restart of either would rebalance both. A sticky assignor can also split one service's topics like this.",
        "任一服务重启都会使双方一起重平衡。不过，Sticky 分配策略也可能把同一服务的主题这样分开。"
    );
    let lines =
        [first, second].map(|topic| subject.rows().find(|(_, row)| row.topic == *topic).map(|(_, row)| row.line));
    Some(Finding::new(Severity::Info, Confidence::Suspected, title).at(lines.into_iter().flatten()).because(reading))
}
