//! Rare commits make lag rise and fall.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("commit-sawtooth"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend().filter(|trend| trend.noise.is_sawtooth())?;
    let normal = trend.normal_lag().filter(|lag| *lag >= 1.0)?;
    let title = say!(
        "Commits come about every {interval}, so lag of up to {normal} is normal",
        "约每{interval}提交一次，因此不超过{normal}条的积压属于正常",
        interval = Fact::Seconds(trend.noise.commit_interval),
        normal = Fact::about(normal)
    );
    let reading = say!(
        "Lag is counted from the last commit, so it climbs between commits even when every record is read at once.",
        "积压量从上次提交算起，即使消息都被即时处理，两次提交之间它也会上升。"
    );
    Some(Finding::new(Severity::Info, Confidence::Estimated, title).at(subject.first_lines()).because(reading))
}
