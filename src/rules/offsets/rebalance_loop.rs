//! Membership keeps changing and progress suffers.

use crate::metrics::{StallGrade, Verdict};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("rebalance-loop"),
    needs: &[Need::SecondSnapshot, Need::Owners],
    replaces: &[
        "rebalancing",
        "no-members",
        "stalled-group",
        "stalled-member",
        "stuck-partition",
        "slow-member",
        "uneven-assignment",
        "consumer-slowdown",
        "too-few-members",
        "partition-limit",
        "falling-behind",
        "standing-backlog",
        "partition-skew",
        "unowned-topic",
        "self-assigned",
    ],
    check: Check::Group(check),
};

/// The loop goes on if a change came this recently, or within three of its own usual gaps.
const RECENT_SECONDS: f64 = 120.0;

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend().filter(|_| (Verdict::Holding..Verdict::Stopped).contains(&subject.metrics.verdict))?;
    let stall = trend.tracks.iter().filter_map(|track| track.stall).min_by_key(|stall| stall.since);
    let onset = stall
        .map(|stall| stall.since)
        .into_iter()
        .chain(trend.episodes.last().map(|episode| episode.onset))
        .min()
        .unwrap_or(0);
    let changes = &trend.reassignments[trend.reassignments.partition_point(|frame| *frame < onset)..];
    let [first, .., last] = *changes else { return None };
    let usual_gap = (trend.seconds_after(first) - trend.seconds_after(last)) / (changes.len() - 1) as f64;
    if trend.seconds_after(last) > RECENT_SECONDS.max(3.0 * usual_gap)
        || !trend.units.iter().any(|unit| unit.is_behind || stall.is_some())
    {
        return None;
    }
    // A rolling restart replaces each member once, in two steps.
    let members =
        subject.metrics.member_count.filter(|count| *count > 0).map_or(trend.member_ids, |count| count as usize);
    let outlasts_a_restart =
        changes.len() >= 4 && (changes.len() > 2 * members + 1 || trend.member_ids > 2 * members + 1);
    let is_frozen = trend.tracks.iter().all(|track| track.stall.is_some() || track.traffic == 0.0);
    let (severity, confidence) = match stall.map(|stall| stall.grade) {
        Some(StallGrade::Firm) if changes.len() >= 4 && is_frozen => (Severity::Critical, Confidence::Observed),
        Some(StallGrade::Likely | StallGrade::Firm) if changes.len() >= 4 && is_frozen => {
            (Severity::Warning, Confidence::Estimated)
        }
        _ if outlasts_a_restart => (Severity::Warning, Confidence::Estimated),
        Some(_) if is_frozen && (changes.len() >= 3 || trend.frames.len() - onset <= 6) => {
            (Severity::Warning, Confidence::Suspected)
        }
        _ => return None,
    };
    let title = say!(
        "Partitions changed hands at least {times} in {span}, and progress suffers",
        "{span}内分区至少被重新分配了{times}次，消费进度受到影响",
        times = Fact::times(changes.len()),
        span = wording::span(trend, first.max(1) - 1)
    );
    let ids = say!("The capture shows {ids} member ids.", "采集期间共出现{ids}个成员 ID。", ids = trend.member_ids);
    let frozen = stall.filter(|_| is_frozen).map(|stall| {
        say!(
            "Nothing has been committed for {span}, as when each batch outlasts max.poll.interval.ms and is then retried.",
            "已有{span}没有任何提交，常见于每批消息的处理时间都超过 max.poll.interval.ms 并被反复重试。",
            span = wording::span(trend, stall.since)
        )
    });
    let harm = subject.metrics.lag.backlog() as f64;
    let lines = subject.rows().map(|(_, row)| row.line);
    Some(
        Finding { harm, ..Finding::new(severity, confidence, title) }
            .at(lines)
            .because(frozen)
            .because((trend.member_ids > 1).then_some(ids)),
    )
}
