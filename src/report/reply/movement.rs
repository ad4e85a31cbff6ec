//! A group's rates, wait and drain time as sentences.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Drain, Trend, Verdict};
use crate::report::labels::signed;
use crate::report::{ReportContext, wording};

/// Rates that `said` has given already are not repeated.
pub fn movement(cx: &ReportContext, group: u32, said: &str) -> Option<String> {
    let metrics = cx.group(group);
    let untimed =
        metrics.trend.as_deref().filter(|trend| !trend.is_timed).map(wording::untimed_changes).unwrap_or_default();
    let wait = cx.age(group).filter(|age| age.at_least >= 1.0).map(|age| wording::age_note(cx.locale, age));
    let is_news = |pace: &Phrase| pace.facts.iter().any(|(_, rate)| !said.contains(&cx.locale.fact(rate)));
    let clauses =
        untimed.into_iter().chain([pace(cx, group).filter(is_news), wait]).chain(outlook(cx, group)).flatten();
    let mut sentences = clauses.map(|clause| cx.say(say!("{clause}.", "{clause}。", clause = clause))).peekable();
    sentences.peek()?;
    let basis = cx.say_all([wording::rates_basis(cx, group), wording::missing_cycle(cx, group)]);
    Some(cx.locale.paragraph(sentences.chain(basis)))
}

fn pace(cx: &ReportContext, group: u32) -> Option<Phrase> {
    let metrics = cx.group(group);
    let rates = metrics.rates();
    if let Some((produce, consume)) = rates.produce.zip(rates.consume) {
        return Some(say!(
            "In all, producers write {produce} and consumers get through {consume}",
            "整体生产速率为{produce}，消费速率为{consume}",
            produce = Fact::Rate(produce),
            consume = Fact::Rate(consume)
        ));
    }
    let net = metrics.forecast.as_ref()?.net_rate.filter(|_| metrics.verdict != Verdict::KeepingUp)?;
    Some(say!("Total lag changes by {net}", "总积压量的变化速率为{net}", net = signed(net, cx.locale.rate(net))))
}

fn outlook(cx: &ReportContext, group: u32) -> [Option<Phrase>; 2] {
    let metrics = cx.group(group);
    match metrics.lag.get().map_or(Drain::Unknown, |_| metrics.drain()) {
        Drain::In { seconds, low, high } => {
            let time = say!(
                "The backlog should take about {time} to clear, likely {range}",
                "预计约{time}后追平，可能范围是{range}",
                time = Fact::Seconds(seconds),
                range = wording::time_range(cx.locale, low, high)
            );
            [Some(wording::clock_note(cx, group).unwrap_or(time)), None]
        }
        Drain::InGaps(gaps) => {
            let time = say!(
                "At this pace the backlog takes {gaps} times as long to clear as passed between the last two runs",
                "按此速度，追平所需的时间约为最后两次执行间隔的{gaps}倍",
                gaps = Fact::Ratio(gaps)
            );
            [Some(time), None]
        }
        Drain::Never => {
            let gain = cx.timed_trend(group).and_then(Trend::daily_gain).map(Fact::about);
            [
                Some(say!("As things stand, the backlog will not clear", "照目前的情况，积压不会自行消除")),
                gain.map(|gain| say!("It gains about {gain} a day", "每天约增加{gain}条", gain = gain)),
            ]
        }
        Drain::CaughtUp | Drain::Unknown => [None, None],
    }
}
