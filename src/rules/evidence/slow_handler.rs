//! The client says that the application takes records too slowly.

use crate::model::LogEvent;
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};

pub const RULE: Rule = Rule {
    page: page!("slow-handler"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::SlowHandler], describe)),
};

fn describe(log: &LoggedEvents) -> Finding {
    let title = match log.partitions(log.events.iter().copied()) {
        Some(place) => {
            say!("The application takes records too slowly on {place}", "应用处理{place}的消息过慢", place = place)
        }
        None => say!("The application takes records too slowly", "应用处理消息过慢"),
    };
    log.finding(title).because(say!(
        "The client stopped fetching until the handler caught up. The member stays in the group meanwhile.",
        "客户端暂停了拉取，等待处理逻辑跟上；期间该消费者实例仍在消费组中。"
    ))
}
