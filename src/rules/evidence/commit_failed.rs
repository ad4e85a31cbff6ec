//! The client could not commit, so records that it has processed will be delivered again.

use crate::locale::say;
use crate::model::{Evidence, LogEvent};
use crate::rules::runbook::page;
use crate::rules::shared::logged::{self, LoggedEvents};
use crate::rules::{Check, Confidence, Finding, Need, Rule};

pub const RULE: Rule = Rule {
    page: page!("commit-failed"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::CommitFailed], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    let title = log.counted(say!("The client failed to commit", "客户端提交位点失败"));
    let order = |item: &Evidence| (item.time, item.line);
    let last = log.events.last().map(|item| order(item));
    let follows_timeout =
        log.beside.iter().any(|item| item.is_event(LogEvent::PollTimeout) && Some(order(item)) < last);
    Finding::new(log.severity(), Confidence::Observed, title)
        .because(say!(
            "Unless a later commit succeeded, the records since the last good one are delivered again, and count as lag although they were processed.",
            "除非之后有提交成功，否则上次成功提交之后的消息会被重复投递；它们虽已处理，仍计入积压量。"
        ))
        .because(log.when())
        .because(follows_timeout.then(|| {
            say!(
                "A poll timeout came before it, so the member had probably left the group already. Fix that first.",
                "在此之前发生过 poll 超时，该消费者实例当时很可能已退出消费组。请先解决超时问题。"
            )
        }))
}
