//! Logged events as the charts and the table of incidents name them.

use super::Reporter;
use super::charts::Ink;
use super::incidents::GroupIncident;
use crate::locale::{Phrase, grouped, say};
use crate::model::{LogEvent, Seen};

/// A cause is logged a little before the first sample that shows its effect.
const LEAD_SECONDS: f64 = 60.0;

/// `None` for what says nothing of the group's lag.
pub(super) fn label(event: LogEvent) -> Option<(Ink, Phrase)> {
    Some(match event {
        LogEvent::PollTimeout => (Ink::Flagged, say!("Poll timeout", "拉取超时")),
        LogEvent::CommitFailed => (Ink::Flagged, say!("Failed commit", "提交失败")),
        LogEvent::OutOfRange => (Ink::Break, say!("Offset out of range", "位点越界")),
        LogEvent::Rebalance => (Ink::Event, say!("Rebalance", "重平衡")),
        LogEvent::SessionExpired => (Ink::Flagged, say!("Missed heartbeats", "心跳超时")),
        LogEvent::Evicted | LogEvent::InstanceFenced | LogEvent::RevokeTimeout => {
            (Ink::Flagged, say!("Member evicted", "成员被移出"))
        }
        LogEvent::PoisonRecord => (Ink::Flagged, say!("Bad record", "异常消息")),
        LogEvent::RecordSkipped => (Ink::Break, say!("Record skipped", "消息被跳过")),
        LogEvent::SlowHandler => (Ink::Flagged, say!("Slow handler", "处理过慢")),
        LogEvent::CoordinatorUnavailable => (Ink::Flagged, say!("Coordinator lost", "协调器不可用")),
        LogEvent::TaskFailed => (Ink::Flagged, say!("Task failed", "任务失败")),
        LogEvent::PositionReset | LogEvent::WorkerTimeout | LogEvent::TransactionTimeout => return None,
    })
}

impl Reporter<'_> {
    /// Each kind of event with its count, in the order in which they first came.
    pub(super) fn events_during(&self, it: &GroupIncident) -> Option<String> {
        let from = self.clock_of(it.frame(it.incident.start))?.plus(-LEAD_SECONDS);
        let until = self.clock_of(it.frame(it.last_frame()))?;
        let mut counts: Vec<(Phrase, i128)> = Vec::new();
        for item in self.scene().subject(it.group).evidence() {
            let Seen::Logged { event, .. } = item.seen else { continue };
            let is_during = item.time.is_some_and(|time| (from..=until).contains(&time));
            let Some((_, label)) = label(event).filter(|_| is_during) else { continue };
            match counts.iter_mut().find(|(known, _)| *known == label) {
                Some((_, count)) => *count += 1,
                None => counts.push((label, 1)),
            }
        }
        let told = counts.into_iter().map(|(label, count)| format!("{} × {}", self.say(label), grouped(count)));
        Some(told.collect::<Vec<_>>().join(self.voice.lang.pick("; ", "；")))
    }
}
