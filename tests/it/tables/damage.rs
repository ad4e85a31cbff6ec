//! What happens to a table on its way into a ticket, in the order in which it can happen.

use std::ops::Range;

use fastrand::Rng;

/// Markdown, Jira, HTML and forums.
#[rustfmt::skip]
const MARKS: [(&str, &str); 18] = [
    ("**", "**"), ("*", "*"), ("_", "_"), ("__", "__"), ("***", "***"), ("`", "`"), ("~~", "~~"), ("+", "+"), ("{{", "}}"),
    ("{color:red}", "{color}"), ("{color:#de350b}*", "*{color}"), ("{*}", "{*}"), ("<b>", "</b>"), ("<strong><em>", "</em></strong>"),
    ("<span style=\"color: red;\">", "</span>"), ("<font color=red>", "</font>"), ("<code>", "</code>"), ("[b]", "[/b]"),
];
#[rustfmt::skip]
const REMARKS: [&str; 10] = [
    "   <-- this one", " <- stuck since 09:15", " ← 这个分区", " <<<<", "  # not moving, 2 hours now", " // why?", " !!!", " 👈",
    "   (stuck)", "  this one is stuck",
];
const POINTERS: [&str; 8] = ["--> ", "=> ", "→", "👉 ", "* ", "- ", "! ", "this one -> "];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    DropHeader,
    Colour,
    LogPrefix,
    HardWrap,
    Collapse,
    MarkCell,
    MarkRow,
    Remark,
    Pointer,
    Diff,
    Prose,
    SoftWrap,
    SpecialSpaces,
    Indent,
    BlankLines,
    Fence,
    Quote,
    CarriageReturns,
    Cut,
}

impl Damage {
    pub const ALL: [Damage; 19] = {
        use Damage::*;
        [
            DropHeader,
            Colour,
            LogPrefix,
            HardWrap,
            Collapse,
            MarkCell,
            MarkRow,
            Remark,
            Pointer,
            Diff,
            Prose,
            SoftWrap,
            SpecialSpaces,
            Indent,
            BlankLines,
            Fence,
            Quote,
            CarriageReturns,
            Cut,
        ]
    };

    /// Whether all of the table is still there, in a form that leaves no doubt.
    pub fn is_harmless(self) -> bool {
        !matches!(self, Damage::DropHeader | Damage::HardWrap | Damage::SoftWrap | Damage::Cut)
    }

    /// Whether a person did it, to point at a row.
    pub fn is_mark(self) -> bool {
        matches!(self, Damage::MarkCell | Damage::MarkRow | Damage::Remark | Damage::Pointer | Damage::Diff)
    }

