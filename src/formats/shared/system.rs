//! The output of a system's own tools, whose numbers are no offsets and whose times are not those of a table.

use super::reader::Reader;
use super::words::head;
use crate::model::Line;

const TOOLS: [&str; 16] = [
    "ps", "pgrep", "jps", "jstat", "top", "free", "df", "du", "ls", "ll", "lsof", "netstat", "ss", "vmstat", "iostat",
    "ping",
];

/// Whether a typed command runs such a tool.
pub fn is_command(typed: &str) -> bool {
    typed.split_ascii_whitespace().find(|word| *word != "sudo").is_some_and(|program| TOOLS.contains(&program))
}

/// Whether the line follows such a command with no gap, or is a row of `ps` by its shape.
pub fn is_output(reader: &Reader<'_>, number: Line, line: &str) -> bool {
    reader.context.system_line.is_some_and(|above| above.0 + 1 == number.0) || is_process(line)
}

/// A process id in second place, and a terminal with the processor time one or three words after it.
fn is_process(line: &str) -> bool {
    let words: Vec<&str> = head(line, 256).split_ascii_whitespace().take(10).collect();
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_terminal = |word: &str| matches!(word, "?" | "??") || word.starts_with("pts/") || word.starts_with("tty");
    let is_time = |place: usize| {
        words.get(place).is_some_and(|word| word.contains(':') && word.split([':', '-', '.']).all(is_digits))
    };
    words.get(1).is_some_and(|id| is_digits(id))
        && words.iter().position(|word| is_terminal(word)).is_some_and(|at| is_time(at + 1) || is_time(at + 3))
}
