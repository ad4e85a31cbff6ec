//! Secrets that are known by the key or the flag before them.

use std::ops::Range;

/// A key that holds one of these has a secret for its value.
const SECRET_KEYS: [&str; 20] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "credential",
    "apikey",
    "api.key",
    "accesskey",
    "access.key",
    "private.key",
    "keystore.key",
    "user.info",
    "authorization",
    "cookie",
    "connection.string",
    "密码",
    "密钥",
    "口令",
];
/// These are parts of other words too, so they count only at the end of a key.
const SECRET_ENDINGS: [&str; 11] =
    ["pass", "pw", "psw", "pswd", "creds", "auth", ".key", "accountkey", ".sig", "signature", "salt"];
/// The rest of the line is secret after one of these.
const OPENERS: [&str; 4] = ["jaas.config", "loginmodule", "bearer ", "private key....."];
/// Bounds the work for each secret word in a long line.
const LONGEST_KEY: usize = 64;

pub fn find(line: &str) -> Vec<Range<usize>> {
    // Keeps every byte in its place, and spells `API_KEY` and `api-key` as `api.key`.
    let plain = line.to_ascii_lowercase().replace(['_', '-'], ".");
    let mut secrets: Vec<Range<usize>> = Vec::new();
    for key in SECRET_KEYS.iter().chain(&SECRET_ENDINGS) {
        let mut from = 0;
        while let Some(end) = plain[from..].find(key).map(|at| from + at + key.len()) {
            let goes_on = plain[end..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.');
            let value = if goes_on && SECRET_ENDINGS.contains(key) { None } else { value_after(line, &plain, end) };
            from = value.as_ref().map_or(end, |value| value.end);
            secrets.extend(value);
        }
    }
    secrets.extend(OPENERS.iter().filter_map(|opener| Some(plain.find(opener)? + opener.len()..line.len())));
    // A broker's JAAS file lists each user with a password.
    let user = line.find("user_").and_then(|at| Some(at + line[at..].split(' ').next()?.find("=\"")? + 1));
    secrets.extend(user.map(|start| start..line.len()));
    secrets
}

/// The value of the key that has a secret word ending at `end`. A name such as `token-service` has none.
fn value_after(line: &str, plain: &str, end: usize) -> Option<Range<usize>> {
    let is_key_char = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let key_end =
        end + plain[end..].bytes().take(LONGEST_KEY).take_while(|byte| is_key_char(char::from(*byte))).count();
    let before = &line[line.floor_char_boundary(end.saturating_sub(2 * LONGEST_KEY))..end];
    let is_option = before.rsplit([' ', '\t']).next().is_some_and(|word| word.starts_with('-'));
    let after_key = line[key_end..].trim_start_matches(['"', '\'', '\\', ']']);
    let is_argument = after_key.starts_with(',')
        && (after_key.len() < line.len() - key_end || plain[end..key_end].ends_with(".config"));
    let is_call = after_key.starts_with('(') && key_end == end;
    // A sentence, or a pod's variable in JSON.
    let is_password = ["password", "密码"].iter().any(|word| plain[..end].ends_with(word));
    let links: &[&str] = if is_password { &[" is ", "是", "为"] } else { &[] };
    let linked = links.iter().chain(&[",\"value\":", ", \"value\":"]).find_map(|link| after_key.strip_prefix(link));
    let value = match after_key.trim_start().strip_prefix(['=', ':', '：', '>']) {
        Some(value) if is_partition_offset(value) || (key_end > end && is_port(after_key)) => return None,
        Some(value) => value,
        None if let Some(value) = linked.filter(|_| key_end == end) => value,
        None if is_call || (is_argument && before.contains('(')) => &after_key[1..],
        None if is_option || (key_end == end && before.ends_with(".password")) => after_key,
        None => return None,
    };
    let value = value.trim_start();
    let start = line.len() - value.len();
    match value.chars().next().filter(|c| ['"', '\''].contains(c)) {
        Some(quote) => {
            let closing = value.match_indices(quote).skip(1).find(|(at, _)| !value[..*at].ends_with('\\'));
            Some(start + 1..closing.map_or(line.len(), |(at, _)| start + at))
        }
        None => Some(start..line.len()),
    }
}

/// `kafka-get-offsets` prints `tokens:0:150`.
fn is_partition_offset(value: &str) -> bool {
    let is_number = |text: &str| text.trim_end().parse::<u64>().is_ok();
    value.len() < 40
        && value.split_once(':').is_some_and(|(partition, offset)| is_number(partition) && is_number(offset))
}

/// Of a host such as `secrets-kafka:9092`.
fn is_port(after_key: &str) -> bool {
    let word = after_key.strip_prefix(':').and_then(|rest| rest.split([' ', ',', '/', '"', '\'', ')']).next());
    word.is_some_and(|word| word.parse::<u16>().is_ok())
}
