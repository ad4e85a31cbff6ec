//! Reads a group id as a stem and a suffix that a machine or a release added.

const SEPARATORS: [char; 3] = ['-', '_', '.'];
const UUID_PARTS: [usize; 5] = [8, 4, 4, 4, 12];
const UUID_LENGTH: usize = 36;

/// The id without a UUID, a long hexadecimal string or a long number at its end.
pub fn generated_stem(id: &str) -> Option<&str> {
    let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let uuid = id.len().checked_sub(UUID_LENGTH).and_then(|start| id.split_at_checked(start));
    if let Some((stem, _)) =
        uuid.filter(|(_, tail)| tail.split('-').map(str::len).eq(UUID_PARTS) && tail.split('-').all(is_hex))
    {
        return Some(stem.trim_end_matches(SEPARATORS));
    }
    let (stem, suffix) = id.rsplit_once(SEPARATORS)?;
    let digits = suffix.bytes().filter(u8::is_ascii_digit).count();
    let is_number = digits == suffix.len() && (digits >= 6 || (digits > 0 && stem == "console-consumer"));
    (is_number || (suffix.len() >= 8 && digits > 0 && is_hex(suffix))).then_some(stem)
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
