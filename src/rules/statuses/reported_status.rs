//! Burrow's own verdict. It rests on a window of commits that the input does not hold.

use crate::locale::Phrase;
use crate::metrics::Verdict;
use crate::model::{Evidence, MonitorStatus, Seen};
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("reported-status"), needs: &[], replaces: &["large-backlog"], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    // Each answer starts with the verdict on the whole group, and only the last answer counts.
    let evidence = subject.evidence();
    let opens = |item: &Evidence| matches!(item.seen, Seen::Reported { .. }) && item.partition.is_none();
    let answer = &evidence[evidence.iter().rposition(opens)?..];
    let judged = |status| answer.iter().filter(move |item| item.seen == Seen::Reported { status });
    let rows = |status| -> Vec<usize> {
        let named: foldhash::HashSet<_> = judged(status).map(|item| (item.topic, item.partition)).collect();
        let rows = subject.rows().filter(|(_, row)| named.contains(&(row.topic, Some(row.partition))));
        rows.map(|(series, _)| series).collect()
    };
    use MonitorStatus::{Rewind, Stall, Stop, Warn};
    let mut found =
        [Stop, Stall, Rewind, Warn, MonitorStatus::Err].into_iter().filter(|it| judged(*it).next().is_some());
    let gravest = found.next()?;
    let claim = |status| match &rows(status)[..] {
        [] => say!("Burrow reports that {claim}", "Burrow 报告{claim}", claim = worded(status)),
        rows => say!(
            "Burrow reports that {claim} on {partitions}",
            "Burrow 报告{partitions}{claim}",
            claim = worded(status),
            partitions = subject.case.partitions(rows)
        ),
    };
    let is_refuted = subject.trend().is_some() && subject.metrics.verdict == Verdict::KeepingUp;
    let severity = if is_refuted { Severity::Info } else { Severity::Warning };
    let mut finding = Finding::new(severity, Confidence::Observed, claim(gravest)).because(say!(
        "That is Burrow's own verdict, from the last commits that it saw. It does not say why.",
        "这是 Burrow 根据它最近看到的几次提交得出的判断，并不说明原因。"
    ));
    for status in found.filter(|status| *status != MonitorStatus::Err && !rows(*status).is_empty()) {
        finding = finding.because(say!("{claim}.", "{claim}。", claim = claim(status)));
    }
    let doubt = say!("The offsets show the group keeping up.", "从位点看，消费组消费正常。");
    Some(finding.because(is_refuted.then_some(doubt)).on(rows(gravest)).at([answer[0].line]))
}

fn worded(status: MonitorStatus) -> Phrase {
    match status {
        MonitorStatus::Stop => say!("commits have stopped (STOP)", "已停止提交位点（STOP）"),
        MonitorStatus::Stall => say!("the same offset keeps being committed (STALL)", "反复提交同一位点（STALL）"),
        MonitorStatus::Rewind => say!("commits went back (REWIND)", "位点发生回退（REWIND）"),
        MonitorStatus::Warn => say!("lag keeps rising (WARN)", "积压持续增长（WARN）"),
        MonitorStatus::Err | MonitorStatus::Ok => say!("the group is in trouble (ERR)", "消费组状态异常（ERR）"),
    }
}
