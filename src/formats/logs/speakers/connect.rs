//! Kafka Connect's workers and sink tasks. The workers' own group consumes nothing, so it is never named.

use crate::formats::logs::text::Message;
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Connect,
    marks: &["[worker clientid="],
    phrases: &[
        ("worker poll timeout has expired", Says::Event(WorkerTimeout)),
        ("task threw an uncaught and unrecoverable exception", Says::Event(TaskFailed)),
        ("commit of offsets timed out", Says::Event(CommitFailed)),
        ("commit of offsets threw an unexpected exception", Says::Event(CommitFailed)),
    ],
    common: &[("poll timeout has expired", Says::Event(WorkerTimeout))],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    if text.has("sourcetask{") {
        return Vec::new();
    }
    // Connect names a sink task's group after the connector, and its consumer after the task.
    let task = text.between("workersinktask{id=", "}");
    event.group =
        task.and_then(|task| task.rsplit_once('-')).map(|(connector, _)| format!("connect-{connector}").into());
    event.client = task.map(|task| format!("connector-consumer-{task}").into());
    vec![event]
}
