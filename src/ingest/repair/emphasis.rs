//! Removes the pairs of marks with which Markdown, Jira and chat tools stress a cell or a row.

/// The longest first.
#[rustfmt::skip]
const PAIRS: [(&str, &str); 11] = [
    ("***", "***"), ("**", "**"), ("*", "*"), ("__", "__"), ("_", "_"), ("++", "++"), ("+", "+"), ("~~", "~~"), ("==", "=="),
    ("{{", "}}"), ("`", "`"),
];
const LONGEST_SPAN: usize = 1024;
const MOST_NESTED: usize = 3;

pub fn is_cell_edge(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '|' | '"')
}

/// The word or cell that `text` starts with.
pub fn cell_at(text: &str) -> &str {
    text[..text.floor_char_boundary(LONGEST_SPAN)].split(is_cell_edge).next().unwrap_or_default()
}

pub fn may_hold_pair(line: &str) -> bool {
    line.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'+' | b'~' | b'=' | b'{' | b'}' | b'`'))
}

pub fn remove(line: &str, is_name: &dyn Fn(&str) -> bool) -> String {
    let mut plain = line.to_owned();
    for _ in 0..MOST_NESTED {
        let Some(less) = without_pairs(&plain, is_name) else { break };
        plain = less;
    }
    // The other half of these went with the line's quote marks, or stands on the line before.
    let plain: String = plain
        .split_inclusive(is_cell_edge)
        .map(|cell| if is_name(cell_at(cell)) { cell.to_owned() } else { cell.replace('`', "") })
        .collect();
    let open = ["**", "*", "~~", "}}"].iter().find_map(|mark| plain.strip_suffix(mark));
    open.filter(|text| text.ends_with(char::is_alphabetic)).map_or(plain.clone(), str::to_owned)
}

/// `None` if the line has no pair.
fn without_pairs(line: &str, is_name: &dyn Fn(&str) -> bool) -> Option<String> {
    let (mut plain, mut rest) = (String::with_capacity(line.len()), line);
    while !rest.is_empty() {
        let stressed = PAIRS.iter().find_map(|pair| stressed(rest, *pair)).filter(|_| !is_name(cell_at(rest)));
        let (kept, after) =
            stressed.unwrap_or_else(|| rest.split_at(rest.find(is_cell_edge).map_or(rest.len(), |at| at + 1)));
        plain.push_str(kept);
        rest = after;
    }
    (plain.len() < line.len()).then_some(plain)
}

/// What the pair at the start of `text` holds, and what follows it. A longer run of one mark is a rule or a redaction.
fn stressed<'t>(text: &'t str, (opener, closer): (&str, &str)) -> Option<(&'t str, &'t str)> {
    let inside = text.strip_prefix(opener).filter(|inside| !inside.starts_with([' ', '\t']))?;
    let is_run = inside.starts_with(&opener[..1]) && opener != "__";
    let closes = |at: &usize| {
        let (held, after) = (&inside[..*at], &inside[at + closer.len()..]);
        !held.ends_with([' ', '\t'])
            && !held.ends_with(&closer[..1])
            && (after.is_empty() || after.starts_with(is_cell_edge))
    };
    let window = &inside[..inside.floor_char_boundary(LONGEST_SPAN)];
    let end = window.match_indices(closer).map(|(at, _)| at).find(closes).filter(|_| !is_run)?;
    let held = &inside[..end];
    (held.contains(char::is_alphanumeric)
        || held.trim_matches(['*', '_']).split_whitespace().take(8).all(|word| word == "-") && held.contains('-'))
    .then(|| (held, &inside[end + closer.len()..]))
}
