//! Hides the names that are typed into the options of an action.

use std::ops::Range;

use super::maker::PseudonymMaker;
use super::{Pseudonym, Pseudonyms};
use crate::model::Names;

/// These take only numbers, times and fixed words. Any other option is taken to hold a name.
const WITHOUT_NAMES: &str = "shell everything samples every history members speed traffic deadline current-members to \
    sla produce-rate consume-rate commit-interval";
/// These take a name that the input holds.
const NAMES_OF_THE_CASE: [&str; 3] = ["group", "in-cluster", "skip"];
/// Names of labels that Prometheus set-ups share.
const COMMON_LABELS: [&str; 10] =
    ["job", "instance", "cluster", "env", "environment", "region", "namespace", "service", "pod", "topic"];

/// Gives a pseudonym to each name in the pairs of option and value.
pub fn make<'a>(options: &'a [(String, String)], maker: &mut PseudonymMaker<'a>) -> Vec<Pseudonym> {
    let mut made: Vec<Pseudonym> = Vec::new();
    for (option, value) in options {
        let kind = kind_of(option);
        for name in names_in(option, value).into_iter().map(|place| &value[place]) {
            if !made.iter().any(|it| it.kind == kind && it.original == name) {
                made.push(Pseudonym { kind, pseudonym: maker.make(kind, name), original: name.to_owned() });
            }
        }
    }
    made
}

impl Pseudonyms {
    /// The options without a real name. One that the mapping lacks becomes a placeholder, such as `YOUR_SERVER`.
    /// `names` are those of the anonymized case.
    pub fn hide_options(&self, options: &[(String, String)], names: &Names) -> Vec<(String, String)> {
        let hide = |option: &str, value: &str| match option {
            "skip" => {
                let (topic, rest) = value.split_at(value.find([':', '：']).unwrap_or(value.len()));
                format!("{}{rest}", self.in_case(topic.trim(), names))
            }
            _ if NAMES_OF_THE_CASE.contains(&option) => self.in_case(value, names).to_owned(),
            _ => self.hide_names(option, value),
        };
        options.iter().map(|(option, value)| (option.clone(), hide(option, value))).collect()
    }

    /// A name of the case may be given as it really is or by its pseudonym.
    fn in_case<'a>(&self, name: &'a str, names: &'a Names) -> &'a str {
        let real = self.originals.find(name).filter(|_| names.find(name).is_none());
        real.map_or(name, |real| names.text(real))
    }

    fn hide_names(&self, option: &str, value: &str) -> String {
        let (kind, mut hidden) = (kind_of(option), value.to_owned());
        for place in names_in(option, value).into_iter().rev() {
            let known = self.list.iter().find(|it| it.kind == kind && it.original == value[place.clone()]);
            let pseudonym = known.map_or_else(|| format!("YOUR_{}", kind.to_uppercase()), |it| it.pseudonym.clone());
            // A login before the name goes with it.
            hidden.replace_range(if kind == "server" { 0..place.end } else { place }, &pseudonym);
        }
        hidden
    }
}

fn kind_of(option: &str) -> &'static str {
    match option {
        "bootstrap-server" => "server",
        "command-config" | "kafka-bin" => "path",
        "pod" => "pod",
        "namespace" => "namespace",
        "container" => "container",
        "label" => "label",
        _ => "option",
    }
}

fn names_in(option: &str, value: &str) -> Vec<Range<usize>> {
    if value.is_empty() || NAMES_OF_THE_CASE.contains(&option) || WITHOUT_NAMES.split(' ').any(|other| other == option)
    {
        return Vec::new();
    }
    // A password must not reach the mapping.
    let start = value.rfind('@').filter(|_| option == "bootstrap-server").map_or(0, |at| at + 1);
    if option == "label" { words_of_matchers(value) } else { std::iter::once(start..value.len()).collect() }
}

/// All but the punctuation of PromQL and of its patterns, so that what is left still parses as it did.
fn words_of_matchers(text: &str) -> Vec<Range<usize>> {
    let is_mark = |c: char| c.is_whitespace() || "{}\"'`=!~,|*+?()[]^$\\".contains(c);
    let mut next = 0;
    let words = text.split_inclusive(is_mark).filter_map(|piece| {
        let at = next;
        next += piece.len();
        let word = piece.trim_start_matches(['.', ':']);
        let start = at + piece.len() - word.len();
        let word = word.trim_end_matches(is_mark).trim_end_matches('.');
        let is_label = text[start + word.len()..].trim_start().starts_with(['=', '!']);
        // The shortest words belong to patterns, as in `\d{12}`.
        let is_syntax = word.len() < 2 || (word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_digit()));
        (!(is_syntax || is_label && COMMON_LABELS.contains(&word))).then_some(start..start + word.len())
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matchers_keep_their_form() {
        let hidden = |value| Pseudonyms::default().hide_names("label", value).replace("YOUR_LABEL", "X");
        assert_eq!(hidden(r#"{job="acme-kafka", acme_team != 'pay'}"#), r#"{job="X", X != 'X'}"#);
        assert_eq!(hidden("job=acme,env=生产"), "job=X,env=X");
        assert_eq!(hidden(r"instance=~db\d{12}\.acme.*"), r"instance=~X\d{12}\.X.*");
    }
}
