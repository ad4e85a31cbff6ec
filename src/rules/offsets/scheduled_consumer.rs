//! Members come, read everything and leave, again and again.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("scheduled-consumer"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend()?;
    let schedule = trend.schedule?;
    let title = say!(
        "Members come about every {period}, read everything and leave",
        "成员约每{period}上线一次，消费完全部消息后退出",
        period = Fact::Seconds(schedule.period)
    );
    let reading = say!(
        "The capture shows {runs}, the last from {last_run}. Lag builds up between runs by design.",
        "采集期间共运行{runs}次，最近一次始于{last_run}。两次运行之间出现积压属于正常现象。",
        runs = Fact::Counted(schedule.runs, "run", "runs"),
        last_run = wording::frame(trend, schedule.last_run)
    );
    Some(
        Finding::new(Severity::Info, Confidence::Estimated, title)
            .at(subject.rows().take(3).map(|(_, row)| row.line))
            .because(reading),
    )
}
