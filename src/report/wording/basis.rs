//! What the trend and the drain time rest on.

use super::times::time_span;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::HOUR;
use crate::metrics::{Drain, Frame, Pattern, Trend};
use crate::report::ReportContext;

/// What the trend and the drain time rest on, as whole sentences.
pub fn basis(cx: &ReportContext, group: u32) -> Vec<String> {
    let metrics = cx.group(group);
    let forecast = metrics.forecast.as_deref();
    let behind = forecast.filter(|forecast| forecast.drain != Drain::CaughtUp);
    cx.say_all([
        rates_basis(cx, group),
        missing_cycle(cx, group),
        behind.and_then(|forecast| forecast.break_even).filter(|rate| *rate > 0.0).map(|rate| {
            say!(
                "The backlog shrinks only while production stays below {rate}.",
                "只有生产速率低于{rate}时，积压才会减少。",
                rate = Fact::Rate(rate)
            )
        }),
        behind.and_then(|forecast| forecast.floor_seconds).map(|floor| {
            say!(
                "If producers stopped, it would take {floor}.",
                "即使停止生产，也需要{floor}。",
                floor = Fact::Seconds(floor)
            )
        }),
        behind.filter(|forecast| forecast.needs_handover).map(|_| {
            say!(
                "The forecast counts on a member speeding up on its slowest partition once its others are clear.",
                "该预测假定消费者实例处理完其他分区后，会把余力用到最慢的分区上。"
            )
        }),
        assumed_interval(cx, group),
        metrics.trend.as_ref().filter(|trend| trend.is_lag_only && metrics.lag.get().is_some()).map(|_| {
            say!(
                "Lag alone cannot show whether producers or consumers changed.",
                "仅凭积压量无法区分是生产还是消费发生了变化。"
            )
        }),
    ])
}

pub fn rates_basis(cx: &ReportContext, group: u32) -> Option<Phrase> {
    cx.group(group).forecast.as_ref().filter(|forecast| !forecast.is_typed)?.net_rate?;
    let (from, to) = steady_span(cx, group)?;
    Some(match cx.timed_trend(group).filter(|trend| trend.is_over_cycles) {
        Some(trend) => cycle_sentence(trend, from),
        None => span_sentence(cx, from, to),
    })
}

pub fn missing_cycle(cx: &ReportContext, group: u32) -> Option<Phrase> {
    lacks_cycle(cx.group(group).drain(), cx.timed_trend(group)).then(|| {
            say!(
                "The capture has not seen the day's cycle of traffic, so the range is wide. To narrow it, export the group's committed offsets and the topic's log ends from monitoring, every 5 minutes for the last 8 days.",
                "采集数据没有覆盖流量的日周期，因此范围较宽。如需更准确的预测，请从监控系统导出最近 8 天的消费位点和最大位点，间隔 5 分钟。"
            )
        })
}

pub fn assumed_interval(cx: &ReportContext, group: u32) -> Option<Phrase> {
    cx.timed_trend(group).filter(|trend| trend.noise.is_assumed() && !trend.is_lag_only).map(|trend| {
        say!(
            "A commit interval of {interval} is assumed; set --commit-interval if it differs.",
            "假定提交间隔为{interval}；如有不同，请设置 --commit-interval。",
            interval = Fact::Seconds(trend.noise.commit_interval)
        )
    })
}

/// The first and last frame of the phase that the rates come from.
pub fn steady_span<'a>(cx: &ReportContext<'a>, group: u32) -> Option<(&'a Frame, &'a Frame)> {
    let trend = cx.timed_trend(group)?;
    trend.frames.get(trend.steady_since).zip(trend.frames.last())
}

fn cycle_sentence(trend: &Trend, steady: &Frame) -> Phrase {
    let seen = Fact::Seconds(trend.seconds_after(trend.traffic.from));
    let traffic = match trend.traffic.pattern {
        Pattern::Weekly => {
            say!("its daily and weekly cycle over the last {seen}", "过去{seen}的日周期和周周期", seen = seen)
        }
        Pattern::Daily => say!("its daily cycle over the last {seen}", "过去{seen}的日周期", seen = seen),
        Pattern::Waves(period) => say!(
            "its waves of {period} over the last {seen}",
            "过去{seen}内每{period}一次的起伏",
            period = Fact::Seconds(period),
            seen = seen
        ),
        Pattern::Swinging | Pattern::Steady => {
            say!("the mean of its swings over the last {seen}", "过去{seen}的平均值", seen = seen)
        }
    };
    say!(
        "Traffic is taken to follow {traffic}, and consumption to keep the pace of the last {steady}.",
        "流量按{traffic}推算，消费速率取最近{steady}的值。",
        traffic = traffic,
        steady = Fact::Seconds(trend.frames[trend.frames.len() - 1].seconds - steady.seconds)
    )
}

fn span_sentence(cx: &ReportContext, from: &Frame, to: &Frame) -> Phrase {
    let is_spaced = cx.timeline.snapshots[to.snapshot as usize].is_spaced;
    match from.time.zip(to.time).filter(|_| !is_spaced) {
        Some((from, to)) => {
            say!("The rates are those seen from {span}.", "速率取自{span}。", span = time_span(cx.locale, from, to))
        }
        None => say!(
            "The rates are those of the last {span}, by the stated time between runs.",
            "速率取自最后{span}，按所述的执行间隔计算。",
            span = Fact::Seconds(to.seconds - from.seconds)
        ),
    }
}

/// The forecast runs into hours, and the traffic's course over a day is unknown.
fn lacks_cycle(drain: Drain, trend: Option<&Trend>) -> bool {
    let has_days = trend.is_some_and(|trend| trend.traffic.has_days() || trend.traffic.seen_drift.is_some());
    matches!(drain, Drain::In { seconds, .. } if seconds >= HOUR) && !has_days
}
