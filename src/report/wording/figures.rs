//! A group's four figures (lag, trend, drain time, data risk), each with its range and basis or the reason for none.

use super::risk::group_risk;
use super::times::{clock_note, likely, time_range};
use crate::locale::{Fact, Locale, Phrase, grouped, say};
use crate::metrics::{Age, Drain, Frame, Lapse, Rates, Total, Trend, Verdict};
use crate::report::document::Figure;
use crate::report::labels::{self, signed};
use crate::report::{ReportContext, Severity};

pub fn group_figures(cx: &ReportContext, group: u32) -> Vec<Figure> {
    vec![group_lag(cx, group), trend_figure(cx, group), drain_figure(cx, group), group_risk(cx, group)]
}

pub fn figure(locale: Locale, label: Phrase, value: Option<String>, notes: Vec<String>) -> Figure {
    let value = value.unwrap_or_else(|| locale.word("Unknown", "未知"));
    Figure { label: locale.say(&label), value, severity: None, notes }
}

/// `absent` partitions were seen earlier, but not in the last snapshot.
pub fn lag_figure(cx: &ReportContext, lag: Total, absent: u32) -> Figure {
    let counted = match lag.sums {
        0 => some_partitions(lag.counted)
            .map(|count| say!("Offsets, on {count}", "按位点计，共{count}个分区", count = count)),
        _ => Some(say!("Offsets, from totals that do not list partitions", "按位点计，来自不含分区明细的合计值")),
    };
    let notes = cx.say_all([counted].into_iter().chain(omissions(lag, absent)));
    figure(cx.locale, say!("Lag", "积压量"), lag.get().map(grouped), notes)
}

/// What a group's lag does not count.
pub fn left_out(cx: &ReportContext, group: u32) -> Vec<String> {
    cx.say_all(omissions(cx.group(group).lag, cx.group(group).absent_partitions))
}

fn group_lag(cx: &ReportContext, group: u32) -> Figure {
    let metrics = cx.group(group);
    let left: i128 = metrics.topics.iter().filter(|topic| topic.is_left).map(|topic| topic.lag.backlog()).sum();
    let mut figure = lag_figure(cx, metrics.lag, metrics.absent_partitions);
    figure.notes.extend(cx.say_all([
        (left > 0).then(|| {
            say!("{left} of it on topics that no member holds", "其中{left}在未分配给消费者实例的主题上", left = left)
        }),
        cx.age(group).filter(|age| age.at_least >= 1.0).map(|age| age_note(cx.locale, age)),
    ]));
    figure
}

pub fn age_note(locale: Locale, age: Age) -> Phrase {
    let wait = match age.at_most {
        Some(most) => time_range(locale, age.at_least, most),
        None => say!("over {least}", "超过{least}", least = Fact::Seconds(age.at_least)),
    };
    say!("The oldest record has waited {wait}", "最早的消息已等待{wait}", wait = wait)
}

pub fn rate_note(rates: Rates) -> Option<Phrase> {
    let [produce, consume] = [rates.produce, rates.consume].map(|rate| rate.map(Fact::Rate));
    match (produce, consume) {
        (Some(produce), Some(consume)) => Some(say!(
            "Produce {produce}, consume {consume}",
            "生产{produce}，消费{consume}",
            produce = produce,
            consume = consume
        )),
        (Some(produce), None) => Some(say!("Produce {produce}", "生产{produce}", produce = produce)),
        (None, consume) => consume.map(|consume| say!("Consume {consume}", "消费{consume}", consume = consume)),
    }
}

fn trend_figure(cx: &ReportContext, group: u32) -> Figure {
    let metrics = cx.group(group);
    let (trend, forecast) = (metrics.trend.as_deref(), metrics.forecast.as_deref());
    let is_moving = metrics.verdict != Verdict::KeepingUp;
    let net = forecast.and_then(|forecast| forecast.net_rate).filter(|_| is_moving);
    let untimed = trend.filter(|trend| !trend.is_timed);
    let mut notes = cx.say_all([
        trend.is_none().then(|| say!("Needs a second snapshot", "需要第二个快照")),
        net.map(|net| {
            let net = signed(net, cx.locale.rate(net));
            match trend.is_some_and(|trend| trend.is_over_cycles) {
                true => say!("Total lag {net} on average", "总积压量平均{net}", net = net),
                false => say!("Total lag {net}", "总积压量{net}", net = net),
            }
        }),
        rate_note(metrics.rates()),
        forecast
            .filter(|forecast| forecast.is_typed)
            .map(|_| say!("Rates typed in, not measured", "速率为手动输入，并非实测")),
    ]);
    notes.extend(untimed.map(|trend| cx.say_all(untimed_changes(trend))).unwrap_or_default());
    let label = labels::verdict(metrics.verdict, cx.locale.lang).to_owned();
    let severity = cx.severity_of(group).filter(|worst| *worst > Severity::Info && metrics.verdict > Verdict::Unknown);
    Figure { severity, ..figure(cx.locale, say!("Trend", "趋势"), Some(label), notes) }
}

