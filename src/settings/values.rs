//! Reads typed values from option text. A failure is the phrase for what was expected.

use jiff::SignedDuration;

use crate::locale::{Fact, Phrase, SpelledTime, parse_time, say};

const LONGEST_SECONDS: f64 = 10.0 * 365.0 * 86400.0;

/// Trims `text`, and joins the thousands of the number that it starts with. `1,5` is left for the caller to judge.
fn ungrouped(text: &str) -> String {
    const SEPARATORS: [char; 6] = [',', '，', '_', ' ', '\u{a0}', '\u{202f}'];
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && !SEPARATORS.contains(&c)).unwrap_or(text.len());
    let (number, rest) = text.split_at(text[..end].trim_end().len());
    let groups: Vec<&str> = number.split(SEPARATORS).collect();
    let has_lead = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    if has_lead && groups[1..].iter().all(|group| group.len() == 3) { groups.concat() + rest } else { text.to_owned() }
}

/// Seconds, from `90`, `90s`, `5m`, `1h 30m`, `2d` or `5分钟`.
pub fn duration(text: &str) -> Result<f64, Phrase> {
    let units = [("分钟", "m"), ("分", "m"), ("小时", "h"), ("秒", "s"), ("天", "d")];
    let text = units.iter().fold(ungrouped(text).to_lowercase(), |text, (zh, en)| text.replace(zh, en));
    let days = || text.trim_end_matches(['a', 'y', 's']).strip_suffix('d')?.trim().parse::<f64>().ok();
    let spelled = || text.parse::<SignedDuration>().ok().map(|duration| duration.as_secs_f64());
    let seconds = text.parse().ok().or_else(spelled).or_else(|| days().map(|days| days * 86400.0));
    seconds
        .filter(|seconds| (0.001..=LONGEST_SECONDS).contains(seconds))
        .ok_or(say!("a duration above zero, such as 30s, 5m or 2h", "大于零的时长，如 30s、5m 或 2h"))
}

pub fn number(text: &str, least: f64) -> Result<f64, Phrase> {
    let number = ungrouped(text).trim_end_matches("/s").parse().ok();
    number.filter(|number| (least..1e15).contains(number)).ok_or(say!(
        "a plain number, at least {least}",
        "不小于{least}的数字",
        least = least.to_string()
    ))
}

pub fn whole(text: &str) -> Result<usize, Phrase> {
    let number = ungrouped(text).parse::<u32>().ok().filter(|number| *number > 0);
    number.map(|number| number as usize).ok_or(say!("a whole number above zero", "大于零的整数"))
}

pub fn time(text: &str) -> Result<SpelledTime, Phrase> {
    parse_time(text).ok_or(say!("a time such as 2026-03-02T09:15:00Z", "时间，如 2026-03-02T09:15:00Z"))
}

pub fn flag(text: &str) -> Result<bool, Phrase> {
    choice(text, [("true", true), ("false", false)])
}

pub fn choice<T: Copy, const N: usize>(text: &str, choices: [(&str, T); N]) -> Result<T, Phrase> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    chosen.map(|(_, value)| *value).ok_or(say!(
        "one of {names}",
        "{names}之一",
        names = Fact::list(choices.map(|(name, _)| name))
    ))
}

pub fn pair<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str), Phrase> {
    text.rsplit_once('=').ok_or(say!("a pair such as {example}", "形如{example}的一对值", example = example))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_may_be_grouped() {
        for text in ["1,000", " 1 000 ", "1，000", "1_000", "1,000.0", "1,000/s"] {
            assert_eq!(number(text, 0.0), Ok(1000.0), "{text}");
        }
        assert_eq!(whole("1,234,567"), Ok(1_234_567));
        assert_eq!([duration("1,200s"), duration("1,200 s"), duration("1h 30m")], [Ok(1200.0), Ok(1200.0), Ok(5400.0)]);
    }

    #[test]
    fn a_decimal_comma_is_not_taken_for_thousands() {
        for text in ["1,5", "0,500", "1,0000", "1000,000", ",000", "1,000,"] {
            assert!(number(text, 0.0).is_err(), "{text}");
        }
    }
}
