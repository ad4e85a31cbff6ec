//! Lag of one or two, with probably nothing waiting.

use crate::metrics::TopicLoad;
use crate::metrics::thresholds::{GROUPS_FOR_RESIDUAL_LAG, RESIDUAL_LAG};
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("residual-lag"), needs: &[Need::Offsets], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let timeline = subject.case.timeline;
    if timeline.groups.len() > GROUPS_FOR_RESIDUAL_LAG {
        return None;
    }
    let rows = |topic: &TopicLoad| subject.metrics.rows(timeline, topic.series.clone());
    // Beside larger lags, a lag of one is just a small lag.
    let is_all_small = |topic: &&TopicLoad| {
        topic.lag.sums == 0
            && topic.lag.backlog() <= i128::from(RESIDUAL_LAG) * i128::from(topic.lag.counted)
            && rows(topic).all(|(_, row)| row.offsets.backlog() <= RESIDUAL_LAG)
    };
    let lingers = |series: usize| !matches!(timeline.series(series).last_two(), Some([before, _]) if before.offsets.backlog() == 0);
    let residual = subject
        .metrics
        .live_topics()
        .filter(is_all_small)
        .flat_map(rows)
        .filter(|(series, row)| row.offsets.backlog() > 0 && lingers(*series));
    let series: Vec<usize> = residual.map(|(series, _)| series).collect();
    series.first()?;
    let title = say!(
        "A lag of 1 or 2 remains on {partitions}, probably with no record waiting",
        "{partitions}残留 1 到 2 条积压，很可能并没有消息在等待",
        partitions = subject.case.partitions(&series)
    );
    let reading = say!(
        "A transaction marker or a commit one short leaves exactly this. It is a real record only if the log end moves on and the commit does not.",
        "事务标记或提交时少加了 1 都会造成这种现象。只有最大位点继续前进而消费位点不动时，才是真的卡住。"
    );
    Some(Finding::new(Severity::Info, Confidence::Suspected, title).on(series).because(reading))
}
