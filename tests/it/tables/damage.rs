//! What happens to a table on its way into a ticket, in the order in which it can happen.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    DropHeader,
    Colour,
    LogPrefix,
    HardWrap,
    Collapse,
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
    pub const ALL: [Damage; 14] = {
        use Damage::*;
        [
            DropHeader,
            Colour,
            LogPrefix,
            HardWrap,
            Collapse,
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

/// A terminal breaks at its width, and colour codes take up none of it.
fn hard_wrap(line: &str, width: usize) -> Vec<String> {
    let plain: Vec<char> = line.replace("\u{1b}[32m", "").replace("\u{1b}[0m", "").chars().collect();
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
