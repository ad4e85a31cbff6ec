//! librdkafka, and the Python, Go, .NET, Node, Ruby and Rust clients that wrap it.

use crate::formats::logs::text::{Message, number, partition};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

/// With `debug=topic` the client logs which offset `BEGINNING` or `END` is.
const ANSWER: &str = "] returned offset ";

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Librdkafka,
    marks: &["[thrd:", "rdkafka#", "kafkaerror{"],
    phrases: &[
        ("application maximum poll interval (", Says::Event(PollTimeout)),
        ("local: maximum application poll interval", Says::Event(PollTimeout)),
        ("consumer group session timed out", Says::Event(SessionExpired)),
        ("static consumer fenced by other consumer", Says::Event(InstanceFenced)),
        (" partition(s) in join-state", Says::Event(CommitFailed)),
        ("commit failed: broker: ", Says::Event(CommitFailed)),
        ("broker: offset out of range", Says::Event(OutOfRange)),
        (": offset reset (at offset", Says::Event(PositionReset)),
        ("broker: unknown member", Says::Event(Evicted)),
        ("broker: the member epoch is fenced", Says::Event(Evicted)),
        ("partition log truncation detected", Says::Event(OutOfRange)),
        ("broker: group authorization failed", Says::Denied),
        ("broker: topic authorization failed", Says::Denied),
    ],
    common: &[
        (" partition(s): broker: ", Says::Event(CommitFailed)),
        (ANSWER, Says::Event(PositionReset)),
        (" is rebalancing (", Says::Event(Rebalance)),
        (" is rebalancing in state", Says::Event(Rebalance)),
        ("broker: group rebalance in progress", Says::Event(Rebalance)),
    ],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.client = client(text).map(Into::into);
    event.group = text.between("group \"", "\"").map(Into::into);
    if event.is(CommitFailed) {
        // The offsets are listed as `orders[0]@120(error)`.
        if let Some((before, after)) = text.line.split_once("]@") {
            (event.partition, event.offset) = (last_partition(before), number(after));
        }
        // A commit that meets a rebalance is part of every deploy.
        let is_routine = text.has_any(&["rebalance in progress", "no offset stored"]);
        return Vec::from_iter((!is_routine).then_some(event));
    }
    if let Some(before) = text.before(ANSWER) {
        (event.partition, event.offset) = (last_partition(before), text.number_after(ANSWER));
        return vec![event];
    }
    if event.is(OutOfRange) || event.is(PositionReset) {
        event.partition = text.before("]: offset reset").and_then(last_partition);
        let target = text.after("offset reset").and_then(|rest| rest.split_once(") to ")?.1.split(':').next());
        // `BEGINNING` and `END` are looked up later, unless they are cached.
        let to = target.and_then(|target| number(target.rsplit_once("offset ")?.1));
        let reset = event.with(PositionReset, to);
        if event.is(PositionReset) {
            return vec![reset];
        }
        event.offset = text.number_after("(at offset ");
        return [event].into_iter().chain(target.map(|_| reset)).collect();
    }
    vec![event]
}

/// The handle is `<client id>#consumer-<n>`. The default id is every client's, so only the whole handle tells them apart.
fn client<'t>(text: &Message<'t>) -> Option<&'t str> {
    let before = text.before("#consumer-")?;
    let id = before.rsplit(['|', ' ', '[', '"', '=', ':']).next()?;
    let end = text.line.len() - text.after("#consumer-")?.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    Some(if id == "rdkafka" { &text.line[before.len() - id.len()..end] } else { id })
}

/// The partition at the end of `… orders [3` or `… orders[3`.
fn last_partition(text: &str) -> Option<(&str, u32)> {
    let (before, number) = text.rsplit_once('[')?;
    partition(before.trim_end().rsplit(' ').next()?, number)
}
