//! What is not known yet, and what the reply asks the customer to send for it.

use super::{Contents, figure_sentence};
use crate::actions::{Diagnosis, Question, Request, Target};
use crate::locale::{Locale, Phrase, say};
use crate::notice::{Effect, Issue};
use crate::report::{ReportContext, Severity, wording};
use crate::rules::{Confidence, Need};

/// What offsets cannot explain, and the consumer's own log can.
const EXPLAINED_BY_A_LOG: [&str; 8] = [
    "stuck-partition",
    "stalled-member",
    "stalled-group",
    "crash-loop",
    "rebalance-loop",
    "slow-member",
    "missing-members",
    "consumer-slowdown",
];

pub fn request<'a>(cx: &ReportContext<'a>, contents: &Contents) -> Option<Request<'a>> {
    let target = |group: &u32| Target::at(cx.timeline, cx.metrics, *group as usize);
    let Some(first) = contents.groups.first().map(target) else {
        let cluster = contents.ranked.first().map(|worst| target(&worst.group).group.cluster);
        let pasted = cx.timeline.access(cluster.unwrap_or_default());
        let is_open = |group: u32| Question::about(target(&group), Diagnosis::default()).is_some();
        let question = if !cx.timeline.has_offsets() { Question::Lag } else { Question::Direction };
        let is_asked = contents.ranked.iter().any(|it| !it.standing.is_folded() && is_open(it.group));
        return Request::new(question, &[], pasted).filter(|_| is_asked || !cx.timeline.has_offsets());
    };
    let alarms = || cx.findings_of(contents.groups[0]).filter(|finding| finding.severity > Severity::Info);
    let diagnosis = Diagnosis {
        needs_action: alarms().any(|alarm| !alarm.is_history),
        is_suspected: alarms().next().is_some_and(|alarm| alarm.confidence == Confidence::Suspected),
        is_shared_stall: alarms().any(|alarm| alarm.code == "shared-stall"),
    };
    // Asking again for a group that the broker does not know would fail the same way.
    let is_missing = alarms().any(|alarm| alarm.code == "group-not-found");
    let beside = contents.groups.iter().map(target).filter(|it| it.group.cluster == first.group.cluster && !is_missing);
    Request::new(Question::about(first, diagnosis)?, &beside.collect::<Vec<_>>(), first.access())
}

/// The sentences before the command.
pub fn invitation(locale: Locale, request: &Request) -> String {
    let purpose = match request.question {
        Question::Lag => say!("To show how much is waiting, and where", "为确认积压有多少、在哪些分区"),
        Question::Direction => say!("To show which way the lag is going", "为判断积压的走势"),
        Question::PresentRates => say!("To show the rates since the change", "为确认变更之后的消费速率"),
        Question::Transaction(..) => {
            say!("To show whether an open transaction is the cause", "为确认是否有未结束的事务")
        }
        Question::Retention(_) => {
            say!("To show whether unread records are close to deletion", "为确认未消费的消息是否即将过期删除")
        }
    };
    let ask = match request.output_file() {
        Some(file) => say!(
            "{purpose}, please run this and send us {file}. It only reads, and takes ten minutes",
            "{purpose}，请执行以下只读命令（约需十分钟），并把{file}发给我们",
            purpose = purpose,
            file = file
        ),
        None if request.question.needs_command_line() => say!(
            "{purpose}, please run this read-only command and send it back with its output",
            "{purpose}，请执行以下只读命令，并把命令和输出一起发给我们",
            purpose = purpose
        ),
        None => say!(
            "{purpose}, please run this read-only command and send us its output",
            "{purpose}，请执行以下只读命令，并把输出发给我们",
            purpose = purpose
        ),
    };
    let ask = match request.tools.is_on_windows() {
        true => say!("{ask}. It is for PowerShell", "{ask}。请在 PowerShell 中执行", ask = ask),
        false => ask,
    };
    locale.say(&match request.tools.placeholder() {
        Some(address) => say!(
            "{ask}. Put a broker's address in place of {address}:",
            "{ask}。请把{address}换成实际的 Broker 地址：",
            ask = ask,
            address = address
        ),
        None => say!("{ask}:", "{ask}：", ask = ask),
    })
}

fn log_request(cx: &ReportContext, contents: &Contents) -> Option<Phrase> {
    let alarm = contents.alarm().filter(|alarm| EXPLAINED_BY_A_LOG.contains(&alarm.code))?;
    let has_log = Need::ClientLog.is_met(&cx.case()) || has_notice(cx, Issue::LogUnrecognised);
    (!has_log && !cx.findings.has_thread_dump()).then(|| match alarm.period {
        Some((since, _)) => say!(
            "The reason, which offsets cannot show. Please send the consumer's log from around {since}.",
            "具体原因，位点无法反映。请提供{since}前后的消费者日志。",
            since = wording::time_span(cx.locale, since, since)
        ),
        None => say!(
            "The reason, which offsets cannot show. Please send the consumer's recent log.",
            "具体原因，位点无法反映。请提供消费者最近的日志。"
        ),
    })
}

/// Only what bears on the answer. How the input was read is the engineer's business.
pub fn unknowns(cx: &ReportContext, contents: &Contents, request: Option<&Request>) -> Vec<String> {
    let is_in_doubt = |issue: Issue| issue.effect() == Effect::Doubt && !issue.is_mended_by_a_setting();
    let doubt = cx.notices.iter().any(|notice| is_in_doubt(notice.issue)).then(|| {
        say!(
            "Part of what you sent is cut short, unreadable or inconsistent, so the figures may be incomplete.",
            "收到的内容有一部分不完整、无法识别或前后不一致，以上数值可能不全。"
        )
    });
    let unread = has_notice(cx, Issue::LogUnrecognised).then(|| {
        say!(
            "We recognise nothing in the log that you sent, which does not show that the consumer is healthy.",
            "收到的日志中没有我们能识别的内容，但这并不说明消费者运行正常。"
        )
    });
    let left_out = contents.only.map(|group| wording::left_out(cx, group)).filter(|notes| !notes.is_empty());
    let left_out = left_out.map(|notes| {
        let figure = wording::figure(cx.locale, say!("The lag", "积压量"), Some(notes[0].clone()), notes[1..].to_vec());
        cx.say(say!(
            "{lag} {rest}",
            "{lag}{rest}",
            lag = figure.label.clone(),
            rest = figure_sentence(cx.locale, &figure)
        ))
    });
    let is_untold = contents.only.is_some_and(|group| cx.timed_trend(group).is_none());
    let rates = request
        .filter(|request| request.question == Question::Direction && is_untold)
        .map(|_| say!("How fast lag is changing, and when it will be clear.", "积压变化的速度，以及何时能够追平。"));
    let known = cx
        .say_all([doubt, unread, wording::quiet_log(cx)])
        .into_iter()
        .chain(wording::exclusion_note(cx))
        .chain(left_out);
    known.chain(cx.say_all([rates, log_request(cx, contents)])).collect()
}

fn has_notice(cx: &ReportContext, issue: Issue) -> bool {
    cx.notices.iter().any(|notice| notice.issue == issue)
}
