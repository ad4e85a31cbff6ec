//! The backlog is older than the stated delay.

use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("sla-breach"), needs: &[Need::Sla], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let (sla, trend) = (subject.case.settings.sla?, subject.trend());
    let limit = Fact::Seconds(sla);
    if let Some(age) = subject.metrics.age.as_deref().filter(|age| age.guess.unwrap_or(age.at_least) > sla) {
        let (confidence, waited) = match age.at_least > sla {
            true => (Confidence::Observed, say!("at least {time}", "至少{time}", time = Fact::Seconds(age.at_least))),
            false => (
                if age.at_most.is_some() { Confidence::Estimated } else { Confidence::Suspected },
                say!("about {time}", "约{time}", time = Fact::Seconds(age.guess?)),
            ),
        };
        let title = say!(
            "The oldest offset has waited {waited}, over the limit of {limit}",
            "最早的未消费消息已等待{waited}，超过了{limit}的上限",
            waited = waited,
            limit = limit
        );
        let basis = match age.at_most {
            Some(most) => say!(
                "The samples bracket the wait between {least} and {most}.",
                "根据样本，等待时间介于{least}和{most}之间。",
                least = Fact::Seconds(age.at_least),
                most = Fact::Seconds(most)
            ),
            None => say!(
                "It was written before the capture began; any longer figure assumes the same traffic then.",
                "该消息写入于采集开始之前；更长的估计值假定当时的流量与现在相同。"
            ),
        };
        return Some(Finding::new(Severity::Warning, confidence, title).on([age.series]).because(basis));
    }
    let (peak, frame) = trend?.peak_age.filter(|(peak, _)| *peak > sla)?;
    let title = say!(
        "The wait was over the limit of {limit} for a time, reaching at least {peak} at {time}",
        "等待时间曾超过{limit}的上限，在{time}达到至少{peak}",
        limit = limit,
        peak = Fact::Seconds(peak),
        time = wording::frame(trend?, frame)
    );
    Some(Finding::new(Severity::Info, Confidence::Observed, title))
}
