//! The tool or the consumer was refused access.

use crate::model::{Failure, LogEvent};
use crate::rules::prelude::*;
use crate::rules::shared::{logged, refusals};

pub const RULE: Rule = Rule { page: page!("access-denied"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let title = |failure| (failure == Failure::Denied).then(|| say!("Kafka refused access", "Kafka 拒绝了访问"));
    let of_consumer = |log: &logged::LoggedEvents| {
        log.finding(say!("Kafka refused the consumer access", "Kafka 拒绝了消费者的访问")).because(say!(
            "It cannot read until its account has its rights on the group and the topics.",
            "在其账号获得消费组和主题的权限之前，它无法消费。"
        ))
    };
    [refusals::findings(case, title), logged::findings(case, &[LogEvent::Denied], of_consumer)].concat()
}
