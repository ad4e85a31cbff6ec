//! How the customer calls Kafka's tools, as a pasted command shows it.

use serde::{Deserialize, Serialize};

use super::Name;

/// Holds no login. Each text may name shell variables, which [`pieces`] finds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Access {
    /// The value of `--bootstrap-server`.
    pub server: Option<String>,
    /// The value of `--command-config`.
    pub config: Option<String>,
    /// What stood before the tool's name, with its final slash.
    pub folder: Option<String>,
    /// Null when the command was none of Kafka's own tools.
    pub ending: Option<Ending>,
    /// The words that enter a container, such as `kubectl exec kafka-0`.
    pub exec: Vec<String>,
    /// The variables are the container's, not those of the shell that enters it.
    pub expands_inside: bool,
    /// The shell may hold a broker's variables.
    pub on_broker: bool,
    /// It was typed in PowerShell or cmd.exe.
    pub on_windows: bool,
}

/// How the tools' names end. Confluent's have no ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Sh,
    Bat,
    Bare,
}

impl Ending {
    pub fn text(self) -> &'static str {
        match self {
            Ending::Sh => ".sh",
            Ending::Bat => ".bat",
            Ending::Bare => "",
        }
    }
}

/// One pasted command, or what a dump kept of it.
#[derive(Clone, Debug)]
pub struct Call {
    pub cluster: Name,
    pub server: Name,
    /// The block that it printed, if it printed any.
    pub next_block: u32,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallPiece<'a> {
    Text(&'a str),
    /// `$NAME` or `${NAME}`.
    Variable(&'a str),
    /// `$env:NAME` or `%NAME%`, which PowerShell keeps apart from its own variables.
    Environment(&'a str),
}

/// Splits a word at its variables. Any other `$`, as in `$(…)`, is text.
pub fn pieces(word: &str) -> Vec<CallPiece<'_>> {
    let is_at_home = word.starts_with("~/") || word.starts_with("~\\");
    let mut pieces = Vec::from_iter(is_at_home.then_some(CallPiece::Variable("HOME")));
    let (mut start, mut at) = (pieces.len(), 0);
    while let Some(sign) = word[at..].find(['$', '%']).map(|found| at + found) {
        at = sign + 1;
        if let Some((variable, length)) = leading_variable(&word[sign..]) {
            pieces.extend([CallPiece::Text(&word[start..sign]), variable]);
            (start, at) = (sign + length, sign + length);
        }
    }
    pieces.push(CallPiece::Text(&word[start..]));
    pieces.retain(|piece| *piece != CallPiece::Text(""));
    pieces
}

fn leading_variable(text: &str) -> Option<(CallPiece<'_>, usize)> {
    let forms = [("${env:", "}"), ("$env:", ""), ("%", "%"), ("${", "}"), ("$", "")];
    forms.into_iter().find_map(|(opening, closing)| {
        let rest = text.get(..opening.len())?.eq_ignore_ascii_case(opening).then(|| &text[opening.len()..])?;
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let is_whole = name.starts_with(|c: char| !c.is_ascii_digit()) && rest[name.len()..].starts_with(closing);
        let piece =
            if opening.ends_with([':', '%']) { CallPiece::Environment(name) } else { CallPiece::Variable(name) };
        is_whole.then_some((piece, opening.len() + name.len() + closing.len()))
    })
}
