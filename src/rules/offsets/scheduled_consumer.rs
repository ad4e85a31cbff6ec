//! Members come, read everything and leave, again and again.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("scheduled-consumer"),
    needs: &[Need::SecondSnapshot, Need::Times],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend()?;
    let schedule = trend.schedule?;
    let lines = subject.first_lines();
    if trend.is_lag_only {
        let title = say!(
            "Lag builds up and is cleared about every {period}",
            "积压约每{period}累积并清空一次",
            period = Fact::Seconds(schedule.period)
        );
        let reading = say!(
            "A scheduled job looks like this, and so do rare commits. Lag alone cannot tell them apart.",
            "定时任务和间隔很长的提交都会这样，仅凭积压量无法区分。"
        );
        return Some(Finding::new(Severity::Info, Confidence::Suspected, title).at(lines).because(reading));
    }
    let title = say!(
        "Members come about every {period}, read everything and leave",
        "消费者实例约每{period}上线一次，消费完全部消息后退出",
        period = Fact::Seconds(schedule.period)
    );
    let reading = say!(
        "The capture shows {runs}, the last from {last_run}. Lag builds up between runs by design.",
        "采集期间共运行{runs}次，最近一次始于{last_run}。两次运行之间出现积压属于正常现象。",
        runs = Fact::Counted(schedule.runs, "run", "runs"),
        last_run = wording::frame(trend, schedule.last_run)
    );
    Some(Finding::new(Severity::Info, Confidence::Estimated, title).at(lines).because(reading))
}
