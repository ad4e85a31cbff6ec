//! Verdicts, findings and forecasts.

mod accuracy;
mod changes;
mod clusters;
mod events;
mod forecasts;
mod kinds;
mod log_tickets;
mod never;
mod one_moment;
mod recordings;
mod rules;
mod simulated;
pub mod simulator;
mod statuses;
mod table;
mod tally;
mod tickets;

use laglens::{Format, Lang};
use serde_json::Value;

use crate::support::case;

fn findings(report: &Value) -> &[Value] {
    report["findings"].as_array().unwrap()
}

/// The codes of the findings that ask for action, most important first.
fn alarms(report: &Value) -> Vec<&str> {
    findings(report)
        .iter()
        .filter(|finding| finding["severity"] != "info")
        .map(|finding| finding["code"].as_str().unwrap())
        .collect()
}

/// The same without those that are only suspected. Nothing critical may be.
fn firm_alarms(report: &Value) -> Vec<&str> {
    let is_firm = |finding: &&Value| {
        finding["severity"] == "critical" || (finding["severity"] == "warning" && finding["confidence"] != "suspected")
    };
    findings(report).iter().filter(is_firm).map(|finding| finding["code"].as_str().unwrap()).collect()
}

fn verdict(report: &Value) -> &str {
    report["groups"][0]["verdict"].as_str().unwrap()
}

fn finding<'a>(report: &'a Value, code: &str) -> &'a Value {
    findings(report)
        .iter()
        .find(|finding| finding["code"] == code)
        .unwrap_or_else(|| panic!("no {code} in {}", report["findings"]))
}

/// All that the finding says, as JSON text.
fn said(report: &Value, code: &str) -> String {
    finding(report, code).to_string()
}

/// The text report on one line.
fn text(input: &str) -> String {
    unwrapped(&case(input, &[]).analyze().unwrap().render(Format::Text, Lang::En))
}

pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
