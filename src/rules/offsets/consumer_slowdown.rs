//! Growth began when consumption fell.

use crate::metrics::{Cause, Episode};
use crate::rules::prelude::*;
use crate::rules::shared::growth;

pub const RULE: Rule = Rule {
    page: page!("consumer-slowdown"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let title = |episode: &Episode| {
        let (before, during) = (Fact::Rate(episode.before.consume?), Fact::Rate(episode.during.consume?));
        Some(say!(
            "Consumption fell from {before} to {during}",
            "消费速率从{before}降至{during}",
            before = before,
            during = during
        ))
    };
    let other_side = |episode: &Episode| {
        let (before, during) = (Fact::Rate(episode.before.produce?), Fact::Rate(episode.during.produce?));
        Some(say!(
            "Production was {before} before and {during} after.",
            "生产速率此前为{before}，此后为{during}。",
            before = before,
            during = during
        ))
    };
    growth::change(subject, Cause::ConsumerSlowdown, title, other_side)
}
