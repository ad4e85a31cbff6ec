//! The ticket reply as plain text. Lines are not wrapped, because ticket systems wrap them themselves.

use super::{printable, printable_lines};
use crate::report::reply::Reply;

pub fn render(reply: &Reply) -> String {
    let mut lines = vec![printable(&reply.verdict).into_owned()];
    for passage in &reply.passages {
        lines.push(String::new());
        if let [only] = &passage.items[..] {
            lines.push(format!("{}{}", passage.heading, printable(only).trim_end()));
            continue;
        }
        lines.push(passage.heading.trim_end().to_owned());
        for (item, number) in passage.items.iter().zip(1..) {
            let mark = if passage.is_numbered { format!("{number}.") } else { "-".to_owned() };
            lines.push(format!("{mark} {}", printable(item).trim_end()));
        }
    }
    if let Some((invitation, command)) = &reply.command {
        lines.extend([String::new(), invitation.clone(), printable_lines(command)]);
    }
    lines.join("\n") + "\n"
}
