//! The broker's group and transaction coordinators: the old and the new one, under both group protocols.

use crate::formats::logs::text::Message;
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary, client_of, member_at};
use crate::model::LogEvent::*;
use crate::model::{Reason, Speaker};

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Broker,
    marks: &["[groupcoordinator ", "[groupid ", "preparing to rebalance group ", "client reason: "],
    phrases: &[
        ("preparing to rebalance group ", Says::Event(Rebalance)),
        (" has failed, removing it from the group", Says::Event(SessionExpired)),
        ("through explicit `leavegroup`", Says::Event(PollTimeout)),
        // The new protocol has no phases: each of these bumps the group's epoch.
        (" fenced from the group because", Says::Event(Rebalance)),
        (" joins the consumer group", Says::Event(Rebalance)),
        (" left the consumer group", Says::Event(Rebalance)),
        (" joins the streams group", Says::Event(Rebalance)),
        (" left the streams group", Says::Event(Rebalance)),
        ("completed rollback of ongoing transaction for transactionalid", Says::Event(TransactionTimeout)),
    ],
    common: &[],
    read,
};

const POLL_TIMEOUT: &str = "poll timeout has expired";
/// In order, since a client's own reason follows the broker's.
const REASONS: [(&str, Reason); 14] = [
    ("adding new member", Reason::Joined),
    ("updating metadata for static member", Reason::Joined),
    ("updating metadata for member", Reason::Reassignment),
    ("re-joining group during", Reason::Reassignment),
    ("selectedprotocol will change", Reason::Reassignment),
    ("on heartbeat expiration", Reason::SessionExpired),
    ("session expired", Reason::SessionExpired),
    ("pending sync request expiration", Reason::SyncTimeout),
    ("failed to sync within", Reason::SyncTimeout),
    ("failed to join within", Reason::SyncTimeout),
    (POLL_TIMEOUT, Reason::PollTimeout),
    ("leavegroup", Reason::Left),
    (" left the ", Reason::Left),
    (" joins the ", Reason::Joined),
];

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    if event.is(TransactionTimeout) {
        return vec![event];
    }
    event.group = group(text).map(Into::into);
    event.member = member(text);
    event.client = event.member.and_then(client_of).or(text.field("clientid").map(Into::into));
    let is_plain_leave = event.is(PollTimeout) && !text.has(POLL_TIMEOUT);
    if text.has(" temporarily left ") {
        return vec![event.with(StaticMemberClosed, None)];
    }
    if is_plain_leave || is_no_consumer(&event) {
        return Vec::new();
    }
    if !event.is(Rebalance) {
        return vec![event];
    }
    event.reason = REASONS.iter().find(|(words, _)| text.has(words)).map(|(_, reason)| *reason);
    let eviction = match event.reason {
        Some(Reason::SessionExpired) => Some(SessionExpired),
        Some(Reason::PollTimeout) => Some(PollTimeout),
        _ => text.has("failed to transition from epoch").then_some(RevokeTimeout),
    };
    eviction.map(|eviction| event.with(eviction, None)).into_iter().chain([event]).collect()
}

fn group<'t>(text: &Message<'t>) -> Option<&'t str> {
    let places = [
        ("to rebalance group ", " in state "),
        ("to rebalance group ", " with old "),
        ("[groupid ", "]"),
        ("[group ", "]"),
        (" in group ", " has failed"),
        (" has left group ", " through "),
    ];
    places.iter().find_map(|(label, end)| text.between(label, end))
}

fn member<'t>(text: &Message<'t>) -> Option<&'t str> {
    // A list of members is printed as `(a, b)`, `Set(a)` or `[a]`.
    let listed = || {
        text.after("request for (").or_else(|| {
            let list = text.after("reason: removing ")?;
            list.split_once(" on pending sync")?.0.rsplit(['(', '[']).next()
        })
    };
    let named = || ["memberid=", "reason: leader ", " member "].iter().find_map(|label| text.after(label));
    member_at(listed().or_else(named)?)
}

/// Connect's workers and Schema Registry form groups too, and read no topic through them.
fn is_no_consumer(event: &Event) -> bool {
    let client = event.client.as_deref().unwrap_or_default();
    let is_worker = |id: &str| id.rsplit(':').next().is_some_and(|number| number.parse::<u32>().is_ok());
    event.group.as_deref() == Some("connect-cluster")
        || ["connect-", "sr-"].iter().filter_map(|start| client.strip_prefix(start)).any(is_worker)
}
