//! Picks the consumer threads out of a dump. One that is in a plain handler has no frame of Kafka's.

use foldhash::HashSet;

use super::activity::{self, POLL, is_own};
use super::stack::{Stack, find};
use crate::model::{Activity, Line, Thread};

const LOOPS: [&str; 4] = [
    "KafkaConsumer.poll",
    "KafkaMessageListenerContainer$ListenerConsumer.",
    "internals.StreamThread.",
    "WorkerSinkTask.",
];
const OTHER_BROKERS: [&str; 6] = ["rabbit", "amqp", "rocketmq", "pulsar", ".jms.", "activemq"];

pub fn among(stacks: &[Stack]) -> Vec<(Line, Thread)> {
    let polling = || stacks.iter().filter_map(|stack| Some((stack, find(&stack.frames, &POLL)?)));
    let ids: HashSet<u32> = polling().map(|(stack, _)| stack.id).collect();
    let loops: HashSet<&String> =
        polling().filter_map(|(stack, poll)| stack.frames[poll..].iter().find(|frame| is_own(frame))).collect();
    let thread = |stack: &Stack| {
        let is_sure = find(&stack.frames, &LOOPS).is_some()
            || is_named_by_a_framework(&stack.name)
            || (stack.id != 0 && ids.contains(&stack.id))
            || stack.frames.iter().any(|frame| loops.contains(frame));
        let (activity, [frame, call]) = (activity::of(stack), activity::place(stack));
        let Stack { id, taken_ms, cpu_us, .. } = *stack;
        let thread = Thread { id, activity, frame, call, taken_ms, cpu_us, is_guess: !is_sure };
        (is_sure || is_likely(stack, activity)).then_some((stack.line, thread))
    };
    stacks.iter().filter(|stack| !stack.frames.is_empty()).filter_map(thread).collect()
}

fn is_named_by_a_framework(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && (stem.ends_with("-C-") || stem.ends_with("-StreamThread-"))
}

/// Workers and main threads wait for work, for a latch or in a sleep all day, so those waits suggest nothing.
fn is_likely(stack: &Stack, activity: Activity) -> bool {
    let is_telling = |text: &str| ["consumer", "kafka"].iter().any(|word| text.to_ascii_lowercase().contains(word));
    let is_consumer_class = |frame: &String| frame.rsplit('.').nth(1).is_some_and(|class| class.contains("Consumer"));
    let mut own = stack.frames.iter().filter(|frame| is_own(frame)).peekable();
    let may_be_idle = matches!(activity, Activity::Queue | Activity::OtherWait | Activity::Future | Activity::Sleep);
    own.peek().is_some()
        && find(&stack.frames, &OTHER_BROKERS).is_none()
        && (!may_be_idle || (is_telling(&stack.name) && matches!(activity, Activity::Future | Activity::Sleep)))
        && (is_telling(&stack.name) || own.any(is_consumer_class))
}
