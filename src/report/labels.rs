//! The short labels that every output shares.

use super::{ReportContext, Severity};
use crate::locale::{Fact, Lang, Locale, grouped, say};
use crate::metrics::{Drain, Presence, Verdict};
use crate::rules::Confidence;

pub fn verdict(verdict: Verdict, lang: Lang) -> &'static str {
    match verdict {
        Verdict::KeepingUp => lang.pick("Keeping up", "消费正常"),
        Verdict::Draining => lang.pick("Draining", "正在追赶"),
        Verdict::Holding => lang.pick("Holding", "积压持平"),
        Verdict::Unknown => lang.pick("Unknown", "未知"),
        Verdict::Growing => lang.pick("Growing", "持续增长"),
        Verdict::Stalled => lang.pick("Stalled", "消费卡住"),
        Verdict::Stopped => lang.pick("Stopped", "消费已停止"),
    }
}

pub fn severity(severity: Severity, lang: Lang) -> &'static str {
    match severity {
        Severity::Info => lang.pick("Info", "提示"),
        Severity::Warning => lang.pick("Warning", "警告"),
        Severity::Critical => lang.pick("Critical", "严重"),
    }
}

pub fn confidence(confidence: Confidence, lang: Lang) -> &'static str {
    match confidence {
        Confidence::Suspected => lang.pick("Suspected", "疑似"),
        Confidence::Estimated => lang.pick("Estimated", "估算"),
        Confidence::Observed => lang.pick("Observed", "已观测到"),
    }
}

/// `None` when it is unknown.
pub fn drain(locale: Locale, drain: Drain) -> Option<String> {
    Some(match drain {
        Drain::CaughtUp => locale.word("Caught up", "已追平"),
        Drain::In { seconds, .. } => locale.duration(seconds),
        Drain::InGaps(gaps) => locale.say(&say!("{gaps} × the gap", "{gaps}个快照间隔", gaps = Fact::Ratio(gaps))),
        Drain::Never => locale.word("Not draining", "无法追平"),
        Drain::Unknown => return None,
    })
}

/// `None` when the input does not say.
pub fn members(cx: &ReportContext, group: u32) -> Option<String> {
    let metrics = cx.group(group);
    match metrics.presence {
        Presence::Rebalancing => Some(cx.word("rebalancing", "重平衡中")),
        _ => metrics.member_count.map(|count| grouped(count.into())),
    }
}

/// A change, with its sign.
pub fn signed(change: f64, figure: String) -> String {
    if change > 0.0 && !figure.starts_with("0/") && figure != "0" { format!("+{figure}") } else { figure }
}
