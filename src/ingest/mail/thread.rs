//! Parts a mail's body into its own message and those that it quotes.

use std::collections::BTreeMap;

use super::Letter;
use crate::ingest::File;
use crate::locale::find_time;

const SENDER: [&str; 5] = ["From:", "发件人", "寄件者", "Von:", "De :"];
const SENT: [&str; 8] = ["Sent:", "Date:", "发送时间", "日期", "时间", "寄件日期", "Gesendet:", "Envoyé"];
const WROTE: [&str; 5] = ["wrote:", "写道", "寫道", "schrieb", "a écrit"];

/// Oldest first, since snapshots without times are taken in the order given.
pub fn letters(name: &str, body: &str) -> Vec<File> {
    let lines: Vec<(usize, &str)> = body.lines().map(unquoted).collect();
    let mut by_age = BTreeMap::from([(0, String::new())]);
    // For each depth of marks, the headers seen at it: Outlook quotes a message below its header, without marks.
    let mut headers: BTreeMap<usize, usize> = BTreeMap::new();
    let (mut age, mut depth, mut above) = (0, 0, "");
    for (index, &(marks, line)) in lines.iter().enumerate() {
        if !line.trim().is_empty() {
            let is_header = opens_header(&lines[index..]);
            if is_header || marks < depth || (marks > depth && !goes_on(above)) {
                *headers.entry(marks).or_default() += usize::from(is_header);
                headers.split_off(&(marks + 1));
                age = marks + headers.values().sum::<usize>();
            }
            (depth, above) = (marks, line);
        }
        by_age.entry(age).or_default().extend([line, "\n"]);
    }
    let letter = |(number, text): (usize, String)| match number {
        0 => Letter::file(name, text, false),
        _ => Letter::file(&format!("{name}/quoted {number}"), text, true),
    };
    by_age.into_values().enumerate().rev().map(letter).collect()
}

fn unquoted(mut line: &str) -> (usize, &str) {
    let mut marks = 0;
    while let Some(rest) = line.strip_prefix('>') {
        (marks, line) = (marks + 1, rest.strip_prefix(' ').unwrap_or(rest));
    }
    (marks, line)
}

fn starts_with(line: &str, fields: &[&str]) -> bool {
    fields.iter().any(|field| line.trim_start_matches([' ', '*']).starts_with(field))
}

fn opens_header(lines: &[(usize, &str)]) -> bool {
    starts_with(lines[0].1, &SENDER) && lines.iter().take(6).any(|(_, line)| starts_with(line, &SENT))
}

/// A mark below such a line is a shell's prompt, or sets off the output that was taken at that time.
fn goes_on(line: &str) -> bool {
    line.ends_with('\\') || (find_time(&line[..line.floor_char_boundary(200)]).is_some() && !is_about_a_message(line))
}

/// A line that the mail program added, to say who wrote a message and when.
pub fn is_about_a_message(line: &str) -> bool {
    starts_with(line, &SENDER)
        || starts_with(line, &["On ", "To:", "Cc:", "Subject:", "收件人", "抄送", "主题", "Sent:", "发送时间"])
        || (starts_with(line, &SENT) && line.contains([',', '年']))
        || WROTE.iter().any(|wrote| line.contains(wrote))
}
