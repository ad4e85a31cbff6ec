//! Reads a group id as a stem and a suffix that a machine or a release added.

use crate::kinds::ids::{CONSOLE_STEM, is_hex_number, is_number, split_uuid};

const SEPARATORS: [char; 3] = ['-', '_', '.'];
/// People choose shorter numbers, such as a year or a port, and shorter hexadecimal strings occur by chance.
const FEWEST_DIGITS: usize = 6;
const FEWEST_HEX_DIGITS: usize = 8;

/// The id without a UUID, a long hexadecimal string or a long number at its end.
pub fn generated_stem(id: &str) -> Option<&str> {
    if let Some((stem, _)) = split_uuid(id) {
        return Some(stem.trim_end_matches(SEPARATORS));
    }
    let (stem, suffix) = id.rsplit_once(SEPARATORS)?;
    let is_random = is_number(suffix) && (suffix.len() >= FEWEST_DIGITS || stem == CONSOLE_STEM);
    (is_random || (suffix.len() >= FEWEST_HEX_DIGITS && is_hex_number(suffix))).then_some(stem)
}

/// The id without its mark of a release, and a number that is greater for a later one. Twins such as blue and green
/// have none, since either may be the later.
pub fn release(id: &str) -> (&str, Option<i64>) {
    if let Some(stem) = generated_stem(id) {
        return (stem, None);
    }
    let Some((stem, suffix)) = id.rsplit_once(SEPARATORS) else { return (id, Some(0)) };
    match suffix.to_ascii_lowercase().as_str() {
        "old" => (stem, Some(-1)),
        "new" => (stem, Some(i64::MAX)),
        "blue" | "green" => (stem, None),
        // A bare number may count instances, so all such ids are of one release.
        number if number.len() <= 2 && number.parse::<u8>().is_ok() => (stem, Some(1)),
        suffix => suffix
            .strip_prefix('v')
            .and_then(|number| number.parse().ok())
            .map_or((id, Some(0)), |number| (stem, Some(number))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_machine_made_suffixes_count_as_generated() {
        assert_eq!(generated_stem("etl-1fae3f32-d4d1-47bf-b1b1-caa33f793daf"), Some("etl"));
        assert_eq!(generated_stem("etl_1767225600000"), Some("etl"));
        assert_eq!(generated_stem("console-consumer-731"), Some("console-consumer"));
        for id in ["etl-2024", "etl-feedface", "订单-v2", "etl-"] {
            assert_eq!(generated_stem(id), None, "{id}");
        }
    }
}
