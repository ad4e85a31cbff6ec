//! Signs that a name is not as the tool printed it.

/// What is left of a mark whose other half was lost. A name that is all marks was redacted.
pub fn has_stray_mark(name: &str) -> bool {
    let is_marked = |word: &str| {
        let has_mark = ["**", "~~", "==", "++", "{{", "}}", "{color", "</"].iter().any(|mark| word.contains(mark));
        let has_edge = word.starts_with(['*', '+']) || word.ends_with(['*', '+']);
        (has_mark || has_edge) && !word.contains("***") && word.contains(char::is_alphanumeric)
    };
    name.split(' ').any(is_marked)
}

/// Whether one name is the other with a piece, a space or a remark more.
pub fn is_variant(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.replace(' ', ""));
    !one.is_empty() && !other.is_empty() && (one.contains(&other) || other.contains(&one))
}
