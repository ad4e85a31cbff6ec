//! All of a group's breaks of one kind, told as one event.

use super::wording::step;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Break, BreakKind, Trend};
use crate::rules::{Confidence, Subject};
use crate::sorting::Sorting;

pub struct Breaks<'a> {
    pub trend: &'a Trend,
    pub last: &'a Break,
    pub series: Vec<usize>,
    pub size: f64,
    pub confidence: Confidence,
    frames: usize,
}

impl<'a> Breaks<'a> {
    pub fn find(subject: &Subject<'a>, kind: BreakKind) -> Option<Breaks<'a>> {
        let trend = subject.trend()?;
        let found = || trend.breaks.iter().filter(|found| found.kind == kind);
        let mut series: Vec<usize> = found().flat_map(|found| &found.sizes).map(|(series, _)| *series).collect();
        series.order();
        series.dedup();
        let size = found().flat_map(|found| &found.sizes).map(|(_, size)| size).sum();
        // Without times, snapshots in the wrong order look the same.
        let confidence = if trend.is_timed && found().any(|found| found.is_sure) {
            Confidence::Observed
        } else {
            Confidence::Suspected
        };
        Some(Breaks { trend, last: found().next_back()?, series, size, confidence, frames: found().count() })
    }

    pub fn when(&self) -> Phrase {
        let step = step(self.trend, self.last.frame);
        match self.frames {
            1 => say!("It happened {step}.", "发生在{step}。", step = step),
            times => say!(
                "It happened {times}, last {step}.",
                "共发生{times}次，最近一次在{step}。",
                times = Fact::times(times),
                step = step
            ),
        }
    }
}
