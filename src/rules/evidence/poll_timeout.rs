//! A member took too long between polls and left its group.

use crate::locale::{Fact, Phrase, say};
use crate::model::LogEvent;
use crate::rules::runbook::page;
use crate::rules::shared::logged::{self, LoggedEvents};
use crate::rules::{Check, Confidence, Finding, Need, Rule};

pub const RULE: Rule = Rule {
    page: page!("poll-timeout"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::PollTimeout], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    let title = log.counted(say!(
        "A member left the group because it did not poll in time",
        "消费者实例因未按时调用 poll() 而退出消费组"
    ));
    Finding::new(log.severity(), Confidence::Observed, title)
        .because(say!(
            "The log says that max.poll.interval.ms passed between two polls, so its partitions were reassigned.",
            "日志显示两次 poll() 的间隔超过了 max.poll.interval.ms，其分区因此被重新分配。"
        ))
        .because(log.who())
        .because(log.when())
        .because(budget(log))
}

fn budget(log: &LoggedEvents) -> Option<Phrase> {
    let number = |key| log.setting(key)?.parse::<i64>().ok().filter(|number| *number > 0);
    let (records, interval) = (number("max.poll.records")?, number("max.poll.interval.ms")?);
    Some(say!(
        "A batch of up to {batch_records} records must finish within {poll_interval}, which is {allowed_per_record} ms for each record.",
        "每批最多{batch_records}条消息，必须在{poll_interval}内处理完，即每条{allowed_per_record}毫秒。",
        batch_records = records,
        poll_interval = Fact::Seconds(interval as f64 / 1e3),
        allowed_per_record = Fact::Milliseconds(interval as f64 / records as f64)
    ))
}
