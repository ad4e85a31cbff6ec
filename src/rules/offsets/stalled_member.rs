//! All of one member's commits stand still.

use crate::locale::Phrase;
use crate::model::{Evidence, LogEvent, Seen, Speaker};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("stalled-member"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &["partition-skew", "slow-member"],
    check: Check::GroupOrLog(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let closed = closed_for_good(subject);
    let Some(found) = OngoingCause::of(subject, RULE.page.name) else { return seen_in_log(subject, closed?) };
    let title = say!(
        "No commit for {stalled} from {members}, on {partitions}",
        "{members}已有{stalled}没有提交，涉及{partitions}",
        stalled = found.span(),
        members = Fact::list(found.attribution.owners.iter().map(|owner| subject.case.member(*owner))),
        partitions = subject.case.partitions(found.series())
    );
    let contrast = say!(
        "Other members go on committing, which points to the instance and not to the data.",
        "其他消费者实例仍在正常提交，问题更可能出在该实例而不是数据上。"
    );
    let client = |owner| subject.case.timeline.owners.get(owner).client;
    let closed = closed.filter(|item| client(item.owner) == client(found.owner()));
    Some(found.standing(title)?.by(found.owner()).because(closed.map_or(contrast, kept_partitions)))
}

/// Only for a group without offsets, since those would show whether its partitions wait.
fn seen_in_log(subject: &Subject, closed: &Evidence) -> Option<Finding> {
    let title = say!(
        "The static member {client} shut down, and the log does not show it back",
        "静态实例{client}已关闭，日志中没有它重新加入的记录",
        client = subject.case.member(closed.owner)
    );
    let finding = Finding::new(Severity::Warning, Confidence::Suspected, title).because(kept_partitions(closed));
    (!subject.has_rows()).then(|| finding.at([closed.line]))
}

fn kept_partitions(closed: &Evidence) -> Phrase {
    let when = closed.time.map_or(say!("", ""), |time| say!(" at {logged}", "于{logged}", logged = time));
    say!(
        "The log has it closing{when}. With group.instance.id it keeps its partitions, unread, until it returns or session.timeout.ms has passed.",
        "日志显示它{when}关闭。由于设置了 group.instance.id，在它恢复或 session.timeout.ms 到期之前，其分区不会被重新分配，也无人消费。",
        when = when
    )
}

/// The last static member to close, if nothing handed its partitions on while others stayed.
fn closed_for_good<'a>(subject: &Subject<'a>) -> Option<&'a Evidence> {
    let events = |event| subject.evidence().iter().filter(move |item| item.is_event(event));
    let closed = events(LogEvent::StaticMemberClosed).max_by_key(|item| (item.time, item.line))?;
    let client = |item: &Evidence| subject.case.timeline.owners.get(item.owner).client;
    let hands_on = |item: &Evidence| {
        let is_brokers = matches!(item.seen, Seen::Logged { speaker: Some(Speaker::Broker), .. });
        (item.time, item.line) > (closed.time, closed.line) && (is_brokers || client(item) == client(closed))
    };
    let gone: foldhash::HashSet<_> = events(LogEvent::StaticMemberClosed).map(client).collect();
    let others_stay = subject.evidence().iter().any(|item| !client(item).is_none() && !gone.contains(&client(item)));
    // One that polls late leaves in the same words, and is still running.
    let is_late = events(LogEvent::PollTimeout).any(|item| client(item) == client(closed));
    (others_stay && !is_late && !events(LogEvent::Rebalance).any(hands_on)).then_some(closed)
}
