//! JSON, metric series and evidence: what is read from each, and the findings that rest on evidence.

mod damage;
mod evidence;
mod findings;
mod monitors;
mod saved;
mod scripts;
mod series;
mod tools;

use serde_json::Value;

use crate::support;

/// The named fields of an object, joined by spaces, with `-` for null.
fn fields(object: &Value, names: &[&str]) -> String {
    let text = |value: &Value| match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    names.iter().map(|name| text(&object[name])).collect::<Vec<_>>().join(" ")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// What `laglens parse` made of an input.
struct Parsed(Value);

fn parse(input: &str) -> Parsed {
    Parsed(support::dump(input, &[]))
}

/// The message with which an input is refused.
fn refusal(input: &str) -> String {
    support::case(input, &[]).analyze().err().unwrap_or_else(|| panic!("accepted: {input}")).to_string()
}

impl Parsed {
    /// Rows are sorted and joined by `, `, and snapshots by ` | `.
    fn columns(&self, names: &[&str]) -> String {
        let snapshot = |snapshot: &Value| {
            let rows = list(&snapshot["rows"]).iter().chain(list(&snapshot["totals"]));
            let mut rows: Vec<String> = rows.map(|row| fields(row, names)).collect();
            rows.sort();
            rows.join(", ")
        };
        list(&self.0["snapshots"]).iter().map(snapshot).collect::<Vec<_>>().join(" | ")
    }

    fn rows(&self) -> String {
        self.columns(&["group", "topic", "partition", "committed", "end", "lag"])
    }

    fn times(&self) -> Vec<String> {
        list(&self.0["snapshots"]).iter().map(|snapshot| fields(snapshot, &["time"])).collect()
    }

    fn notices(&self) -> Vec<String> {
        list(&self.0["notices"]).iter().map(|notice| fields(notice, &["code", "line"])).collect()
    }

    fn has_notice(&self, code: &str) -> bool {
        list(&self.0["notices"]).iter().any(|notice| notice["code"] == code)
    }

    fn evidence(&self, kind: &str, names: &[&str]) -> Vec<String> {
        let of_kind = list(&self.0["evidence"]).iter().filter(|item| item["kind"] == kind);
        of_kind.map(|item| fields(item, names)).collect()
    }
}

/// Checks every input before failing, so that one run shows all that are wrong.
fn assert_rows(cases: &[(&str, &str)]) {
    let read = |input: &str| match support::case(input, &[]).analyze() {
        Ok(_) => parse(input).rows(),
        Err(error) => error.to_string(),
    };
    let wrong = cases
        .iter()
        .map(|(input, expected)| (input, expected, read(input)))
        .filter(|(_, expected, read)| read != *expected);
    let wrong: Vec<String> =
        wrong.map(|(input, expected, read)| format!("{input}\nwanted {expected}\n   got {read}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
}
