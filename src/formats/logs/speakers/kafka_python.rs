//! kafka-python, and aiokafka, which took over its words. Many are Java's too, so the logger's name decides.

use super::{Dialect, Event, Says};
use crate::formats::logs::text::Text;
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const DIALECT: Dialect = Dialect {
    speaker: Speaker::KafkaPython,
    marks: &[
        ":kafka.coordinator",
        " kafka.coordinator ",
        " kafka.coordinator:",
        "[kafka.coordinator]",
        "\"kafka.coordinator\"",
        "kafka.coordinator.consumer",
        "kafka.coordinator.heartbeat",
        "kafka.consumer.fetcher",
        "kafka.errors.",
        "aiokafka",
        "commitfailederror",
        "topicpartition(topic=",
    ],
    phrases: &[
        ("heartbeat session expired", Says::Event(SessionExpired)),
        ("heartbeat poll expired", Says::Event(PollTimeout)),
        ("is out of range for topic-partition", Says::Event(OutOfRange)),
        ("commitfailederror: ", Says::Event(CommitFailed)),
        ("local member_id was not recognized", Says::Event(Evicted)),
        ("unknownmemberiderror", Says::Event(Evicted)),
        ("authorizationfailederror", Says::Denied),
    ],
    common: &[
        ("offset commit failed", Says::Event(CommitFailed)),
        ("offsetcommit failed", Says::Event(CommitFailed)),
        ("poll timeout has expired", Says::Event(PollTimeout)),
        ("is out of range for partition", Says::Event(OutOfRange)),
        ("offsetoutofrangeerror", Says::Event(OutOfRange)),
        ("resetting offset for partition", Says::Event(PositionReset)),
        ("successfully joined group", Says::Event(Rebalance)),
        ("because it is rebalancing", Says::Event(Rebalance)),
    ],
    read,
};

fn read<'t>(text: &Text<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.group = ["for group ", "joined group "].iter().find_map(|label| text.word_after(label)).map(Into::into);
    event.partition = text.partition_fields();
    event.offset = ["fetch offset ", " to offset "].iter().find_map(|label| text.number_after(label));
    vec![event]
}
