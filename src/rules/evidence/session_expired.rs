//! A member lost its place in the group for another reason than a slow poll.

use crate::locale::Phrase;
use crate::model::LogEvent::{Evicted, InstanceFenced, PollTimeout, RevokeTimeout, SessionExpired};
use crate::model::{Evidence, Seen, Speaker};
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};

pub const RULE: Rule =
    Rule { page: page!("session-expired"), needs: &[Need::ClientLog], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let each = |event, describe| logged::findings(case, &[event], describe);
    let mut unexplained = each(Evicted, evicted);
    // The client also learns of each eviction whose reason another line gives.
    let is_explained = |finding: &Finding| {
        let beside = finding.groups.first().map_or(case.ungrouped_evidence(), |group| case.subject(*group).evidence());
        let reasons = [PollTimeout, SessionExpired, InstanceFenced, RevokeTimeout];
        beside.iter().any(|item| reasons.iter().any(|reason| item.is_event(*reason)))
    };
    unexplained.retain(|finding| !is_explained(finding));
    [each(SessionExpired, expired), each(InstanceFenced, fenced), each(RevokeTimeout, held_on), unexplained].concat()
}

fn expired(log: &LoggedEvents) -> Finding {
    let title = say!("A member was evicted for missing heartbeats", "消费者实例因心跳超时被移出消费组");
    if log.beside.iter().any(is_kafkajs) {
        return log.finding(title).because(slow_handler());
    }
    log.finding(title).because(say!(
        "Heartbeats do not wait for processing, so this points to a process that died or paused, or to the network. It is not a poll timeout.",
        "心跳不受消息处理的影响，因此原因多半是进程退出或停顿，或者网络故障，而不是 poll 超时。"
    ))
}

fn fenced(log: &LoggedEvents) -> Finding {
    log.finding(say!("A member was evicted by another with the same id", "消费者实例被另一个 ID 相同的实例顶替")).because(say!(
        "Two instances use one group.instance.id. Give each its own, and stop the old instance before its successor starts.",
        "两个实例使用了同一个 group.instance.id。请为每个实例设置不同的值，并在新实例启动前停止旧实例。"
    ))
}

fn held_on(log: &LoggedEvents) -> Finding {
    let title =
        say!("A member was evicted for not giving up its partitions in time", "消费者实例因未及时交出分区被移出消费组");
    log.finding(title).because(say!(
        "It was busy or hung while the group rebalanced.",
        "重平衡期间，该消费者实例一直忙于处理或已卡住。"
    ))
}

fn evicted(log: &LoggedEvents) -> Finding {
    let finding = log.finding(say!("A member was evicted from the group", "消费者实例被移出消费组"));
    if log.beside.iter().any(is_kafkajs) {
        return finding.because(slow_handler());
    }
    finding.because(say!(
        "The client does not know why. Missed heartbeats are the usual reason, and the broker's log has the real one.",
        "客户端并不知道原因。最常见的是心跳超时，确切原因见 Broker 日志。"
    ))
}

fn slow_handler() -> Phrase {
    say!(
        "KafkaJS sends no heartbeat while a handler runs, so a handler that outlasts sessionTimeout is the usual reason. A paused process looks the same.",
        "KafkaJS 在处理函数运行期间不发送心跳，因此最常见的原因是处理时间超过了 sessionTimeout；进程停顿也会有同样的表现。"
    )
}

fn is_kafkajs(item: &Evidence) -> bool {
    matches!(item.seen, Seen::Logged { speaker: Some(Speaker::KafkaJs), .. })
}
