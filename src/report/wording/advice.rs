//! Fits a runbook page's advice to what the input shows.

use crate::model::{Evidence, LogEvent, Reason, Seen, Speaker};
use crate::report::{ReportContext, Severity, runbook};
use crate::rules::Finding;

pub fn advice_for_customer(cx: &ReportContext, finding: &Finding) -> runbook::Advice {
    advice_without(cx, finding, &["engineer"])
}

pub fn advice(cx: &ReportContext, finding: &Finding) -> runbook::Advice {
    advice_without(cx, finding, &[])
}

/// The runbook's advice, without the steps that rest on `unmet` premises or that the input has refuted.
fn advice_without(cx: &ReportContext, finding: &Finding, unmet: &[&str]) -> runbook::Advice {
    let is_full = |group: &u32| cx.group(*group).can_use_no_more_members();
    let beside = finding.groups.first().map(|group| cx.case().subject(*group).evidence());
    let beside = beside.unwrap_or(&cx.timeline.evidence);
    let has = |wanted| beside.iter().any(|item| item.is_event(wanted));
    let logged = || {
        beside.iter().filter_map(|item| match item.seen {
            Seen::Logged { speaker, reason, .. } => Some((speaker, reason)),
            _ => None,
        })
    };
    let clients = || logged().filter_map(|(speaker, _)| speaker).filter(|speaker| *speaker != Speaker::Broker);
    let has_other_reason = |wanted: &[Reason]| {
        let mut reasons = logged().filter_map(|(_, reason)| reason).filter(|it| *it != Reason::Joined).peekable();
        reasons.peek().is_some() && reasons.all(|reason| !wanted.contains(&reason))
    };
    let evidence = &cx.timeline.evidence;
    let is_its_transaction =
        |item: &Evidence| matches!(item.seen, Seen::OpenTransaction { .. }) && finding.lines.contains(&item.line);
    let has_transaction = evidence.iter().any(is_its_transaction);
    let has_idle_producers = evidence.iter().any(|item| item.seen == Seen::IdleProducer && item.topic == finding.topic);
    let premises = [
        ("polls-batches", clients().any(Speaker::has_no_poll_batch)),
        ("polls-late", has_other_reason(&[Reason::PollTimeout])),
        (
            "members-die",
            has_other_reason(&[Reason::SessionExpired, Reason::SyncTimeout])
                && !has_other_reason(&[Reason::PollTimeout]),
        ),
        ("no-poll-timeout", has(LogEvent::PollTimeout)),
        ("tool-refused", has(LogEvent::Denied)),
        ("member-runs", has(LogEvent::StaticMemberClosed)),
        ("member-closed", !has(LogEvent::StaticMemberClosed)),
        ("kafkajs", clients().all(|speaker| speaker != Speaker::KafkaJs)),
        ("reason-unknown", logged().any(|(_, reason)| reason.is_some())),
        ("transaction", has_idle_producers && !has_transaction),
        ("no-open-transaction", has_transaction),
        ("needs-action", finding.severity == Severity::Info),
        ("more-members-help", finding.groups.iter().any(is_full)),
        ("no-thread-dump", cx.findings.has_thread_dump()),
    ];
    let refuted: Vec<&str> = premises
        .into_iter()
        .filter_map(|(name, is_refuted)| is_refuted.then_some(name))
        .chain(unmet.iter().copied())
        .collect();
    let mut advice = runbook::advice(finding.code, cx.locale.lang, &refuted);
    // How a framework is run comes before what holds for any consumer.
    let kind = if let [only] = finding.groups[..] { cx.group(only).kind } else { None };
    // A connector's status is not asked for by the finding that rests on it.
    let kind = kind.filter(|_| finding.code != "connector-stopped");
    let first = kind.and_then(|kind| kind.advice).filter(|_| !finding.series.is_empty() || finding.harm > 0.0);
    advice.steps.splice(0..0, first.map(|step| cx.say(step()).into()));
    advice
}
