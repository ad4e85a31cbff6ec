//! Turns the tool's own errors into findings.

use crate::locale::{Fact, Phrase, say};
use crate::model::{Evidence, Failure, Seen};
use crate::rules::{Confidence, Finding, Scene, Severity};

/// One finding for each group with a failure that `title` words, and one for such failures that name no group.
pub fn findings(scene: &Scene, title: fn(Failure) -> Option<Phrase>) -> Vec<Finding> {
    let worded = |item: &Evidence| if let Seen::Failed { failure } = item.seen { title(failure) } else { None };
    let finding = |evidence: &mut dyn Iterator<Item = &Evidence>,
                   groups: Vec<u32>,
                   last_row: Option<crate::model::Line>| {
        let failures: Vec<&Evidence> = evidence.filter(|item| worded(item).is_some()).collect();
        let last = failures.iter().max_by_key(|item| item.line)?;
        let has_recovered = last_row.is_some_and(|row| row > last.line);
        let finding = Finding::new(
            if has_recovered { Severity::Info } else { Severity::Warning },
            Confidence::Observed,
            worded(last)?,
        );
        let consequence = match has_recovered {
            true => say!(
                "A later run worked, so this is only a gap in the capture.",
                "之后的执行已成功，这只是采集中的一段空缺。"
            ),
            false => say!(
                "That run gave no offsets, so the lag at that moment is unknown, not zero.",
                "该次执行没有返回位点，当时的堆积量未知，并不是零。"
            ),
        };
        let recurs = say!("The tool said so {times}.", "工具共提示了{times}次。", times = Fact::times(failures.len()));
        Some(
            Finding { groups, ..finding }
                .at(failures.iter().map(|item| item.line))
                .because(consequence)
                .because((failures.len() > 1).then_some(recurs)),
        )
    };
    let timeline = scene.timeline;
    if !timeline.evidence.iter().any(|item| worded(item).is_some()) {
        return Vec::new();
    }
    let last_row = |rows: &[crate::timeline::Sample]| rows.iter().map(|row| row.line).max();
    let of_groups = scene.subjects().filter_map(|subject| {
        finding(&mut subject.evidence().iter(), vec![subject.index], last_row(timeline.samples_of(subject.group)))
    });
    let of_nobody = finding(
        &mut timeline.evidence.iter().filter(|item| item.group.is_none()),
        Vec::new(),
        last_row(&timeline.samples),
    );
    of_groups.chain(of_nobody).collect()
}
