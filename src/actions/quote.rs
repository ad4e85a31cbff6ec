//! Writes the user's text as one literal of a target language. No result holds a control character that a
//! terminal would obey.

use std::fmt::Write;

/// Controls, and the invisible characters that break a line or turn its direction.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// One word of POSIX sh. No argument can hold a NUL, so callers refuse such text first.
pub fn sh(text: &str) -> String {
    let word = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    // shlex would quote a list of brokers or topics, although a comma means nothing outside braces.
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-:/,".contains(c)) {
        return text.to_owned();
    }
    if !text.contains(is_hidden) {
        return word(text);
    }
    // Command substitution drops final newlines, so those alone are written as they are.
    let body = text.trim_end_matches('\n');
    let mut escaped = String::new();
    for c in body.chars() {
        if is_hidden(c) || c == '\\' {
            c.to_string().bytes().for_each(|byte| _ = write!(escaped, "\\0{byte:03o}"));
        } else {
            escaped.push(c);
        }
    }
    let newlines = if body.len() < text.len() { word(&text[body.len()..]) } else { String::new() };
    format!("\"$(printf %b {})\"{newlines}", word(&escaped))
}

/// A script of our own for `sh -c`, in one pair of quotes so that it stays readable.
pub fn sh_script(script: &str) -> String {
    format!("'{}'", script.replace('\'', r"'\''"))
}

/// A PowerShell expression in plain ASCII: version 5.1 reads a script in the machine's own code page, and every
/// version takes curly quotes for straight ones.
pub fn powershell(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii() && !c.is_control();
    if text.chars().all(is_plain) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    format!("([regex]::Unescape('{}'))", with_unicode_escapes(text, |c| !is_plain(c) || matches!(c, '\\' | '\'')))
}

/// A double-quoted string, which PromQL and YAML spell alike.
pub fn string(text: &str) -> String {
    format!("\"{}\"", with_unicode_escapes(&text.replace('\\', "\\\\").replace('"', "\\\""), is_hidden))
}

/// A PromQL string in which Grafana finds no `$variable` or `[[variable]]` to replace.
pub fn grafana_string(text: &str) -> String {
    with_unicode_escapes(&string(text), |c| matches!(c, '$' | '['))
}

fn with_unicode_escapes(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if needs_escape(c) {
            c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(escaped, "\\u{unit:04x}"));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
