//! A backlog returns at the same time of day or at a fixed period.

use crate::metrics::thresholds::DAY;
use crate::metrics::{Cause, Incident};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("recurring-backlog"),
    needs: &[Need::SecondSnapshot, Need::Times],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend()?;
    let recurrence = trend.recurrence.as_ref()?;
    let incidents = || recurrence.incidents.iter().map(|index| &trend.incidents[*index]);
    let (times, typical) = (Fact::times(recurrence.incidents.len()), &trend.incidents[recurrence.typical]);
    let title = match trend.frames[typical.start].time.filter(|_| recurrence.period == DAY) {
        Some(time) => say!(
            "A backlog forms daily from about {starts} ({seen} in the capture)",
            "每天约从{starts}起出现积压（采集期间共{seen}次）",
            starts = time.time_of_day(),
            seen = times
        ),
        None => say!(
            "A backlog forms about every {period} ({seen} in the capture)",
            "约每{period}出现一次积压（采集期间共{seen}次）",
            period = Fact::Seconds(recurrence.period),
            seen = times
        ),
    };
    let most = |figure: fn(&Incident) -> Option<f64>| incidents().filter_map(figure).reduce(f64::max);
    let peak = most(|incident| Some(incident.peak_lag))?;
    let size = match most(|incident| incident.longest_wait) {
        Some(wait) => say!(
            "Lag has reached {peak}, and offsets have waited up to {longest_wait}.",
            "积压最高约{peak}条消息，消息最长等待了{longest_wait}。",
            peak = Fact::about(peak),
            longest_wait = Fact::Seconds(wait)
        ),
        None => say!("Lag has reached {peak}.", "积压最高约{peak}条消息。", peak = Fact::about(peak)),
    };
    let reading = match typical.main_cause().cause {
        _ if trend.is_lag_only => say!(
            "Lag alone cannot tell a burst of traffic from consumers that pause.",
            "仅凭积压量无法区分是突发流量还是消费暂停。"
        ),
        cause if cause.standstill().is_some() => say!(
            "Commits stop each time, so look for a job, a backup or a restart on that schedule.",
            "每次积压时位点都停止提交，请排查是否有同一时间运行的定时任务、备份或重启。"
        ),
        Cause::Slowdown { .. } | Cause::SlowMember { .. } => say!(
            "Consumption slows each time, so look for other work that runs on that schedule.",
            "每次都是消费变慢，请排查同一时间运行的其他任务。"
        ),
        _ => say!(
            "Commits go on each time, but more slowly than producers write.",
            "每次积压时位点仍在提交，只是消费速率低于生产速率。"
        ),
    };
    let ceased = say!("It has not come back lately.", "最近没有再出现。");
    let severity = if recurrence.has_ceased { Severity::Info } else { Severity::Warning };
    let finding = Finding::new(severity, Confidence::Estimated, title).at(subject.first_lines());
    Some(
        Finding { harm: peak, ..finding }
            .because(size)
            .because(reading)
            .because(recurrence.has_ceased.then_some(ceased)),
    )
}
