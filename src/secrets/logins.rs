//! Secrets that are known by their shape: a login in an address or after a flag, and the tokens of common services.

use std::ops::Range;

const TOKEN_STARTS: [&str; 8] = ["eyJ", "AKIA", "ASIA", "ghp_", "github_pat_", "glpat-", "glsa_", "xoxb-"];
const SHORTEST_TOKEN: usize = 20;
/// Programs that take a password after a flag of one letter.
const PASSWORD_FLAGS: [(&str, &str); 5] =
    [("mysql", "-p"), ("sshpass", "-p"), (" login ", "-p"), ("mongo", "-p"), ("redis-cli", "-a")];

/// A list of brokers with no login and no query. A password may hold any sign, so all before the last `@` goes, even
/// other brokers: one is enough to reach a cluster.
pub fn without_login(address: &str) -> String {
    let is_scheme = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let scheme = address.find("://").filter(|end| is_scheme(&address[..*end])).map_or(0, |end| end + 3);
    let hosts = address[scheme..].rsplit('@').next().unwrap_or_default();
    let hosts = hosts.split(['?', ';']).next().unwrap_or_default();
    format!("{}{}", &address[..scheme], hosts.trim_end_matches('/')).trim().to_owned()
}

pub fn find(line: &str) -> Vec<Range<usize>> {
    let place = |part: &str| {
        let start = part.as_ptr().addr() - line.as_ptr().addr();
        start..start + part.len()
    };
    let mut secrets: Vec<&str> = line.split([' ', '\t', '"']).filter_map(login).collect();
    // Between quotes, a password may hold a space.
    let quoted = ['"', '\''].into_iter().flat_map(|quote| line.split(quote).skip(1).step_by(2));
    secrets.extend(
        quoted
            .filter(|text| text.split(' ').next().is_some_and(|it| it.contains(':') && !it.ends_with(':')))
            .filter_map(login),
    );
    let is_token = |word: &&str| word.len() >= SHORTEST_TOKEN && TOKEN_STARTS.iter().any(|it| word.starts_with(it));
    secrets.extend(line.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c)).filter(is_token));
    for flag in ["-u", "--user", "--proxy-user"] {
        secrets.extend(values(line, flag).filter(|value| value.contains(':')));
    }
    for (_, flag) in PASSWORD_FLAGS.iter().filter(|(program, _)| line.contains(program)) {
        secrets.extend(values(line, flag));
    }
    secrets.into_iter().map(place).collect()
}

/// `user:password` before an `@`. In a URL a token may stand there alone.
fn login(word: &str) -> Option<&str> {
    let (before, _) = word.rsplit_once('@')?;
    let colon = before.find(':')?;
    if let Some(login) = before[colon..].strip_prefix("://") {
        return (login.contains(':') || !login.contains('/')).then_some(login);
    }
    let start = before[..colon].rfind(['=', '\'', '(', '[']).map_or(0, |at| at + 1);
    // A prompt may start with the time.
    let is_clock = before[start..].split([':', ']']).take(2).all(|part| part.len() == 2 && part.parse::<u8>().is_ok());
    (!is_clock).then_some(&before[start..])
}

/// What follows each `flag`, after a space, an `=` or nothing.
fn values<'a>(line: &'a str, flag: &'a str) -> impl Iterator<Item = &'a str> {
    line.match_indices(flag).filter(|(at, _)| line[..*at].ends_with(' ')).filter_map(move |(at, _)| {
        let value = line[at + flag.len()..].trim_start_matches([' ', '=']);
        match value.chars().next().filter(|c| "\"'".contains(*c)) {
            Some(quote) => value[1..].split(quote).next(),
            None => value.split(' ').next(),
        }
    })
}
