//! What may pass for a name in a message.

const LONGEST_NAME: usize = 255;

pub fn name(text: &str) -> Option<&str> {
    (!["", "null", "None"].contains(&text) && text.len() <= LONGEST_NAME).then_some(text)
}

pub fn word(text: &str) -> Option<&str> {
    name(text.split([' ', '\t', ',', ';', '"', '\'', '(', ')', ']', '}']).next()?.trim_end_matches(['.', ':']))
}
