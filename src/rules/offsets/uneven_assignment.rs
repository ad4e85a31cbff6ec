//! Members hold unequal shares of the partitions.

use crate::metrics::thresholds::{UNEVEN_PARTITIONS, UNEVEN_SHARE};
use crate::metrics::{Cause, MemberLoad, Verdict, median};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("uneven-assignment"),
    needs: &[Need::Offsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    measured(subject).or_else(|| in_last_snapshot(subject))
}

fn measured(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::UnevenAssignment { held, others_hold } = found.cause else { return None };
    let title = say!(
        "Members that hold up to {most} cannot keep up while those with {others} can, and {growth}",
        "分到{most}个分区的消费者实例处理不过来，分到{others}个的实例则正常，{growth}",
        most = Fact::partitions(held),
        others = Fact::partitions(others_hold),
        growth = found.pace()
    );
    Some(
        found.growing(title).by(found.owner()).because(say!(
            "They work as fast as the others, and have more to do.",
            "它们并不比其他实例慢，只是负担更重。"
        )),
    )
}

fn in_last_snapshot(subject: &Subject) -> Option<Finding> {
    // In a cluster, nobody asked about a group that is not behind.
    if subject.metrics.absent_partitions > 0 || (subject.case.is_cluster() && !subject.metrics.harm.is_far_behind()) {
        return None;
    }
    let members = &subject.metrics.members;
    let held = |member: &MemberLoad| member.lag.partitions();
    let (fewest, most) = (members.iter().map(held).min()?, members.iter().map(held).max()?);
    let is_unavoidable = most < fewest + UNEVEN_PARTITIONS;
    if is_unavoidable && most < UNEVEN_SHARE * fewest {
        return None;
    }
    let title = say!(
        "Members hold from {fewest_partitions} to {most} each",
        "各消费者实例分到的分区数从{fewest_partitions}个到{most}个不等",
        fewest_partitions = fewest,
        most = Fact::partitions(most)
    );
    let lag_each = |count: usize| {
        median(
            &mut members
                .iter()
                .filter(|member| held(member) == count)
                .map(|member| member.lag.backlog() as f64 / count as f64)
                .collect::<Vec<f64>>(),
        )
    };
    let settings = subject.case.settings;
    let carries_the_lag = subject.metrics.verdict == Verdict::Unknown
        && lag_each(most)? >= settings.skew_floor.max(settings.skew_ratio * lag_each(fewest)?);
    let busiest = members.iter().max_by_key(|member| (held(member), member.lag.backlog()))?.owner;
    let finding = match carries_the_lag {
        true => Finding::new(Severity::Warning, Confidence::Suspected, title).because(say!(
            "The members with the most partitions also carry the lag.",
            "分区最多的消费者实例，积压也最多。"
        )),
        false if is_unavoidable || subject.case.is_cluster() => return None,
        false => Finding::new(Severity::Info, Confidence::Observed, title).because(say!(
            "The busiest member sets the limit of the whole group.",
            "负担最重的消费者实例决定了整个消费组的上限。"
        )),
    };
    Some(finding.by(busiest).on(subject.rows().filter(|(_, row)| row.owner == busiest).map(|(series, _)| series)))
}
