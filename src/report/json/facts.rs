//! Names the figures of a finding's sentences. They are the facts that word it, so the two cannot disagree.

use std::collections::BTreeMap;

use super::{Number, rounded};
use crate::locale::{Fact, Phrase};
use crate::rules::Finding;

struct NamedNumber {
    key: &'static str,
    unit: &'static str,
    value: Number,
}

pub fn of(finding: &Finding) -> BTreeMap<String, Number> {
    let mut facts = BTreeMap::new();
    for (place, sentence) in [&finding.title].into_iter().chain(finding.sentences()).enumerate() {
        for figure in figures(sentence) {
            // A sentence may be repeated with other figures, as for each of several partitions.
            if *facts.entry(figure.name()).or_insert(figure.value) != figure.value {
                facts.insert(format!("evidence_{place}_{}", figure.name()), figure.value);
            }
        }
    }
    facts
}

fn figures(phrase: &Phrase) -> Vec<NamedNumber> {
    let of_fact = |(key, fact): &(&'static str, Fact)| match fact {
        Fact::Phrase(inner) => {
            let mut inner = figures(inner);
            // A phrase such as "about {time}" does not know what its figure means; the sentence around it does.
            if let [only] = &mut inner[..] {
                only.key = key;
            }
            inner
        }
        _ => measure(key, fact).map(|(unit, value)| NamedNumber { key, unit, value }).into_iter().collect(),
    };
    phrase.facts.iter().flat_map(of_fact).collect()
}

/// Lists hold only names and partition numbers, which a finding has fields for.
fn measure(key: &'static str, fact: &Fact) -> Option<(&'static str, Number)> {
    let real = |unit, number: f64| number.is_finite().then(|| (unit, Number::Real(rounded(number))));
    let whole = |unit, number: i128| Some((unit, Number::Whole(number)));
    match *fact {
        // A bare count has no noun, so its key must end in one.
        Fact::Count(count) => whole(key.rsplit('_').next()?, count),
        Fact::Offsets(count) => whole("offsets", count),
        Fact::Counted(count, _, noun) => whole(noun, count as i128),
        Fact::Id(id) => whole(if key.ends_with("offset") { "offset" } else { "id" }, id.into()),
        Fact::Rate(rate) => real("per_second", rate),
        Fact::Seconds(seconds) => real("seconds", seconds),
        Fact::Milliseconds(milliseconds) => real("milliseconds", milliseconds),
        Fact::Share(share) => real("share", share),
        Fact::Ratio(ratio) => real("ratio", ratio),
        Fact::Time(time) if time.is_dated() => whole("epoch_seconds", time.0.div_euclid(1000).into()),
        Fact::Time(time) => whole("clock_seconds", time.0.div_euclid(1000).rem_euclid(86_400).into()),
        Fact::Text(_) | Fact::Field(_) | Fact::List(_) | Fact::Phrase(_) => None,
    }
}

impl NamedNumber {
    fn name(&self) -> String {
        if self.key.ends_with(self.unit) { self.key.to_owned() } else { format!("{}_{}", self.key, self.unit) }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::locale::say;
    use crate::model::Moment;
    use crate::rules::{Confidence, Severity};

    #[test]
    fn a_figure_is_named_by_its_key_and_its_unit() {
        let about = |seconds| say!("about {time}", "约{time}", time = Fact::Seconds(seconds));
        let range = say!("{from} {to}", "{from}{to}", from = Moment(1_772_446_500_000), to = Fact::Rate(1.0 / 3.0));
        let title = say!("{wait} {range} {who}", "{wait}{range}{who}", wait = about(90.0), range = range, who = "a");
        let stands = |offset| {
            say!("{offset} {members}", "{offset}{members}", offset = Fact::Id(offset), members = Fact::members(3))
        };
        let finding = Finding::new(Severity::Info, Confidence::Observed, title).because(stands(i64::MAX));
        let expected = json!({
            "wait_seconds": 90.0, "from_epoch_seconds": 1_772_446_500, "to_per_second": 0.333333,
            "offset": i64::MAX, "members": 3, "evidence_2_offset": 7,
        });
        assert_eq!(json!(of(&finding.because(stands(7)))), expected);
    }
}
