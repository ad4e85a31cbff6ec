//! Growth began when consumption fell.

use crate::metrics::Cause;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("consumer-slowdown"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::Slowdown { before, during, .. } = found.cause else { return None };
    let title = say!(
        "Consumption fell from {consumed_before} to {consumed_after}, and {growth}",
        "消费速率从{consumed_before}降至{consumed_after}，{growth}",
        consumed_before = Fact::Rate(before.consume?),
        consumed_after = Fact::Rate(during.consume?),
        growth = found.pace()
    );
    Some(found.growing(title).because(found.onset()).because(wording::production(before, during)))
}
