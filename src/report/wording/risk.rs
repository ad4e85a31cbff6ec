//! The data-risk figure, for a group and for a whole case.

use super::figures::figure;
use super::times::likely;
use crate::locale::{Fact, Locale, Phrase, say};
use crate::metrics::Retention;
use crate::report::document::Figure;
use crate::report::triage::Triaged;
use crate::report::{ReportContext, Severity, runbook};
use crate::rules::Finding;

/// Findings that mean that records were or will be missed.
const LOSS_CODES: [&str; 6] =
    ["records-lost", "retention-risk", "offset-skip", "offset-out-of-range", "log-reset", "commit-beyond-end"];

fn is_loss(finding: &Finding) -> bool {
    finding.severity > Severity::Info && LOSS_CODES.contains(&finding.code)
}

fn loss_finding<'a>(cx: &ReportContext<'a>, group: u32) -> Option<&'a Finding> {
    cx.findings_of(group).find(|finding| is_loss(finding))
}

pub fn risk_severity(cx: &ReportContext, group: u32) -> Option<Severity> {
    loss_finding(cx, group).map(|finding| finding.severity)
}

pub fn group_risk(cx: &ReportContext, group: u32) -> Figure {
    let metrics = cx.group(group);
    let retention = metrics.retention.as_deref();
    let checked = retention.map_or(0, |retention| retention.checked);
    let (value, note) = match (retention.and_then(|retention| loss(cx.locale, retention)), loss_finding(cx, group)) {
        (Some(loss), _) => loss,
        (None, Some(finding)) => found_loss(cx.locale, finding),
        (None, None) if checked == 0 => {
            (say!("Not checked", "未检查"), say!("Needs log start offsets", "需要最小位点"))
        }
        (None, None) => {
            (say!("None seen", "未发现"), say!("No commit is below its log start", "消费位点均不低于最小位点"))
        }
    };
    let partial = (1..metrics.lag.single_partitions()).contains(&checked).then(|| {
        say!(
            "Checked on {checked} of {all} partitions",
            "{all}个分区中只检查了{checked}个",
            checked = checked,
            all = metrics.lag.single_partitions()
        )
    });
    let figure =
        figure(cx.locale, say!("Data risk", "丢数据风险"), Some(cx.say(value)), cx.say_all([Some(note), partial]));
    Figure { severity: risk_severity(cx, group), ..figure }
}

pub fn case_risk(cx: &ReportContext, ranked: &[Triaged]) -> Figure {
    let checked = ranked.iter().filter(|triaged| cx.group(triaged.group).is_retention_checked()).count();
    let at_risk: Vec<(u32, Severity)> =
        ranked.iter().filter_map(|triaged| Some((triaged.group, risk_severity(cx, triaged.group)?))).collect();
    let coverage = say!(
        "Log starts are known for {checked} of {all} groups",
        "{all}个消费组中有{checked}个已知最小位点",
        checked = checked,
        all = ranked.len()
    );
    let ungrouped = cx.findings.ranked.iter().find(|finding| finding.groups.is_empty() && is_loss(finding));
    let (value, note) = match (&at_risk[..], checked) {
        ([], _) if let Some(finding) = ungrouped => found_loss(cx.locale, finding),
        ([], 0) => (say!("Not checked", "未检查"), say!("Needs log start offsets", "需要最小位点")),
        ([], _) => (say!("None seen", "未发现"), coverage),
        ([(worst, _), ..], _) => (
            say!("{groups}", "{groups}个消费组", groups = Fact::groups(at_risk.len())),
            say!(
                "Worst is {group}: {risk}",
                "最严重的是{group}：{risk}",
                group = cx.group_name(*worst),
                risk = group_risk(cx, *worst).value
            ),
        ),
    };
    Figure {
        label: cx.word("Data risk", "丢数据风险"),
        value: cx.say(value),
        severity: at_risk.iter().map(|(_, severity)| *severity).chain(ungrouped.map(|it| it.severity)).max(),
        notes: vec![cx.say(note)],
    }
}

fn found_loss(locale: Locale, finding: &Finding) -> (Phrase, Phrase) {
    let value = match (finding.code, finding.severity) {
        ("offset-out-of-range", Severity::Critical) => say!("Records were skipped", "已有消息被跳过"),
        _ => say!("Possible loss", "可能丢数据"),
    };
    (value, say!("{title}", "{title}", title = runbook::title_of(finding.code, locale.lang)))
}

/// The figure and the note for loss that has happened or is coming.
fn loss(locale: Locale, retention: &Retention) -> Option<(Phrase, Phrase)> {
    let lost: i128 = retention.lost.iter().map(|(_, lost)| i128::from(*lost)).sum();
    if lost > 0 {
        return Some((
            say!("{lost} lost", "已丢失{lost}条", lost = lost),
            say!("{readable} offsets can still be read", "仍可读取{readable}条", readable = retention.readable),
        ));
    }
    let value = say!("Loss in {time}", "{time}后开始丢数据", time = Fact::Seconds(retention.loss_seconds?));
    let note = match retention.loss_range {
        _ if retention.is_from_setting => say!("Estimated from the retention setting", "根据保留时间配置估算"),
        Some((low, Some(high))) => likely(locale, low, high),
        Some((low, None)) => say!("As soon as {low}", "最快{low}", low = Fact::Seconds(low)),
        None => say!("The log start is gaining on a commit", "最小位点正在逼近消费位点"),
    };
    Some((value, note))
}
