//! Turns the tool's own errors into findings.

use std::ops::Range;

use crate::locale::{Fact, Phrase, say};
use crate::model::{Evidence, Failure, Seen};
use crate::rules::{Confidence, Finding, MeasuredCase, Severity};
use crate::timeline::Timeline;

/// One finding for each group with a failure that `title` words, and one for such failures that name no group.
pub fn findings(case: &MeasuredCase, title: fn(Failure) -> Option<Phrase>) -> Vec<Finding> {
    let timeline = case.timeline;
    let worded = |item: &Evidence| if let Seen::Failed { failure } = item.seen { title(failure) } else { None };
    let about = |failures: Vec<&Evidence>, series: Range<usize>| {
        let last = failures.iter().max_by_key(|item| (item.snapshot, item.time))?;
        Some(finding(worded(last)?, &failures, has_recovered(timeline, last, series)))
    };
    let of_groups = case.subjects_with_evidence().filter_map(|subject| {
        let failures = subject.evidence().iter().filter(|item| worded(item).is_some()).collect();
        Some(Finding { groups: vec![subject.index], ..about(failures, subject.group.series())? })
    });
    let unnamed = case.ungrouped_evidence().iter().filter(|item| worded(item).is_some()).collect();
    of_groups.chain(about(unnamed, timeline.all_series())).collect()
}

fn has_recovered(timeline: &Timeline, failure: &Evidence, series: Range<usize>) -> bool {
    timeline.samples(series).any(|row| {
        match timeline.time_of(row.group, row.snapshot).zip(failure.time).filter(|(read, failed)| read != failed) {
            Some((read, failed)) => read > failed,
            // In a run over all groups, one group's error stands among the others' rows.
            None if failure.group.is_none() => Some(row.snapshot) > failure.snapshot,
            None => (Some(row.snapshot), row.line) > (failure.snapshot, failure.line),
        }
    })
}

fn finding(title: Phrase, failures: &[&Evidence], has_recovered: bool) -> Finding {
    let (severity, consequence) = match has_recovered {
        true => (
            Severity::Info,
            say!(
                "A later run worked, so this is only a gap in the capture.",
                "之后的执行已成功，这只是采集中的一段空缺。"
            ),
        ),
        false => (
            Severity::Warning,
            say!("Whatever that run left out is unknown, not zero.", "该次执行未返回的数据属于未知，并不是零。"),
        ),
    };
    let recurs = say!("The tool said so {times}.", "工具共提示了{times}次。", times = Fact::times(failures.len()));
    let finding = Finding::new(severity, Confidence::Observed, title).at(failures.iter().map(|item| item.line));
    finding.because(consequence).because((failures.len() > 1).then_some(recurs))
}
