//! Growth began when production rose.

use crate::metrics::{Cause, Episode};
use crate::rules::prelude::*;
use crate::rules::shared::growth;

pub const RULE: Rule = Rule {
    page: page!("producer-surge"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let title = |episode: &Episode| {
        let (before, during) = (Fact::Rate(episode.before.produce?), Fact::Rate(episode.during.produce?));
        Some(say!(
            "Production rose from {before} to {during}",
            "生产速率从{before}升至{during}",
            before = before,
            during = during
        ))
    };
    let other_side = |episode: &Episode| {
        let (before, during) = (Fact::Rate(episode.before.consume?), Fact::Rate(episode.during.consume?));
        Some(say!(
            "Commits went from {before} to {during}, which is the group's capacity.",
            "消费速率从{before}变为{during}，已达到该消费组的能力上限。",
            before = before,
            during = during
        ))
    };
    growth::change(subject, Cause::ProducerSurge, title, other_side)
}
