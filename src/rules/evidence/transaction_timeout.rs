//! The broker rolled back a transaction that stayed open.

use crate::model::LogEvent;
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};

pub const RULE: Rule = Rule {
    page: page!("transaction-timeout"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::TransactionTimeout], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    log.finding(say!("A producer's transaction stayed open until it timed out", "生产者的事务一直未结束，直到超时"))
        .because(say!(
            "While it was open, read_committed consumers could not pass it on the partitions that it had written to.",
            "事务未结束期间，read_committed 消费者在它写入过的分区上无法继续前进。"
        ))
}
