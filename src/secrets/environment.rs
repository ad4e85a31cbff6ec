//! An environment's variables may have any name, so a value is shown only if its name or its shape is harmless.

use std::ops::Range;

/// The last word of a name whose value says where and how a client runs.
const HARMLESS_NAMES: [&str; 24] = [
    "GROUP",
    "TOPIC",
    "TOPICS",
    "HOST",
    "HOSTNAME",
    "SERVER",
    "SERVERS",
    "BROKERS",
    "LISTENERS",
    "NAME",
    "NAMESPACE",
    "USER",
    "PATH",
    "HOME",
    "DIR",
    "LANG",
    "ALL",
    "TZ",
    "VERSION",
    "RESET",
    "STRATEGY",
    "PROTOCOL",
    "MECHANISM",
    "LEVEL",
];
/// Anything shorter is a switch or a size.
const SHORTEST_SECRET: usize = 6;

pub fn find(line: &str) -> Vec<Range<usize>> {
    let is_name_char = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let value_at = |(at, sign): (usize, &str)| {
        let before = line[..at].trim_end_matches(is_name_char);
        let name = &line[before.len()..at];
        // `NAME: value` is how a pod is described, but also how a log states its level.
        let is_listed = before.trim_matches([' ', '\t', '-']).is_empty();
        let is_variable = name.starts_with(|c: char| c.is_ascii_uppercase())
            && !before.ends_with(|c: char| c.is_alphanumeric() || ".-".contains(c))
            && (sign == "=" || (is_listed && name.contains('_') && line[at + 1..].starts_with(' ')));
        let rest = Some(&line[at + 1..]).filter(|_| is_variable)?;
        let rest = if sign == ":" { rest.trim_start() } else { rest };
        let (rest, value) = match rest.chars().next().filter(|c| "\"'".contains(*c)) {
            Some(quote) => (&rest[1..], rest[1..].split(quote).next()?),
            None => (rest, rest.split([' ', '\t', '"']).next()?),
        };
        // A listing does not quote a value with spaces, but a command may follow an assignment.
        let length = if is_listed && !rest.contains(" -") { rest.len() } else { value.len() };
        let start = line.len() - rest.len();
        (!is_harmless(name, value)).then_some(start..start + length)
    };
    line.match_indices(['=', ':']).filter_map(value_at).collect()
}

fn is_harmless(name: &str, value: &str) -> bool {
    let is_figure = value.bytes().all(|byte| byte.is_ascii_digit() || b".,:-+TZ".contains(&byte));
    let is_path = value.starts_with('/') && !value.contains(|c: char| c.is_ascii_uppercase() || "+=".contains(c));
    let is_address = value.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    value.len() < SHORTEST_SECRET
        || is_figure
        || is_path
        || is_address
        || value.starts_with("$(")
        || (name.ends_with("OPTS") || name.ends_with("OPTIONS"))
        || (name.ends_with("GROUP_ID") || name.ends_with("CLIENT_ID"))
        || name.rsplit('_').next().is_some_and(|last| HARMLESS_NAMES.contains(&last))
}
