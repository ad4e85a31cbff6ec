//! The reader of a retry topic, as Spring Kafka makes them. It holds each record back on purpose.

use jiff::SignedDuration;

use super::clues::words;
use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "retry",
    label: || [say!("retry reader", "重试主题的消费组"), say!("retry readers", "重试主题的消费组")],
    recognise,
    advice: Some(|| {
        say!(
            "A retry topic's consumer waits on purpose, so compare its delay with the configured back-off. If it is longer, find why so many records fail on the main topic.",
            "重试主题本就是延迟消费的，请把延迟与配置的退避时间对比。如果更长，请排查主主题上为何有这么多消息处理失败。"
        )
    }),
};

/// A suffix below this counts attempts. From it on, it is the delay in milliseconds.
const LEAST_MILLISECONDS: f64 = 100.0;
/// For a topic whose name does not give its delay.
const LONGEST_SECONDS: f64 = 1800.0;

fn recognise(clues: &Clues) -> Option<Habits> {
    let longest = clues.topics.iter().try_fold(0.0, |longest, topic| Some(delay(topic)?.max(longest)))?;
    (!clues.topics.is_empty()).then(|| Habits { delay: longest, ..Habits::default() })
}

/// The seconds for which a topic's records are held back; `None` when it is no retry topic.
fn delay(topic: &str) -> Option<f64> {
    let mut delay = LONGEST_SECONDS;
    // Spring appends `-retry`, then the attempt or the delay, and an index where delays repeat.
    for word in words(topic).rev() {
        if word.eq_ignore_ascii_case("retry") {
            return Some(delay);
        }
        delay = match word.parse::<u32>().map(f64::from) {
            Ok(attempt) if attempt < LEAST_MILLISECONDS => delay,
            Ok(milliseconds) => milliseconds / 1e3,
            Err(_) if word.starts_with(|c: char| c.is_ascii_digit()) => {
                word.parse::<SignedDuration>().ok()?.as_secs_f64()
            }
            Err(_) => return None,
        };
    }
    None
}
