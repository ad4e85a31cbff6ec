//! The reader of a dead-letter topic, which often runs only when someone replays it.

use super::clues::{has_word, words};
use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "dead-letter",
    label: || [say!("dead-letter reader", "死信主题的消费组"), say!("dead-letter readers", "死信主题的消费组")],
    recognise,
    advice: Some(|| {
        say!(
            "These records have already failed once. Find out why before you replay them.",
            "这些消息已经处理失败过，重放之前请先查明原因。"
        )
    }),
};

fn recognise(clues: &Clues) -> Option<Habits> {
    let is_dead = |topic: &str| {
        // Spring appends `-dlt` or `.DLT`. Elsewhere in a name those letters mean other things.
        words(topic).next_back().is_some_and(|last| last.eq_ignore_ascii_case("dlt"))
            || has_word(topic, &["dlq", "deadletter"])
            || (has_word(topic, &["dead"]) && has_word(topic, &["letter", "letters"]))
    };
    clues.every_topic(is_dead).then(|| Habits { is_disposable: true, ..Habits::default() })
}
