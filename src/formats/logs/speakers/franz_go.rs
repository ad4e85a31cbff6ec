//! franz-go, through its own logger or an adapter that keeps its keys.

use super::{Dialect, Event, Says};
use crate::formats::logs::text::{Text, number};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const DIALECT: Dialect = Dialect {
    speaker: Speaker::FranzGo,
    marks: &["heartbeat errored", "join and sync loop errored", "group manage loop errored"],
    phrases: &[
        ("received offset_out_of_range", Says::Event(OutOfRange)),
        ("unable to commit offset for topic partition", Says::Event(CommitFailed)),
        ("unable to commit offsets for topic partitions", Says::Event(CommitFailed)),
        ("joined, balancing group", Says::Event(Rebalance)),
    ],
    common: &[
        ("unknown_member_id", Says::Event(Evicted)),
        ("fenced_instance_id", Says::Event(InstanceFenced)),
        ("rebalance_in_progress", Says::Event(Rebalance)),
        ("_authorization_failed", Says::Denied),
    ],
    read,
};

fn read<'t>(text: &Text<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.group = text.field("group").map(Into::into);
    event.partition = text.partition_fields();
    event.offset = ["prior_offset", "commit_to"].iter().find_map(|key| number(text.field(key)?));
    vec![event]
}
