//! A Connect worker dropped out of its cluster.

use crate::model::LogEvent;
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};

pub const RULE: Rule = Rule {
    page: page!("worker-timeout"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::WorkerTimeout], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    log.finding(say!("A Connect worker timed out and left its cluster", "Connect Worker 超时并退出了集群")).because(
        say!(
            "This is the worker's own timeout, rebalance.timeout.ms. No consumer setting affects it.",
            "这是 Worker 自身的超时（rebalance.timeout.ms），与消费者的配置无关。"
        ),
    )
}
