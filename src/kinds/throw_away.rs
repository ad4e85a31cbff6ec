//! A group made by a console tool or for a trial. Its name matters only while nothing shows it at work.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "throw-away",
    label: || [say!("throw-away group", "临时消费组"), say!("throw-away groups", "临时消费组")],
    recognise,
    advice: None,
};

const TOOLS: [&str; 5] = ["console-consumer-", "perf-consumer-", "kcat", "kafkacat", "anonymous."];
const TRIALS: [&str; 6] = ["test", "tmp", "temp", "debug", "scratch", "adhoc"];

fn recognise(clues: &Clues) -> Option<Habits> {
    let is_tool = TOOLS.iter().any(|prefix| clues.group.starts_with(prefix)) || clues.client == "console-consumer";
    let is_trial = clues.client.is_empty() && clues.group_has(&TRIALS);
    (is_tool || is_trial).then(|| Habits { is_disposable: true, ..Habits::default() })
}
