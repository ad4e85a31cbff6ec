//! Far behind, from too little data to say why.

use crate::metrics::Verdict;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("large-backlog"), needs: &[Need::Offsets], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let trend =
        subject.trend().filter(|trend| trend.units.iter().any(|unit| unit.has_just_changed && unit.is_behind))?;
    if subject.metrics.verdict != Verdict::Unknown {
        return None;
    }
    let title = say!(
        "A backlog of {lag} remains after a change of members or speed",
        "成员或处理速度变化后，仍积压{lag}",
        lag = wording::offsets(subject.metrics.lag.backlog() as f64)
    );
    let reading = say!(
        "The change fell {step}, so rates across that step would mix the old with the new. One more run shows the present ones.",
        "变化发生在{step}，跨越这段时间的速率会把前后混在一起。再执行一次即可得到当前速率。",
        step = wording::step(trend, trend.frames.len() - 1)
    );
    let series = trend.tracks.iter().filter(|track| track.is_behind).map(|track| track.series);
    Some(Finding::new(Severity::Warning, Confidence::Observed, title).on(series).because(reading))
}
