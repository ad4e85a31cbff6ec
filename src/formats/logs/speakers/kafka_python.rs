//! kafka-python, and aiokafka, which took over its words. Many are Java's too, so the logger's name decides.

use crate::formats::logs::name::word;
use crate::formats::logs::text::Message;
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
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
        "max_poll_interval_ms",
        "topicpartition(topic=",
    ],
    phrases: &[
        ("heartbeat session expired", Says::Event(SessionExpired)),
        ("heartbeat poll expired", Says::Event(PollTimeout)),
        ("is out of range for topic-partition", Says::Event(OutOfRange)),
        ("commitfailederror: ", Says::Event(CommitFailed)),
        ("offsetcommit for group ", Says::Event(CommitFailed)),
        ("due to fenced id error", Says::Event(InstanceFenced)),
        ("caught fenced group_instance_id", Says::Event(InstanceFenced)),
        ("is now owned by another member. this consumer has been fenced", Says::Event(InstanceFenced)),
        ("local member_id was not recognized", Says::Event(Evicted)),
        ("offsetcommit failed for group ", Says::Event(CommitFailed)),
        ("auto offset commit failed: [error ", Says::Event(CommitFailed)),
        ("unknownmemberiderror", Says::Event(Evicted)),
        (" lost membership; forcibly revoking", Says::Event(Evicted)),
        ("authorizationfailederror", Says::Denied),
    ],
    common: &[
        ("offset commit failed", Says::Event(CommitFailed)),
        ("offsetcommit failed", Says::Event(CommitFailed)),
        ("commit cannot be completed", Says::Event(CommitFailed)),
        ("failing offsetcommit request", Says::Event(CommitFailed)),
        (" failed to commit partition ", Says::Event(CommitFailed)),
        ("failed due to unknown member id", Says::Event(Evicted)),
        ("truncation detected for ", Says::Event(OutOfRange)),
        ("poll timeout has expired", Says::Event(PollTimeout)),
        ("is out of range for partition", Says::Event(OutOfRange)),
        ("offsetoutofrangeerror", Says::Event(OutOfRange)),
        ("resetting offset for partition", Says::Event(PositionReset)),
        ("joined group ", Says::Event(Rebalance)),
        (" is rebalancing", Says::Event(Rebalance)),
        ("not authorized to ", Says::Denied),
    ],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    let leading =
        || [" lost membership", " is rebalancing;"].iter().find_map(|end| text.before(end)?.rsplit(' ').next());
    let named =
        ["for group ", "joined group '", "joined group ", "to join group "].iter().find_map(|it| text.word_after(it));
    let above = || text.above.name(&["Successfully joined group ", "Joined group '"]);
    event.group = named.or_else(|| word(leading()?)).or_else(above).map(Into::into);
    event.partition = text.partition_fields();
    event.offset = ["fetch offset ", " to offset "].iter().find_map(|label| text.number_after(label));
    if !event.is(CommitFailed) {
        return vec![event];
    }
    // A commit that meets a rebalance is part of every deploy. One that is refused may be the only sign of an eviction.
    if text.has("rebalanceinprogresserror") {
        return vec![event.with(Rebalance, None)];
    }
    let causes = [("unknownmemberiderror", Evicted), ("fenced id error", InstanceFenced)];
    let cause = causes.iter().find(|(words, _)| text.has(words)).map(|(_, cause)| event.with(*cause, None));
    [event].into_iter().chain(cause).collect()
}
