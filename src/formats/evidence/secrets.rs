//! Hides passwords, tokens and JAAS lines wherever the input itself is shown.

use std::borrow::Cow;
use std::ops::Range;

const MASK: &str = "********";

/// A key that holds one of these has a secret for its value.
const SECRET_KEYS: [&str; 17] = [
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
    "密码",
];
/// The rest of the line is secret after one of these.
const OPENERS: [&str; 4] = ["jaas.config", "loginmodule", "bearer ", "private key....."];

/// The line with each secret replaced by asterisks.
pub fn mask_secrets(line: &str) -> Cow<'_, str> {
    // Keeps every byte in its place, and spells `API_KEY` and `api-key` as `api.key`.
    let plain = line.to_ascii_lowercase().replace(['_', '-'], ".");
    let mut secrets: Vec<Range<usize>> = Vec::new();
    for key in SECRET_KEYS {
        let mut from = 0;
        while let Some(end) = plain[from..].find(key).map(|at| from + at + key.len()) {
            let value = value_after(line, &plain, end);
            from = value.as_ref().map_or(end, |value| value.end);
            secrets.extend(value);
        }
    }
    secrets.extend(OPENERS.iter().filter_map(|opener| Some(plain.find(opener)? + opener.len()..line.len())));
    secrets.extend(logins(line));
    secrets.retain(|secret| !line[secret.clone()].trim().is_empty());
    if secrets.is_empty() {
        return Cow::Borrowed(line);
    }
    secrets.sort_by_key(|secret| secret.start);
    let (mut masked, mut shown_from) = (String::new(), 0);
    for secret in secrets {
        if secret.start > shown_from || masked.is_empty() {
            masked.extend([&line[shown_from..secret.start], MASK]);
        }
        shown_from = shown_from.max(secret.end);
    }
    Cow::Owned(masked + &line[shown_from..])
}

/// The value of the key that has a secret word ending at `end`. A name such as `token-service` has none.
fn value_after(line: &str, plain: &str, end: usize) -> Option<Range<usize>> {
    let is_key_char = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let key_end = end + plain[end..].bytes().take(64).take_while(|byte| is_key_char(char::from(*byte))).count();
    let before = &line[line.floor_char_boundary(end.saturating_sub(128))..end];
    let is_option = before.rsplit([' ', '\t']).next().is_some_and(|word| word.starts_with("--"));
    let after_key = line[key_end..].trim_start_matches(['"', '\'', '\\', ']']);
    let is_argument = after_key.starts_with(',')
        && (after_key.len() < line.len() - key_end || plain[end..key_end].ends_with(".config"));
    let is_call = after_key.starts_with('(') && key_end == end;
    let value = match after_key.trim_start().strip_prefix(['=', ':', '：', '>']) {
        Some(value) if is_partition_offset(value) => return None,
        Some(value) => value,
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

/// Logins in a URL, after curl's `-u`, in a broker's JAAS file, and the body of a PEM key.
fn logins(line: &str) -> Vec<Range<usize>> {
    let word_from = |start: usize| line[start..].split([' ', '/', '\t']).next().unwrap_or_default();
    let in_urls = line.match_indices("://").filter_map(|(at, _)| Some(at + 3..at + 3 + word_from(at + 3).rfind('@')?));
    let options = [" -u ", " --user "].into_iter().flat_map(|option| line.match_indices(option));
    let after_options = options.map(|(at, option)| at + option.len()).filter(|start| word_from(*start).contains(':'));
    let after_options =
        after_options.map(|start| start..line[start..].find(' ').map_or(line.len(), |length| start + length));
    let jaas_user = line.find("user_").and_then(|at| Some(at + word_from(at).find("=\"")? + 1..line.len()));
    let body = line.trim().trim_end_matches(['\\', ' ']);
    let is_pem = body.len() >= 40 && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
    in_urls.chain(after_options).chain(jaas_user).chain(is_pem.then_some(0..line.len())).collect()
}

#[cfg(test)]
mod tests {
    use super::mask_secrets;

    #[test]
    fn hides_a_secret_however_it_is_written() {
        let lines = [
            "ssl.keystore.password=hunter2",
            "ssl.keystore.password hunter2",
            "  key-store-password: 'hunter2'  # rotate",
            "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"a\" password=\"hunter2\";",
            "    password=\"a\\\"hunter2\";",
            "    user_admin=\"hunter2\"",
            "props.put(\"ssl.key.password\", \"hunter2\");",
            "props.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG, \"hunter2\");",
            "config.setPassword(\"hunter2\");",
            "{\"user\":\"a\",\"apiKey\":\"hunter2\",\"lag\":3}",
            "export AWS_SECRET_ACCESS_KEY=hunter2",
            "basic.auth.user.info=a:hunter2",
            "$ curl -u admin:hunter2 https://metrics.example",
            "$ curl https://admin:hunter2@metrics.example/api",
            "$ curl -H 'Authorization: Bearer hunter2'",
            "$ rpk group describe a --password hunter2",
            "<password>hunter2</password>",
            "密码：hunter2",
            "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQChunter2",
        ];
        for line in lines {
            assert!(!mask_secrets(line).contains("hunter2"), "{line}");
        }
        assert_eq!(mask_secrets("{\"token\":\"x\",\"lag\":3}"), "{\"token\":\"********\",\"lag\":3}");
    }

    #[test]
    fn leaves_offsets_and_settings_alone() {
        let lines = [
            "password-reset  tokens  0  120  150  30  -  -  -",
            "\"token-service\",\"secrets\",0,120,150",
            "tokens:0:150",
            "max.poll.records=500",
        ];
        for line in lines {
            assert_eq!(mask_secrets(line), line);
        }
    }
}
