//! A lagging partition gets far more traffic than its siblings.

use crate::rules::prelude::*;
use crate::rules::shared::growth::{Growth, Reason};

pub const RULE: Rule = Rule {
    page: page!("hot-partition"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &["partition-skew"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let growth = Growth::of(subject)?;
    let Reason::Hot(series, usual) = &growth.reason else { return None };
    let traffic =
        series.iter().filter_map(|series| growth.trend.track(*series)).map(|track| track.traffic).fold(0.0, f64::max);
    let partitions = subject.scene.partitions(series);
    let title = match *usual > traffic / 1000.0 {
        true => say!(
            "Traffic on {partitions} is {ratio} times that of the others, and {pace}",
            "{partitions}的流量是其他分区的{ratio}倍，{pace}",
            partitions = partitions,
            ratio = Fact::Ratio(traffic / usual),
            pace = growth.pace()
        ),
        false => say!(
            "Nearly all traffic goes to {partitions}, and {pace}",
            "几乎所有流量都写入{partitions}，{pace}",
            partitions = partitions,
            pace = growth.pace()
        ),
    };
    let limit = say!(
        "A partition has one reader, so more members cannot share this load.",
        "一个分区只能由一个成员消费，增加成员无法分担这部分负载。"
    );
    Some(growth.finding(title).on(series.iter().copied()).by(growth.units[0].owner).because(limit))
}
