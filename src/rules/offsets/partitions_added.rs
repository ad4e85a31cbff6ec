//! New partitions appeared during the capture.

use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("partitions-added"), needs: &[Need::SecondSnapshot], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend()?;
    let first = trend.added.iter().map(|(_, frame)| *frame).min()?;
    let series: Vec<usize> = trend.added.iter().map(|(series, _)| *series).collect();
    let title = say!(
        "{partitions} first appeared {step}",
        "{partitions}首次出现于{step}",
        partitions = subject.case.partitions(&series),
        step = wording::step(trend, first)
    );
    let reading = say!(
        "Keys are routed differently from then on, and an existing backlog stays where it is.",
        "此后 Key 的路由会改变，已有的积压仍留在原分区。"
    );
    Some(Finding::new(Severity::Info, Confidence::Observed, title).on(series).because(reading))
}