pub fn drain_figure_of(locale: Locale, drain: Drain, reason: Phrase) -> Figure {
    let note = match drain {
        Drain::CaughtUp => say!("Lag is within its normal swing", "积压量在正常波动范围内"),
        Drain::In { low, high, .. } => likely(locale, low, high),
        Drain::InGaps(_) => {
            say!("The gap between the last two snapshots; they carry no times", "指最后两个快照的间隔；快照没有时间")
        }
        Drain::Never => say!("At these rates a backlog stays", "按当前速率，积压不会消失"),
        Drain::Unknown => reason,
    };
    figure(locale, say!("Drain time", "追平时间"), labels::drain(locale, drain), vec![locale.say(&note)])
}

/// Why a group, or a part of it, has no drain time.
pub fn no_drain_reason(cx: &ReportContext, group: u32) -> Phrase {
    match cx.group(group).trend.as_deref() {
        _ if cx.group(group).lag.get().is_none() => say!("Needs a known lag", "需要已知的积压量"),
        Some(_) if cx.group(group).verdict == Verdict::Growing => {
            say!("Part of the backlog still grows", "部分积压仍在增长")
        }
        Some(trend) if trend.lapse == Some(Lapse::UntimedSnapshot) => {
            say!("The last snapshot carries no time", "最后一个快照没有时间")
        }
        Some(trend) if trend.units.iter().any(|unit| unit.has_just_changed) => {
            say!("Needs one more snapshot after the change", "变更之后还需要再采集一个快照")
        }
        None => say!("Needs snapshots with times, or typed rates", "需要带时间的多个快照，或手动输入速率"),
        Some(trend) if !trend.is_timed => say!("The snapshots carry no times", "快照没有时间"),
        Some(_) => say!("The rates are too uncertain; capture for longer", "速率还不确定，请延长采集时间"),
    }
}

fn drain_figure(cx: &ReportContext, group: u32) -> Figure {
    let metrics = cx.group(group);
    let drain = metrics.lag.get().map_or(Drain::Unknown, |_| metrics.drain());
    let mut figure = drain_figure_of(cx.locale, drain, no_drain_reason(cx, group));
    let Some(forecast) = metrics.forecast.as_ref().filter(|forecast| forecast.drain != Drain::CaughtUp) else {
        return figure;
    };
    let gain = cx.timed_trend(group).and_then(Trend::daily_gain).filter(|_| drain == Drain::Never);
    figure.notes.extend(cx.say_all([
        clock_note(cx, group),
        gain.map(|gain| say!("It gains about {gain} a day", "每天约增加{gain}条", gain = Fact::about(gain))),
        forecast.is_typed.then(|| say!("From typed rates", "根据手动输入的速率")),
        forecast.is_far.then(|| say!("Far beyond the span observed", "远超已观测的时长")),
    ]));
    figure
}

fn some_partitions(count: u32) -> Option<Fact> {
    (count > 0).then(|| Fact::partitions(count as usize))
}

fn omissions(lag: Total, absent: u32) -> [Option<Phrase>; 3] {
    if lag.sums > 0 {
        let is_partial = lag.unknown + lag.negative + absent > 0;
        return [is_partial.then(|| say!("Leaves out totals that are unknown", "未计入未知的合计值")), None, None];
    }
    [
        some_partitions(lag.unknown)
            .map(|count| say!("Leaves out {count} with unknown lag", "未计入{count}个积压量未知的分区", count = count)),
        some_partitions(lag.negative).map(|count| {
            say!("Leaves out {count} with negative lag", "未计入{count}个积压量为负的分区", count = count)
        }),
        some_partitions(absent).map(|count| {
            say!(
                "Leaves out {count} missing from the last snapshot",
                "未计入最后一个快照中缺少的{count}个分区",
                count = count
            )
        }),
    ]
}

/// What can be said without a clock.
pub fn untimed_changes(trend: &Trend) -> [Option<Phrase>; 2] {
    let lag = |(from, to): (&Frame, &Frame)| {
        say!(
            "Lag went from {from} to {to}",
            "积压量从{from}变为{to}",
            from = Fact::about(from.lag),
            to = Fact::about(to.lag)
        )
    };
    let work = |(written, committed)| {
        say!(
            "{written} written, {committed} committed",
            "期间写入{written}条，消费{committed}条",
            written = Fact::about(written),
            committed = Fact::about(committed)
        )
    };
    [trend.frames.get(trend.since).zip(trend.frames.last()).map(lag), trend.written.zip(trend.committed).map(work)]
}
