//! Gives logged events to their groups, and counts once what both the broker and a client logged.

use foldhash::{HashMap, HashSet};

use super::naming::Candidate;
use crate::model::{Evidence, LogEvent, Moment, Name, Records, Seen, Speaker};
use crate::sorting::Sorting;

/// A client may learn of its eviction a heartbeat later, and the two clocks differ a little.
const SAME_EVENT_SECONDS: f64 = 10.0;
/// A rebalance ends for the client up to a poll interval after the broker began it.
const LONGEST_REBALANCE: f64 = 300.0;

/// A pasted group may have nothing to do with the worker, the task or the producer that these are about.
const OF_NO_CONSUMER: [LogEvent; 3] = [LogEvent::WorkerTimeout, LogEvent::TaskFailed, LogEvent::TransactionTimeout];

/// Most clients do not log their group. It is the only one that reads the partition or has the client, or the only
/// one of all.
pub fn name_groups(records: &mut Records) {
    let (evidence, owners) = (&records.evidence, &records.owners);
    let is_orphan = |item: &Evidence| {
        item.group.is_none()
            && match item.seen {
                Seen::Logged { event, .. } => !OF_NO_CONSUMER.contains(&event),
                _ => matches!(item.seen, Seen::Thrown { .. }),
            }
    };
    if !evidence.iter().any(is_orphan) {
        return;
    }
    let mut readers: HashMap<Name, Candidate> = HashMap::default();
    let mut clients: HashMap<Name, Candidate> = HashMap::default();
    let mut any = Candidate::Nobody;
    let rows = records.all_positions().map(|row| (row.group, row.topic, row.owner));
    let named = evidence.iter().map(|item| (item.group, item.topic, item.owner));
    for (group, topic, owner) in rows.chain(named).filter(|(group, ..)| !group.is_none()) {
        readers.entry(topic).or_default().add(Candidate::One(group));
        clients.entry(owners.get(owner).client).or_default().add(Candidate::One(group));
        any.add(Candidate::One(group));
    }
    let has_rows = records.representative_positions().next().is_some();
    for item in records.evidence.iter_mut().filter(|item| is_orphan(item)) {
        let find = |among: &HashMap<Name, Candidate>, name: Name| among.get(&name).copied().filter(|_| !name.is_none());
        // A topic that no pasted group reads is some other group's.
        let rest = (item.topic.is_none() || !has_rows).then_some(any);
        let clues = [find(&readers, item.topic), find(&clients, owners.get(item.owner).client), rest];
        if let Some(Candidate::One(group)) = clues.into_iter().flatten().find(|it| *it != Candidate::Several) {
            item.group = group;
        }
    }
}

/// Keeps the broker's account, which has the reason.
pub fn drop_echoes(evidence: &mut Vec<Evidence>) {
    let told = |item: &Evidence| match item.seen {
        Seen::Logged { event, speaker, .. } => Some((event, item.time?, speaker == Some(Speaker::Broker))),
        _ => None,
    };
    let mut by_broker: HashMap<(Name, LogEvent), Vec<Moment>> = HashMap::default();
    for item in evidence.iter() {
        if let Some((event, time, true)) = told(item) {
            by_broker.entry((item.group, event)).or_default().push(time);
        }
    }
    by_broker.values_mut().for_each(|times| times.order());
    let mut matched = HashSet::default();
    evidence.retain(|item| {
        let Some((event, time, false)) = told(item) else { return true };
        let Some(times) = by_broker.get(&(item.group, event)) else { return true };
        let reach = if event == LogEvent::Rebalance { LONGEST_REBALANCE } else { SAME_EVENT_SECONDS };
        let first = times.partition_point(|other| time.seconds_since(*other) > reach);
        let mut near = (first..times.len()).take_while(|at| times[*at].seconds_since(time) <= SAME_EVENT_SECONDS);
        // Every member logs the one rebalance; any other event is a single member's.
        !near.any(|at| event == LogEvent::Rebalance || matched.insert((item.group, event, at)))
    });
}
