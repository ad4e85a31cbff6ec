//! The verdict in one sentence, for a group or for a whole case.

use super::findings::{graded_title, titled};
use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Absence, Drain, Lapse, StallGrade, Total, Verdict};
use crate::report::triage::{Standing, Triaged};
use crate::report::{ReportContext, Severity};
use crate::rules::Finding;

/// Without offsets, the worst finding stands in the verdict's place.
pub fn headline<'a>(cx: &ReportContext<'a>) -> Option<&'a Finding> {
    cx.findings.ranked.first().filter(|worst| worst.severity > Severity::Info && !cx.timeline.has_offsets())
}

pub fn case_sentence(cx: &ReportContext, ranked: &[Triaged]) -> String {
    let count = |wanted: Standing| ranked.iter().filter(|triaged| triaged.standing == wanted).count();
    let (all, dead) = (ranked.len(), count(Standing::Dead) + count(Standing::ThrowAway));
    let is_unjudged =
        |triaged: &Triaged| triaged.standing == Standing::Quiet && cx.group(triaged.group).verdict == Verdict::Unknown;
    let rest = match ranked.iter().any(is_unjudged) {
        true => say!(
            "nothing stands out, though this is too little data to show that they keep up",
            "没有明显异常，但现有数据太少，还不能证明消费正常"
        ),
        false => say!("no problem was found", "未发现问题"),
    };
    if let Some(alarm) = headline(cx) {
        return cx.say(say!(
            "{title}. No offsets were given, so the lag is unknown.",
            "{title}。现有数据中没有位点，积压量未知。",
            title = titled(cx, alarm, graded_title(cx.locale, alarm), true).plain()
        ));
    }
    cx.say(match (ranked, count(Standing::NeedsAttention), dead) {
        ([], ..) => say!("No offsets were given, so the lag is unknown.", "现有数据中没有位点，积压量未知。"),
        ([only], ..) => group_sentence(cx, only.group),
        (_, 0, 0) => say!("In these {all} groups {rest}.", "这{all}个消费组{rest}。", all = all, rest = rest),
        (_, 0, _) if dead == all => {
            say!("None of these {all} groups has members.", "这{all}个消费组都没有消费者实例。", all = all)
        }
        (_, 0, _) => say!(
            "Of {all} groups, {dead} no members. Among the rest {rest}.",
            "{all}个消费组中有{dead}个没有消费者实例，其余{rest}。",
            all = all,
            dead = Fact::Counted(dead, "has", "have"),
            rest = rest
        ),
        ([worst, ..], ill, _) => {
            let group = cx.group_name(worst.group);
            let worst = match stated_lag(cx, worst.group) {
                Some(lag) => {
                    say!("{group}, with a lag of {lag}", "{group}，积压{lag}", group = group, lag = lag).into()
                }
                None => Fact::from(group),
            };
            match ill {
                1 => say!(
                    "Of {all} groups, 1 needs attention: {worst}.",
                    "{all}个消费组中有 1 个需要关注：{worst}。",
                    all = all,
                    worst = worst
                ),
                _ => say!(
                    "Of {all} groups, {ill} need attention. Look first at {worst}.",
                    "{all}个消费组中有{ill}个需要关注，最严重的是{worst}。",
                    all = all,
                    ill = ill,
                    worst = worst
                ),
            }
        }
    })
}

