//! The parts of an id that a program made up.

/// Kafka's console consumer appends a random number to this.
pub const CONSOLE_STEM: &str = "console-consumer";

const UUID_PARTS: [usize; 5] = [8, 4, 4, 4, 12];
const UUID_LENGTH: usize = 36;

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Hexadecimal, with a digit to tell it from a word such as `feedface`.
pub fn is_hex_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit()) && text.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn is_uuid(text: &str) -> bool {
    text.chars().all(|c| c == '-' || c.is_ascii_hexdigit()) && text.split('-').map(str::len).eq(UUID_PARTS)
}

/// What comes before the UUID that `id` ends in, and that UUID.
pub fn split_uuid(id: &str) -> Option<(&str, &str)> {
    id.split_at_checked(id.len().checked_sub(UUID_LENGTH)?).filter(|(_, tail)| is_uuid(tail))
}
