//! A group made by a console tool or for a trial. Its name matters only while nothing shows it at work.

use super::ids::{is_number, is_uuid};
use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "throw-away",
    label: || [say!("throw-away group", "临时消费组"), say!("throw-away groups", "临时消费组")],
    recognise,
    advice: None,
};

/// Kafka's own tools append a random number to these.
const NUMBERED: [&str; 2] = ["console-consumer-", "perf-consumer-"];
/// Confluent's command line, and a Spring Cloud Stream binding without a group, append a UUID.
const UNIQUE: [&str; 2] = ["confluent_cli_consumer_", "anonymous."];
const TOOL_CLIENTS: [&str; 3] = ["console-consumer", "perf-consumer-client", "rpk"];
/// kcat and rpk make up no group, so only their user's choice of name is left when they have gone.
const TRIALS: [&str; 9] = ["test", "tmp", "temp", "debug", "scratch", "adhoc", "kcat", "kafkacat", "rpk"];

fn recognise(clues: &Clues) -> Option<Habits> {
    let after = |prefix: &&str| clues.group.strip_prefix(prefix);
    let is_tool = NUMBERED.iter().filter_map(after).any(is_number)
        || UNIQUE.iter().filter_map(after).any(is_uuid)
        || TOOL_CLIENTS.iter().any(|client| clues.client_is(client));
    let is_trial = clues.client.is_empty() && clues.group_has(&TRIALS);
    (is_tool || is_trial).then(|| Habits { is_disposable: true, ..Habits::default() })
}