pub fn group_sentence(cx: &ReportContext, index: u32) -> Phrase {
    let metrics = cx.group(index);
    let group = match cx.case().subject(index).name() {
        "" if cx.timeline.groups.len() == 1 => say!("The group", "该消费组").into(),
        _ => Fact::from(cx.group_name(index)),
    };
    let trend = metrics.trend.as_deref();
    let (past, is_over_cycles) = (trend.map_or(0, |it| it.incidents.len()), trend.is_some_and(|it| it.is_over_cycles));
    let lag = |back: usize| trend.map(|it| it.frames[it.frames.len() - back].lag);
    let is_rising = lag(1) > lag(2);
    let state = match (stated_lag(cx, index), metrics.verdict) {
        _ if metrics.lag.partitions() == 0 => {
            say!("has no offsets here, so its lag is unknown", "在现有数据中没有位点，积压量未知")
        }
        (None, _) => say!("has no partition whose lag can be counted", "没有可计入积压量的分区"),
        (Some(lag), Verdict::Unknown) if metrics.trend.is_none() => say!(
            "has a lag of {lag}; one snapshot cannot show which way it is going",
            "积压{lag}；仅凭一个快照无法判断趋势",
            lag = lag
        ),
        (Some(lag), Verdict::Unknown) if trend.is_some_and(|it| it.lapse == Some(Lapse::UntimedSnapshot)) => say!(
            "has a lag of {lag} in its last snapshot, which has no time; the earlier rates say nothing of it",
            "在最后一个快照中积压{lag}；该快照没有时间，此前的速率不再适用",
            lag = lag
        ),
        (Some(lag), Verdict::Unknown) => say!(
            "has a lag of {lag}; these snapshots cannot settle which way it is going",
            "积压{lag}；现有快照还不足以判断趋势",
            lag = lag
        ),
        (Some(lag), Verdict::KeepingUp) if metrics.absence() == Some(Absence::BetweenRuns) => {
            say!(
                "is on schedule, with a lag of {lag} waiting for its next run",
                "按计划运行，当前有{lag}等待下一次运行",
                lag = lag
            )
        }
        (Some(lag), Verdict::KeepingUp) if past > 0 => say!(
            "is keeping up now, with a lag of {lag}, but the capture holds {past}",
            "目前消费正常，积压{lag}，但采集期间出现过{past}次故障",
            lag = lag,
            past = Fact::Counted(past, "incident", "incidents")
        ),
        (Some(lag), Verdict::KeepingUp) => {
            say!("is keeping up, with a lag of {lag}", "消费正常，当前积压{lag}", lag = lag)
        }
        (Some(lag), Verdict::Draining) => match metrics.drain() {
            Drain::In { seconds, .. } if is_rising && (is_over_cycles || trend.is_some_and(|it| it.is_lag_only)) => {
                say!(
                    "is behind for now: its lag of {lag} is still rising, but should clear in about {time} as the peak passes",
                    "暂时落后：积压{lag}，仍在上升，高峰过后回落，预计约{time}后追平",
                    lag = lag,
                    time = Fact::Seconds(seconds)
                )
            }
            Drain::In { seconds, .. } => say!(
                "is catching up: its lag of {lag} should clear in about {time}",
                "正在追赶：积压{lag}，预计约{time}后追平",
                lag = lag,
                time = Fact::Seconds(seconds)
            ),
            _ => say!("is catching up, with a lag of {lag} left", "正在追赶，还积压{lag}", lag = lag),
        },
        (Some(lag), Verdict::Holding) => say!(
            "is not catching up: its lag is {lag}, with a backlog that neither grows nor shrinks",
            "一直没有追上：积压{lag}，不增也不减",
            lag = lag
        ),
        (Some(lag), Verdict::Growing) if is_over_cycles && !is_rising => say!(
            "is falling behind: its lag of {lag} dips for now, but the troughs of traffic do not make up for its peaks",
            "的积压总体在增长：当前积压{lag}，虽暂时回落，但低谷期处理不完高峰期留下的消息",
            lag = lag
        ),
        (Some(lag), Verdict::Growing) => {
            say!("is falling behind, with a lag of {lag} so far", "的积压在增长，已达{lag}", lag = lag)
        }
        (Some(lag), Verdict::Stalled) if metrics.lag.sums > 0 => {
            say!("is stalled, with a lag of {lag}", "消费卡住，积压{lag}", lag = lag)
        }
        (Some(lag), Verdict::Stalled) => say!(
            "is stalled on {extent}, with a lag of {lag}",
            "有{extent}消费卡住，积压{lag}",
            extent = stall_extent(cx, index),
            lag = lag
        ),
        (Some(lag), Verdict::Stopped) => say!(
            "has stopped: it has no members and a lag of {lag}",
            "已停止消费：没有消费者实例，积压{lag}",
            lag = lag
        ),
    };
    say!("{group} {state}.", "{group}{state}。", group = group, state = state)
}

/// The lag that the verdict is about, with any qualifier that it needs.
fn stated_lag(cx: &ReportContext, group: u32) -> Option<Fact> {
    let metrics = cx.group(group);
    let (all, mut live) = (metrics.lag.get()?, Total::default());
    metrics.live_topics().for_each(|topic| live.join(topic.lag));
    let lag = live.get().unwrap_or(all);
    let is_partial = live.unknown + metrics.absent_partitions > 0;
    let stated = Fact::from(match is_partial {
        true => say!("at least {lag}", "至少{lag}条消息", lag = lag),
        false if lag == 0 => say!("0", "为 0"),
        false => say!("{lag}", "约{lag}条消息", lag = lag),
    });
    Some(match lag == all {
        true => stated,
        false => {
            say!("{lag} (without topics that no member holds)", "{lag}（不含未分配给消费者实例的主题）", lag = stated)
                .into()
        }
    })
}

fn stall_extent(cx: &ReportContext, group: u32) -> Phrase {
    let tracks = cx.group(group).trend.as_ref().map_or(&[][..], |trend| &trend.tracks);
    match tracks.iter().filter(|track| track.stall.is_some_and(|stall| stall.grade > StallGrade::Possible)).count() {
        0 => say!("some partitions", "部分分区"),
        count => say!("{count}", "{count}个分区", count = Fact::partitions(count)),
    }
}
