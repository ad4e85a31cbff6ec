//! The application's most frequent exceptions, and whether they began with an incident.

use crate::locale::Phrase;
use crate::metrics::Trend;
use crate::metrics::thresholds::LOGGED_ONSET;
use crate::model::{Evidence, Moment, Seen};
use crate::rules::prelude::*;
use crate::sorting::Sorting;

pub const RULE: Rule =
    Rule { page: page!("application-errors"), needs: &[Need::ClientLog], replaces: &[], check: Check::Case(check) };

const MOST_CLASSES: usize = 3;

struct ThrownClass<'a> {
    name: &'a str,
    count: usize,
    period: Option<(Moment, Moment)>,
}

fn check(case: &MeasuredCase) -> Vec<Finding> {
    case.subjects_with_evidence().map(Some).chain([None]).filter_map(|subject| describe(case, subject)).collect()
}

fn describe(case: &MeasuredCase, subject: Option<Subject>) -> Option<Finding> {
    let beside = subject.map_or_else(|| case.ungrouped_evidence(), |subject| subject.evidence());
    let mut classes = classes(beside);
    let trend = subject.and_then(|subject| subject.trend());
    let coincides =
        |class: &ThrownClass| trend.zip(class.period).is_some_and(|(trend, (first, _))| begins_incident(trend, first));
    // Of two that come equally often, the client's own only wraps the other.
    classes.order_by_key(|class| std::cmp::Reverse((coincides(class), class.count, !class.name.starts_with("Kafka"))));
    let top = classes.first()?;
    let finding = match coincides(top) {
        true => Finding::new(
            Severity::Warning,
            Confidence::Suspected,
            say!("{class} began with the backlog", "{class}与积压同时开始出现", class = top.name),
        ),
        false => Finding::new(
            Severity::Info,
            Confidence::Observed,
            say!(
                "The application logs exceptions, most often {class}",
                "应用日志中有异常，最多的是{class}",
                class = top.name
            ),
        ),
    };
    let finding = classes.iter().take(MOST_CLASSES).map(sentence).fold(finding, Finding::because);
    let lines = beside.iter().filter(|item| matches!(item.seen, Seen::Thrown { .. })).map(|item| item.line);
    Some(Finding { groups: subject.iter().map(|subject| subject.index).collect(), ..finding }.at(lines))
}

fn classes(evidence: &[Evidence]) -> Vec<ThrownClass<'_>> {
    let mut classes: Vec<ThrownClass> = Vec::new();
    for item in evidence {
        if let Seen::Thrown { class, count } = &item.seen {
            classes.push(ThrownClass {
                name: class,
                count: *count as usize,
                period: item.time.map(|time| (time, time)),
            });
        }
    }
    classes.order_by_key(|class| class.name);
    classes.dedup_by(|next, kept| {
        let is_same = next.name == kept.name;
        if is_same {
            kept.count += next.count;
            kept.period = kept.period.into_iter().chain(next.period).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        }
        is_same
    });
    classes
}

fn begins_incident(trend: &Trend, first: Moment) -> bool {
    let starts = trend.incidents.iter().filter(|incident| !incident.began_earlier);
    starts
        .filter_map(|incident| trend.frames[incident.start].time)
        .any(|start| first.seconds_since(start).abs() <= LOGGED_ONSET)
}

fn sentence(class: &ThrownClass) -> Phrase {
    let period = match class.period {
        Some((first, last)) if first < last => {
            say!(", from {first} to {last}", "，从{first}到{last}", first = first, last = last)
        }
        Some((only, _)) => say!(", at {only}", "，时间为{only}", only = only),
        None => say!("", ""),
    };
    say!(
        "{class}: {thrown}{period}.",
        "{class}：{thrown}次{period}。",
        class = class.name,
        thrown = Fact::times(class.count),
        period = period
    )
}
