//! All of one member's commits stand still.

use crate::rules::prelude::*;
use crate::rules::shared::frozen::{Frozen, Reach};

pub const RULE: Rule = Rule {
    page: page!("stalled-member"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Owners],
    replaces: &["partition-skew", "slow-member"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let frozen = Frozen::find(subject, Reach::Member)?;
    let mut owners: Vec<_> = frozen.tracks.iter().map(|track| frozen.trend.units[track.unit].owner).collect();
    owners.sort_unstable();
    owners.dedup();
    let title = say!(
        "No commit for {span} from {members}, on {partitions}",
        "{members}已有{span}没有提交，涉及{partitions}",
        span = frozen.span(),
        members = Fact::list(owners.iter().map(|owner| subject.scene.member(*owner))),
        partitions = subject.scene.partitions(&frozen.series())
    );
    let contrast = say!(
        "Other members go on committing, which points to the instance and not to the data.",
        "其他成员仍在正常提交，问题更可能出在该实例而不是数据上。"
    );
    Some(frozen.finding(title).by(owners[0]).because(contrast))
}
