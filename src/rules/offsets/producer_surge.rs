//! Growth began when production rose.

use crate::metrics::{Cause, Scope};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("producer-surge"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::Surge { before, during } = found.cause else { return None };
    let production = match found.attribution.scope {
        Scope::Topic(topic) => {
            say!("Production on {topic}", "{topic}的生产速率", topic = subject.case.timeline.names.text(topic))
        }
        _ => say!("Production", "生产速率"),
    };
    let title = say!(
        "{production} rose from {produced_before} to {produced_after}, and {growth}",
        "{production}从{produced_before}升至{produced_after}，{growth}",
        production = production,
        produced_before = Fact::Rate(before.produce?),
        produced_after = Fact::Rate(during.produce?),
        growth = found.pace()
    );
    Some(found.growing(title).because(found.onset()).because(wording::consumption(before, during)))
}
