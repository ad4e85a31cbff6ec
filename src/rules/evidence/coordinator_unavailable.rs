//! The client cannot reach its group's coordinator.

use crate::metrics::thresholds::COORDINATOR_MOVES;
use crate::model::LogEvent;
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};

pub const RULE: Rule = Rule {
    page: page!("coordinator-unavailable"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::CoordinatorUnavailable], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    let finding =
        log.finding(say!("The client lost the group's coordinator", "客户端与消费组协调器失去联系")).because(say!(
            "Until it finds the coordinator again it cannot commit, though it may go on reading.",
            "重新找到协调器之前无法提交位点，但仍可能继续消费。"
        ));
    let same_client = log.events.iter().filter(|item| item.owner == log.events[0].owner).count();
    match same_client <= COORDINATOR_MOVES {
        true => Finding { severity: Severity::Info, ..finding }
            .because(say!("Once or twice is usual when a broker restarts.", "Broker 重启时出现一两次属于正常现象。")),
        false => finding,
    }
}
