//! The reader of a retry topic, as Spring Kafka makes them. It holds each record back on purpose.

use super::clues::{has_word, words};
use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "retry",
    label: || [say!("retry reader", "重试主题的消费组"), say!("retry readers", "重试主题的消费组")],
    recognise,
    advice: Some(|| {
        say!(
            "It waits on purpose, so compare its delay with the configured back-off. If it is longer, find why so many records fail on the main topic.",
            "它是有意延迟消费的，请把延迟与配置的退避时间对比。如果更长，请排查主主题上为何有这么多消息处理失败。"
        )
    }),
};

/// A suffix below this counts attempts. From it on, it is the delay in milliseconds.
const LEAST_MILLISECONDS: f64 = 100.0;
/// For a topic whose name does not give its delay.
const LONGEST_SECONDS: f64 = 1800.0;

fn recognise(clues: &Clues) -> Option<Habits> {
    let is_retry = |topic: &str| words(topic).rev().take(2).any(|word| has_word(word, &["retry"]));
    let delay = |topic: &&str| {
        let suffix = words(topic).next_back().and_then(|word| word.parse::<u32>().ok()).map(f64::from);
        suffix.filter(|number| *number >= LEAST_MILLISECONDS).map_or(LONGEST_SECONDS, |number| number / 1e3)
    };
    let longest = || clues.topics.iter().map(delay).fold(0.0, f64::max);
    clues.every_topic(is_retry).then(|| Habits { delay: longest(), ..Habits::default() })
}