    pub fn apply(self, lines: Vec<String>, rng: &mut Rng) -> Vec<String> {
        let each = |change: &dyn Fn(&str) -> String| lines.iter().map(|line| change(line)).collect();
        let around = |top: &str, bottom: &str| [&[top.to_owned()], &lines[..], &[bottom.to_owned()]].concat();
        let (width, mut pick) = (rng.usize(60..140), |choices: [&'static str; 3]| rng.choice(choices).unwrap());
        match self {
            Damage::DropHeader => lines[1..].to_vec(),
            Damage::Colour => each(&|line| format!("\u{1b}[32m{line}\u{1b}[0m")),
            Damage::LogPrefix => {
                let prefix = pick(["2026-03-02T09:15:00Z ", "[pod/kafka-0] ", "09:15:00.120 INFO [main] "]);
                each(&|line| format!("{prefix}{line}"))
            }
            Damage::HardWrap => lines.iter().flat_map(|line| hard_wrap(line, width)).collect(),
            Damage::Collapse => {
                each(&|line| line.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
            }
            Damage::MarkCell => change_some(lines, rng, mark_cell),
            Damage::MarkRow => change_some(lines, rng, |line, rng| mark(line, 0..line.len(), rng)),
            Damage::Remark => change_some(lines, rng, |line, rng| format!("{line}{}", rng.choice(REMARKS).unwrap())),
            Damage::Pointer => change_some(lines, rng, |line, rng| format!("{}{line}", rng.choice(POINTERS).unwrap())),
            Damage::Diff => {
                let signs = [" ", " ", pick(["+", "-", "+ "])];
                lines.iter().map(|line| format!("{}{line}", rng.choice(signs).unwrap())).collect()
            }
            Damage::Prose => around(
                pick(["Here is the group lag:", "结果如下：", "It has 3 members"]),
                pick(["Thanks", "请帮忙看看", "Any idea why?"]),
            ),
            Damage::SoftWrap => lines.iter().flat_map(|line| soft_wrap(line, width)).collect(),
            Damage::SpecialSpaces => {
                let space = pick(["\u{a0}", "\u{3000}", "&nbsp;"]);
                each(&|line| line.replace(' ', space))
            }
            Damage::Indent => each(&|line| format!("    {line}")),
            Damage::BlankLines => lines.iter().flat_map(|line| [line.clone(), String::new()]).collect(),
            Damage::Fence => around(pick(["```text", "~~~", "{noformat}"]), "```"),
            Damage::Quote => {
                let mark = pick(["> ", ">> ", "# "]);
                each(&|line| format!("{mark}{line}"))
            }
            Damage::CarriageReturns => each(&|line| format!("{line}\r")),
            Damage::Cut => {
                let text = lines.join("\n");
                text[..text.floor_char_boundary(text.len() - width.min(text.len()) / 2)]
                    .split('\n')
                    .map(str::to_owned)
                    .collect()
            }
        }
    }
}

/// Changes one line below the first, and a quarter of the others. People do not see colour codes, so these are gone.
fn change_some(lines: Vec<String>, rng: &mut Rng, change: impl Fn(&str, &mut Rng) -> String) -> Vec<String> {
    let chosen = rng.usize(1..lines.len().max(2));
    let changed = |(index, line): (usize, String)| match index == chosen || (index > 0 && rng.u8(..4) == 0) {
        true => change(&without_colour(&line), rng),
        false => line,
    };
    lines.into_iter().enumerate().map(changed).collect()
}

fn mark_cell(line: &str, rng: &mut Rng) -> String {
    let words = line.split([' ', '\t', ',', '|']).scan(0, |start, word| {
        Some(std::mem::replace(start, *start + word.len() + 1)).map(|start| start..start + word.len())
    });
    let words: Vec<Range<usize>> = words.filter(|word| !word.is_empty()).collect();
    rng.choice(words).map_or(line.to_owned(), |word| mark(line, word, rng))
}

/// As an editor does, it leaves the spaces at either end outside.
fn mark(line: &str, part: Range<usize>, rng: &mut Rng) -> String {
    let ((opener, closer), text) = (rng.choice(MARKS).unwrap(), line[part.clone()].trim());
    let start = part.end - line[part].trim_start().len();
    if text.is_empty() {
        return line.to_owned();
    }
    [&line[..start], opener, text, closer, &line[start + text.len()..]].concat()
}

fn without_colour(line: &str) -> String {
    line.replace("\u{1b}[32m", "").replace("\u{1b}[0m", "")
}

/// A terminal breaks at its width, and colour codes take up none of it.
fn hard_wrap(line: &str, width: usize) -> Vec<String> {
    let plain: Vec<char> = without_colour(line).chars().collect();
    plain.chunks(width).map(|piece| piece.iter().collect()).collect()
}

fn soft_wrap(mut line: &str, width: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    while let Some(space) = line[..line.floor_char_boundary(width)].rfind(' ').filter(|_| line.len() > width) {
        pieces.push(line[..space].trim_end().to_owned());
        line = line[space..].trim_start_matches(' ');
    }
    pieces.push(line.to_owned());
    pieces
}
