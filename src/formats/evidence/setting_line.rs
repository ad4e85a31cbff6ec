//! Splits one line of properties, YAML, source code, an environment or a limits listing into key and value.

pub const CALLS: [&str; 6] = [".put(", ".setProperty(", ".set(", ".option(", ".putIfAbsent(", ".withProperty("];
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, Debug)]
pub struct KeyValue<'a> {
    pub key: &'a str,
    /// Empty for a YAML key that holds others.
    pub value: &'a str,
    /// It is written `key: value`, so the keys above it may be part of its name.
    pub is_nested: bool,
}

pub fn split(line: &str) -> Option<KeyValue<'_>> {
    let line = line.trim();
    let flat = |key, value| Some(KeyValue { key, value, is_nested: false });
    if let Some(limit) =
        ["open files", "Max open files", "LimitNOFILE="].iter().find_map(|label| line.strip_prefix(label))
    {
        return flat(
            "open.files",
            limit.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit()))?,
        );
    }
    let line = line.trim_start_matches(['-', ' ', '{']).trim_start_matches("export ");
    if line.starts_with("KAFKA_HEAP_OPTS") {
        return flat("heap.bytes", line.split_once("-Xmx")?.1.split([' ', '"', '\'']).next()?);
    }
    let is_key_char = |c: char| c.is_ascii_alphanumeric() || "._-[]\"'".contains(c);
    let (key, rest) = line.split_at(line.find(|c| !is_key_char(c))?);
    if rest.starts_with('(') {
        let (key, value) = CALLS.iter().find_map(|call| line.split_once(call))?.1.split_once(',')?;
        let value = value.rsplit_once(')')?.0.trim();
        // The name of a variable is not its value.
        let is_variable = value.starts_with(char::is_alphabetic) && key.to_ascii_lowercase().contains("group");
        return flat(key.trim().trim_matches(QUOTES), if is_variable { "null" } else { plain(value) });
    }
    let key = key.trim_matches(QUOTES);
    let is_nested = match rest.trim_start().as_bytes() {
        _ if !key.contains(|c: char| c.is_ascii_alphabetic()) => return None,
        [b'=', ..] => false,
        [b':'] | [b':', b' ' | b'\t' | b'"', ..] => !line.starts_with(QUOTES),
        // Without a space it may be `topic:partition:offset`.
        [b':', value @ ..] if key.contains(['.', '-']) && !value.contains(&b':') => false,
        _ => return None,
    };
    Some(KeyValue { key, value: plain(&rest.trim_start()[1..]), is_nested })
}

/// The value without quotes, a comment, or what `kafka-configs` prints after it.
fn plain(value: &str) -> &str {
    let value = value.trim();
    if let Some(quoted) = value.strip_prefix(QUOTES) {
        return quoted.split(QUOTES).next().unwrap_or_default();
    }
    let end = [" #", "\t#", " //", " sensitive="].iter().filter_map(|mark| value.find(mark)).min();
    let value = value[..end.unwrap_or(value.len())].trim_end_matches([',', ';', '}', ' ', '\t']);
    if value.starts_with('#') { "" } else { value }
}

pub fn indentation(raw: &str) -> usize {
    raw.len() - raw.trim_start_matches(['>', ' ', '\t']).len()
}
