//! Where thread dumps find the consumer threads. One dump is one moment.

use std::cmp::Reverse;

use super::sightings::{self, Sightings};
use crate::locale::Phrase;
use crate::metrics::Verdict;
use crate::model::{Activity, Seen, Thread};
use crate::rules::prelude::*;
use crate::sorting::Sorting;

pub const RULE: Rule = Rule { page: page!("blocked-thread"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let evidence = &case.timeline.evidence;
    let Some(dump) = evidence.iter().find(|item| item.seen == Seen::ThreadDump) else { return Vec::new() };
    let threads = sightings::of(evidence);
    let mut finding = in_application(&threads).unwrap_or_else(|| elsewhere(&threads));
    if finding.lines.is_empty() {
        finding.lines.push(dump.line);
    }
    if !threads.is_empty() && threads.iter().all(Sightings::is_guess) {
        finding = Finding { confidence: Confidence::Suspected, ..finding }.because(say!(
            "Only the name of the thread or of a class suggests that it is a consumer's.",
            "仅根据线程名或类名推测它是消费线程。"
        ));
    }
    // A dump does not say which group a thread reads for.
    if let [only] = &case.metrics.groups[..] {
        finding.groups = vec![0];
        if only.trend.is_some() && only.verdict == Verdict::KeepingUp && !threads.iter().any(is_frozen_in_handler) {
            finding.severity = Severity::Info;
        }
    }
    vec![finding]
}

fn is_frozen_in_handler(thread: &Sightings) -> bool {
    thread.last().activity.waits_in_application() && thread.frozen_seconds().is_some()
}

/// Of the places where threads wait, tells of the one where they are surest to be stuck, or else where most are.
fn in_application(threads: &[Sightings]) -> Option<Finding> {
    let is_held = |thread: &&Sightings| match thread.last().activity {
        Activity::Running => thread.stays(),
        activity => activity.waits_in_application(),
    };
    let place = |thread: &&Sightings| (thread.last().activity, thread.last().frame.clone());
    let firmness = |thread: &Sightings| (thread.frozen_seconds().is_some(), thread.stays());
    let mut held: Vec<&Sightings> = threads.iter().filter(is_held).collect();
    held.order_by_cached_key(|thread| (place(thread), Reverse(firmness(thread))));
    let alike = held.chunk_by(|a, b| place(a) == place(b)).max_by_key(|alike| (firmness(alike[0]), alike.len()))?;
    let (first, doing) = (alike[0], worded(alike[0].last().activity));
    let title = match first.stays() {
        true => {
            say!("In every dump, a consumer thread is {doing}", "每份线程转储中都有消费线程在{doing}", doing = doing)
        }
        false => say!(
            "A consumer thread was {doing} when it was dumped",
            "抓取线程转储时，有消费线程正在{doing}",
            doing = doing
        ),
    };
    let share = say!(
        "Consumer threads in that place: {alike} of {all}.",
        "共{all}个消费线程，其中{alike}个位于此处。",
        alike = alike.len().to_string(),
        all = threads.len().to_string()
    );
    let confidence = if first.stays() { Confidence::Observed } else { Confidence::Suspected };
    let finding = Finding::new(Severity::Warning, confidence, title).because(frames(first.last()));
    let finding = finding.because((threads.len() > 1).then_some(share)).because(movement(first));
    Some(finding.at(alike.iter().map(|thread| thread.line())))
}

fn frames(thread: &Thread) -> Option<Phrase> {
    let frame = thread.frame.as_deref()?;
    Some(match thread.call.as_deref() {
        Some(call) => say!(
            "It is in {frame}, which called {call}.",
            "该线程位于{frame}，正在调用{call}。",
            frame = frame,
            call = call
        ),
        None => say!("It is in {frame}.", "该线程位于{frame}。", frame = frame),
    })
}

fn movement(thread: &Sightings) -> Phrase {
    match thread.frozen_seconds() {
        Some(seconds) => say!(
            "It used no processor time in the {frozen} between the dumps, so it did not move.",
            "几份转储相隔{frozen}，其间它没有消耗任何 CPU 时间，说明一直卡在原处。",
            frozen = Fact::Seconds(seconds)
        ),
        None if thread.stays() => say!(
            "It was found there {found}: it is stuck there, or spends most of its time there.",
            "{found}次转储都在同一位置：它要么卡在这里，要么大部分时间都耗在这里。",
            found = Fact::times(thread.count())
        ),
        None if thread.count() > 1 => say!(
            "It was elsewhere in an earlier dump, so it moved in between.",
            "在更早的转储中它位于别处，说明其间它仍在运行。"
        ),
        None => say!(
            "One dump is one moment: a healthy handler also waits at times.",
            "一份转储只反映一个瞬间：正常的处理逻辑也会有等待的时候。"
        ),
    }
}

fn elsewhere(threads: &[Sightings]) -> Finding {
    let info =
        |title| Finding::new(Severity::Info, Confidence::Observed, title).at(threads.iter().map(Sightings::line));
    if threads.is_empty() {
        return info(say!("No consumer thread was recognised in the thread dump", "线程转储中没有识别出消费线程")).because(say!(
            "The dump may be of another process, the thread may have died, or it may be in code that does not show it to be a consumer's.",
            "转储可能来自其他进程，消费线程可能已经退出，也可能正在执行看不出与消费有关的代码。"
        ));
    }
    let moment = say!(
        "A dump shows one moment of one process, and says nothing of other instances.",
        "线程转储只反映一个进程的一个瞬间，不能说明其他消费者实例的情况。"
    );
    let earlier = threads.iter().any(Sightings::ever_waits).then(|| {
        say!(
            "An earlier dump found a thread waiting in the application, and it has moved on.",
            "更早的转储中有线程在业务代码中等待，之后已继续运行。"
        )
    });
    let finding = match threads.iter().map(Sightings::last).find(|thread| thread.activity != Activity::Poll) {
        None => info(say!(
            "Every consumer thread found was inside poll(), so the handler was not what held it",
            "识别出的消费线程都在 poll() 中，当时并未卡在业务处理上"
        ))
        .because(say!(
            "A thread in poll() waits for records, for a broker or for a rebalance, or its partitions are paused.",
            "线程在 poll() 中，说明它在等待消息、Broker 响应或重平衡，也可能是分区已被暂停。"
        )),
        Some(thread) => {
            let doing = worded(thread.activity);
            info(say!(
                "A consumer thread was {doing} when it was dumped",
                "抓取线程转储时，有消费线程正在{doing}",
                doing = doing
            ))
            .because(frames(thread))
        }
    };
    finding.because(earlier).because(moment)
}

fn worded(activity: Activity) -> Phrase {
    match activity {
        Activity::Poll | Activity::Client => {
            say!("in the Kafka client or its framework", "执行 Kafka 客户端或框架的代码")
        }
        Activity::Running => say!("running the application's code", "执行业务代码"),
        Activity::Lock => say!("waiting for a lock", "等待锁"),
        Activity::ConnectionPool => say!("waiting for a connection pool", "等待连接池分配连接"),
        Activity::Database => say!("waiting for a database", "等待数据库响应"),
        Activity::Socket => say!("waiting on a socket", "等待网络响应"),
        Activity::Producer => say!("waiting for a Kafka producer", "等待 Kafka 生产者发送"),
        Activity::Sleep => say!("sleeping", "休眠"),
        Activity::Future => say!("waiting for another thread's result", "等待其他线程的结果"),
        Activity::Queue => say!("waiting on a queue", "等待队列"),
        Activity::OtherWait => say!("waiting in the application", "等待业务代码中的调用返回"),
    }
}
