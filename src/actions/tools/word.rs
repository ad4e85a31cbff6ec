//! A path or an address as one word of a command. Its variables expand, and nothing else in it is obeyed.

use crate::actions::quote;
use crate::model::{CallPiece, pieces};

pub fn variables(word: &str) -> impl Iterator<Item = CallPiece<'_>> {
    pieces(word).into_iter().filter(|piece| !matches!(piece, CallPiece::Text(_)))
}

pub fn sh(word: &str) -> String {
    let spell = |piece: &CallPiece| match piece {
        CallPiece::Text(text) => quote::sh(text),
        CallPiece::Variable(name) | CallPiece::Environment(name) => format!("\"${name}\""),
    };
    if word.is_empty() { quote::sh(word) } else { pieces(word).iter().map(spell).collect() }
}

/// An expression for a script, which has copied each variable from the environment.
pub fn powershell(word: &str) -> String {
    let spell = |piece: &CallPiece| match piece {
        CallPiece::Text(text) => quote::powershell(text),
        CallPiece::Variable(name) | CallPiece::Environment(name) => format!("\"${name}\""),
    };
    if word.is_empty() {
        quote::powershell(word)
    } else {
        pieces(word).iter().map(spell).collect::<Vec<_>>().join(" + ")
    }
}

/// An argument as one would type it in PowerShell.
pub fn typed_in_powershell(word: &str) -> String {
    if !word.starts_with('-') && word.chars().all(|c| c.is_alphanumeric() || "._-:/\\".contains(c)) {
        // A bare word such as `007` or `1kb` would be a number.
        let is_number = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(':');
        return if is_number { format!("'{word}'") } else { word.to_owned() };
    }
    let pieces = pieces(word);
    let spell = |piece: &CallPiece| match (piece, pieces.len()) {
        (CallPiece::Text(text), _) => text.replace('`', "``").replace('$', "`$").replace('"', "`\""),
        (CallPiece::Variable(name), 1) => format!("${name}"),
        (CallPiece::Environment(name), 1) => format!("$env:{name}"),
        (CallPiece::Variable(name), _) => format!("${{{name}}}"),
        (CallPiece::Environment(name), _) => format!("${{env:{name}}}"),
    };
    format!("\"{}\"", pieces.iter().map(spell).collect::<String>())
}
