//! What a consumer thread is doing, by its frames.

use super::stack::{Stack, find};
use crate::model::{Activity, is_library};

pub const POLL: [&str; 1] = ["KafkaConsumer.poll"];
/// The application's code that runs inside `poll()`.
const CALLBACKS: [&str; 3] = [".onPartitions", ".deserialize", ".onConsume"];
/// Where a framework hands records to a handler, or waits to hand them over again.
const HANDOVERS: [&str; 6] =
    ["nvokeListener", "nvokeOnMessage", "ErrorHandler", ".deliverMessages", "SinkTask.put", "StreamTask.process"];
#[rustfmt::skip]
const SOCKETS: [&str; 7] = [
    "SocketInputStream.", "SocketOutputStream.", "SocketImpl.", "SocketDispatcher.", "SocketChannelImpl.",
    "sun.nio.ch.Net.", "AddressImpl.lookup",
];
#[rustfmt::skip]
const DRIVERS: [&str; 7] = [
    "com.mysql.", "org.mariadb.", "org.postgresql.", "oracle.jdbc.", "com.microsoft.sqlserver.", "com.mongodb.",
    "redis.clients.",
];
#[rustfmt::skip]
const POOLS: [&str; 9] = [
    "HikariPool.getConnection", "ConcurrentBag.borrow", "DruidDataSource.getConnection", "ObjectPool.borrowObject",
    "ConnPool.getPoolEntryBlocking", "ConnectionManager.leaseConnection", "ResourcePool.awaitAvailable",
    "ConnectionPool.borrowConnection", "PoolingHttpClientConnectionManager$3.get",
];
/// A pool or a producer waits by means of a queue or a future, so they come first.
const WAITS: [(Activity, &[&str]); 6] = [
    (Activity::ConnectionPool, &POOLS),
    (Activity::Producer, &["kafka.clients.producer."]),
    (Activity::Sleep, &["Thread.sleep"]),
    (Activity::Future, &["Future.get", "Future.join", "FutureTask.get", "CountDownLatch.await", ".blockingGet"]),
    (Activity::Queue, &["BlockingQueue.", "BlockingDeque.", "SynchronousQueue."]),
    (Activity::Lock, &["Lock.lock", "Lock.tryLock", "Semaphore."]),
];

/// An application may carry a copy of the Kafka client under its own package.
pub fn is_own(frame: &str) -> bool {
    !is_library(frame) && !frame.contains("org.apache.kafka.")
}

/// The frames that tell what the thread does: those above `poll()`, if it is in there.
fn telling(stack: &Stack) -> &[String] {
    &stack.frames[..find(&stack.frames, &POLL).unwrap_or(stack.frames.len())]
}

/// The application's innermost frame, and the one that it called.
pub fn place(stack: &Stack) -> [Option<Box<str>>; 2] {
    let own = telling(stack).iter().position(|frame| is_own(frame));
    [own, own.and_then(|own| own.checked_sub(1))].map(|index| Some(stack.frames[index?].as_str().into()))
}

pub fn of(stack: &Stack) -> Activity {
    let frames = telling(stack);
    let is_in_poll = frames.len() < stack.frames.len();
    let callback = find(frames, &CALLBACKS);
    if is_in_poll && callback.is_none() {
        return Activity::Poll;
    }
    let own = frames.iter().position(|frame| is_own(frame));
    let inner = &frames[..own.or(callback).unwrap_or(frames.len())];
    let has = |marks: &[&str]| find(inner, marks).is_some();
    let activity = match WAITS.iter().find(|(_, marks)| has(marks)) {
        _ if has(&["KafkaConsumer."]) => Activity::Client,
        _ if own.or(callback).is_none() && !has(&HANDOVERS) => Activity::Client,
        _ if stack.is_blocked => Activity::Lock,
        _ if has(&SOCKETS) && has(&DRIVERS) => Activity::Database,
        _ if has(&SOCKETS) => Activity::Socket,
        _ if !stack.is_waiting && !has(&["Unsafe.park", "Object.wait", "Thread.sleep"]) => Activity::Running,
        Some((wait, _)) => *wait,
        None => Activity::OtherWait,
    };
    if is_in_poll && activity == Activity::Client { Activity::Poll } else { activity }
}
