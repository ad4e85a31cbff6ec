//! Logged events as the charts and the table of incidents name them.

use indexmap::IndexMap;

use super::ReportContext;
use super::document::chart::Colour;
use super::incidents::GroupIncident;
use crate::locale::{Phrase, grouped, say};
use crate::model::{LogEvent, Seen};

/// A cause is logged a little before the first sample that shows its effect.
const LEAD_SECONDS: f64 = 60.0;

/// `None` for what says nothing of the group's lag.
pub fn label(event: LogEvent) -> Option<(Colour, Phrase)> {
    Some(match event {
        LogEvent::PollTimeout => (Colour::Flagged, say!("Poll timeout", "poll 超时")),
        LogEvent::CommitFailed => (Colour::Flagged, say!("Failed commit", "提交失败")),
        LogEvent::OutOfRange => (Colour::Break, say!("Offset out of range", "位点越界")),
        LogEvent::Rebalance => (Colour::Event, say!("Rebalance", "重平衡")),
        LogEvent::SessionExpired => (Colour::Flagged, say!("Missed heartbeats", "心跳超时")),
        LogEvent::Evicted | LogEvent::InstanceFenced | LogEvent::RevokeTimeout => {
            (Colour::Flagged, say!("Member evicted", "消费者实例被移出"))
        }
        LogEvent::PoisonRecord => (Colour::Flagged, say!("Bad record", "异常消息")),
        LogEvent::RecordSkipped => (Colour::Break, say!("Record skipped", "消息被跳过")),
        LogEvent::SlowHandler => (Colour::Flagged, say!("Slow handler", "处理过慢")),
        LogEvent::CoordinatorUnavailable => (Colour::Flagged, say!("Coordinator lost", "协调器不可用")),
        LogEvent::TaskFailed => (Colour::Flagged, say!("Task failed", "任务失败")),
        LogEvent::StaticMemberClosed => (Colour::Event, say!("Static member shut down", "静态实例关闭")),
        LogEvent::Denied => (Colour::Flagged, say!("Access refused", "访问被拒绝")),
        LogEvent::PositionReset | LogEvent::WorkerTimeout | LogEvent::TransactionTimeout => return None,
    })
}

/// Each kind of event with its count, in the order in which they first came.
pub fn event_counts(cx: &ReportContext, it: &GroupIncident) -> Vec<(LogEvent, usize)> {
    let clock = |frame| cx.clock_of(it.frame(frame));
    let Some((from, until)) = clock(it.incident.start).zip(clock(it.last_frame())) else { return Vec::new() };
    let period = from.plus(-LEAD_SECONDS)..=until;
    let mut counts = IndexMap::new();
    for item in cx.case().subject(it.group).evidence() {
        if let Seen::Logged { event, .. } = item.seen
            && item.time.is_some_and(|time| period.contains(&time))
            && label(event).is_some()
        {
            *counts.entry(event).or_default() += 1;
        }
    }
    counts.into_iter().collect()
}

pub fn events_during(cx: &ReportContext, it: &GroupIncident) -> String {
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    for ((_, label), count) in event_counts(cx, it).into_iter().filter_map(|(event, n)| Some((label(event)?, n))) {
        *counts.entry(cx.say(label)).or_default() += count;
    }
    let told = counts.into_iter().map(|(label, count)| format!("{label} × {}", grouped(count as i128)));
    told.collect::<Vec<_>>().join(cx.locale.lang.pick("; ", "；"))
}
