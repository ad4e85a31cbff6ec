//! Lag is high and steady.

use crate::metrics::Verdict;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("standing-backlog"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend().filter(|_| subject.metrics.verdict == Verdict::Holding)?;
    let units = || trend.units.iter().filter(|unit| unit.verdict == Verdict::Holding);
    let title = say!(
        "A backlog of {lag} neither grows nor shrinks",
        "积压约{lag}条消息，既不增加也不减少",
        lag = wording::offsets(units().map(|unit| unit.lag).sum())
    );
    let wait = subject.metrics.age.as_deref().and_then(|age| age.guess);
    let is_acceptable = wait.zip(subject.case.settings.sla).is_some_and(|(wait, sla)| wait <= sla);
    let confidence = if units().all(|unit| unit.is_tentative) { Confidence::Suspected } else { Confidence::Estimated };
    let delay = wait.map(|wait| {
        say!(
            "Each record waits about {wait}, which is fine if the delay is deliberate.",
            "每条消息约等待{wait}；如果是有意延迟消费，则无需处理。",
            wait = Fact::Seconds(wait)
        )
    });
    let series = units()
        .flat_map(|unit| &unit.tracks)
        .map(|track| &trend.tracks[*track])
        .filter(|track| track.is_behind)
        .map(|track| track.series);
    let finding = Finding::new(if is_acceptable { Severity::Info } else { Severity::Warning }, confidence, title);
    Some(
        finding
            .on(series)
            .because(wording::flow(units().map(|unit| unit.rates).sum(), trend.is_over_cycles))
            .because(delay),
    )
}
