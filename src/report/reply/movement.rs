//! A group's rates, wait and drain time as sentences.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Drain, Trend, Verdict};
use crate::report::Reporter;
use crate::report::labels::signed;
use crate::report::sections::changes;

impl Reporter<'_> {
    /// Rates that `said` has given already are not repeated.
    pub(super) fn movement(&self, group: u32, said: &str) -> Option<String> {
        let metrics = self.group(group);
        let untimed = metrics.trend.as_deref().filter(|trend| !trend.is_timed).map(changes).unwrap_or_default();
        let wait = self.age(group).filter(|age| age.at_least >= 1.0).map(|age| self.age_note(age));
        let is_news = |pace: &Phrase| pace.facts.iter().any(|(_, rate)| !said.contains(&self.locale.fact(rate)));
        let clauses =
            untimed.into_iter().chain([self.pace(group).filter(is_news), wait]).chain(self.outlook(group)).flatten();
        let mut sentences = clauses.map(|clause| self.say(say!("{clause}.", "{clause}。", clause = clause))).peekable();
        sentences.peek()?;
        let basis = self.say_all([self.rates_basis(group), self.missing_cycle(group)]);
        Some(self.locale.paragraph(sentences.chain(basis)))
    }

    fn pace(&self, group: u32) -> Option<Phrase> {
        let metrics = self.group(group);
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
        Some(say!("Total lag changes by {net}", "总积压量的变化速率为{net}", net = signed(net, self.locale.rate(net))))
    }

    fn outlook(&self, group: u32) -> [Option<Phrase>; 2] {
        let metrics = self.group(group);
        match metrics.lag.get().map_or(Drain::Unknown, |_| metrics.drain()) {
            Drain::In { seconds, low, high } => {
                let time = say!(
                    "The backlog should take about {time} to clear, likely {range}",
                    "预计约{time}后追平，可能范围是{range}",
                    time = Fact::Seconds(seconds),
                    range = self.time_range(low, high)
                );
                [Some(self.clock_note(group).unwrap_or(time)), None]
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
                let gain = self.timed_trend(group).and_then(Trend::daily_gain).map(Fact::about);
                [
                    Some(say!("As things stand, the backlog will not clear", "照目前的情况，积压不会自行消除")),
                    gain.map(|gain| say!("It gains about {gain} a day", "每天约增加{gain}条", gain = gain)),
                ]
            }
            Drain::CaughtUp | Drain::Unknown => [None, None],
        }
    }
}
