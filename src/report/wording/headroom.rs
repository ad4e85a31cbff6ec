//! What a group that keeps up has to spare, for the verdict and the plan.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{GroupMetrics, Headroom, Pattern, Shown, Trend};

pub fn headroom_sentences(metrics: &GroupMetrics) -> Vec<Phrase> {
    let Some((headroom, trend)) = metrics.headroom().zip(metrics.trend.as_deref()) else { return Vec::new() };
    [Some(traffic(&headroom, trend)), outage(&headroom)].into_iter().flatten().collect()
}

fn traffic(headroom: &Headroom, trend: &Trend) -> Phrase {
    let rate = Fact::Rate(headroom.rate);
    let against = match trend.traffic.pattern {
        Pattern::Daily | Pattern::Weekly => say!("its daily peak of {rate}", "每日峰值（{rate}）", rate = rate),
        Pattern::Waves(_) => say!("its peaks of {rate}", "流量峰值（{rate}）", rate = rate),
        Pattern::Swinging => say!("its mean traffic of {rate}", "平均流量（{rate}）", rate = rate),
        Pattern::Steady => say!("its present traffic of {rate}", "当前流量（{rate}）", rate = rate),
    };
    let source = match headroom.speeds.shown {
        Shown::Floor => say!("the most that it was seen to do", "采集期间观察到的最高消费速率"),
        _ => say!(
            "a backlog that it worked on {ago} before the last snapshot",
            "最后一个快照前{ago}追赶积压时的速率",
            ago = Fact::Seconds(trend.seconds_after(headroom.speeds.until))
        ),
    };
    match headroom.high {
        None => say!(
            "Headroom: the group can take at least {factor} times {against}, going by {source}.",
            "余量：消费组至少能承受{against}的{factor}倍，依据是{source}。",
            factor = Fact::Ratio((headroom.factor * 10.0).floor() / 10.0),
            against = against,
            source = source
        ),
        Some(high) if headroom.factor < LEAST_FACTOR => say!(
            "Little or no headroom: the group can take about {share} ({low} to {high}) of {against}, going by {source}.",
            "几乎没有余量：消费组约能承受{against}的{share}（{low}至{high}），依据是{source}。",
            share = Fact::Share(headroom.factor),
            low = Fact::Share(headroom.low),
            high = Fact::Share(high),
            against = against,
            source = source
        ),
        Some(high) => say!(
            "Headroom: the group can take about {factor} times ({low} to {high}) {against}, going by {source}.",
            "余量：消费组约能承受{against}的{factor}倍（{low}至{high}倍），依据是{source}。",
            factor = Fact::Ratio(headroom.factor),
            low = Fact::Ratio(headroom.low),
            high = Fact::Ratio(high),
            against = against,
            source = source
        ),
    }
}

/// A smaller factor would be shown as 1.
const LEAST_FACTOR: f64 = 1.05;

/// Left out when the range allows that the backlog of a stop never clears.
fn outage(headroom: &Headroom) -> Option<Phrase> {
    let (outage, longest) = (Fact::Seconds(headroom.outage?), Fact::Seconds(headroom.recovery(headroom.low)?));
    Some(match headroom.high {
        None => say!(
            "At that traffic, a stop of up to {outage} stays within the acceptable delay, and its backlog clears in at most {longest}.",
            "在该流量下，停止消费不超过{outage}时延迟仍可接受，其积压最多{longest}即可处理完。",
            outage = outage,
            longest = longest
        ),
        Some(high) => say!(
            "At that traffic, a stop of up to {outage} stays within the acceptable delay, and its backlog clears in about {time} ({shortest} to {longest}).",
            "在该流量下，停止消费不超过{outage}时延迟仍可接受，其积压约需{time}（{shortest}至{longest}）处理完。",
            outage = outage,
            time = Fact::Seconds(headroom.recovery(headroom.factor)?),
            shortest = Fact::Seconds(headroom.recovery(high)?),
            longest = longest
        ),
    })
}
