//! Finds passwords, tokens and logins in the user's text, wherever that text is shown or passed on.

mod environment;
mod keys;
mod logins;

use crate::sorting::Sorting;
use std::borrow::Cow;
use std::ops::Range;

pub use logins::without_login;

const MASK: &str = "********";
/// A full line of a PEM key has 64 characters, and no ordinary word has this many.
const SHORTEST_KEY_LINE: usize = 40;

pub fn holds_secret(text: &str) -> bool {
    text.lines().any(|line| !find(line).is_empty())
}

/// Text of any number of lines, with each secret replaced by asterisks.
pub fn mask_secrets(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let pairs = [""].iter().chain(&lines).zip(&lines);
    pairs.map(|(above, line)| mask_line(above, line)).collect::<Vec<_>>().join("\n")
}

/// The line `above` may hold the key of a secret in this one.
pub fn mask_line<'a>(above: &str, line: &'a str) -> Cow<'a, str> {
    let mut secrets = find(line);
    secrets.extend(continued(above.trim(), line));
    if secrets.is_empty() {
        return Cow::Borrowed(line);
    }
    secrets.order_by_key(|secret| secret.start);
    let (mut masked, mut shown_from) = (String::new(), 0);
    for secret in secrets {
        if secret.start > shown_from || masked.is_empty() {
            masked.extend([&line[shown_from..secret.start], MASK]);
        }
        shown_from = shown_from.max(secret.end);
    }
    Cow::Owned(masked + &line[shown_from..])
}

fn find(line: &str) -> Vec<Range<usize>> {
    let mut secrets = [keys::find(line), logins::find(line), environment::find(line)].concat();
    secrets.extend((line.trim().len() >= SHORTEST_KEY_LINE && is_base64(line)).then_some(0..line.len()));
    secrets.retain(|secret| !line[secret.clone()].trim().is_empty());
    secrets
}

/// A line of a PEM key.
fn is_base64(line: &str) -> bool {
    let body = line.trim().trim_end_matches(['\\', ' ']);
    !body.is_empty() && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
}

/// The value under a pod's `name:` or under a key that has none yet, and the short last line of a PEM key.
fn continued(above: &str, line: &str) -> Option<Range<usize>> {
    let start_of = |rest: &str| line.len() - rest.trim_start().len();
    let after = |text: &'_ str, key: &str| {
        let rest = text.trim_start_matches([' ', '\t', '-', '"']).strip_prefix(key)?;
        Some(text.len() - rest.trim_start_matches('"').strip_prefix(':')?.len())
    };
    if let Some((name, value)) = after(above, "name").zip(after(line, "value")) {
        let pair = format!("{}={}", above[name..].trim_matches([' ', '"', '\'', ',']), line[value..].trim());
        return holds_secret(&pair).then(|| start_of(&line[value..])..line.len());
    }
    let key = above.trim_end_matches(['\\', '|', '>', '-', ' ']);
    let is_open = key.ends_with([':', '=', '：']) || above.ends_with('\\');
    let is_value = is_open && keys::find(&format!("{key} x")).iter().any(|secret| secret.end > key.len() + 1);
    let is_last_of_key = above.len() >= SHORTEST_KEY_LINE && is_base64(above) && is_base64(line);
    (!line.trim().is_empty() && (is_value || is_last_of_key)).then(|| start_of(line)..line.len())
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
            "keytool -list -storepass hunter2",
            "$ kcat -b 'admin:a b/hunter2@k:9092'",
            "  - name: DB_PASSWORD\n    value: hunter2",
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
            "[09:15]ops@app-01:~$ LC_ALL=C.UTF-8 kcat -b secrets-kafka:9092 -L",
            "KAFKA_GROUP_ID=billing-v2",
            "KAFKA_HEAP_OPTS=-Xmx512M",
            "key.deserializer=org.apache.kafka.common.serialization.StringDeserializer",
            "at java.lang.Thread.run(java.base@17.0.2/Thread.java:833)",
        ];
        for line in lines {
            assert_eq!(mask_secrets(line), line);
        }
    }
}
