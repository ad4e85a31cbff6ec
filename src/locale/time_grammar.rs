//! Reads dates and clock times as people and programs spell them, in English and Chinese.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of, satisfy, space0};
use nom::combinator::{map_opt, not, opt, value, verify};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::spelled_time::{PLAUSIBLE_YEARS, SpelledDate, SpelledTime, Zone};

/// The first time in a line, with the bytes that it covers.
pub fn find_time(line: &str) -> Option<(Range<usize>, SpelledTime)> {
    if line.bytes().filter(u8::is_ascii_digit).take(3).count() < 3 {
        return None;
    }
    let mut before = ' ';
    line.char_indices().find_map(|(at, first)| {
        let previous = std::mem::replace(&mut before, first);
        let is_free = !previous.is_ascii_alphanumeric();
        let text = &line[at..];
        // Kafka 3.8 and 3.9 glue the next output to a client id, so a full date may start inside a word.
        let (rest, time) = match first {
            '0'..='9' if !is_free => verify(dated, |_| text.starts_with("20") && year_first(text).is_ok()).parse(text),
            '0'..='9' if ":.".contains(previous) => dated(text),
            '0'..='9' | '上' | '下' => alt((dated, clock_first)).parse(text),
            'A'..='Z' | '一' | '二' | '三' | '四' | '五' | '六' | '日' | '星' => dated(text),
            'a'..='z' if is_free => dated(text),
            _ => return None,
        }
        .ok()?;
        Some((at..line.len() - rest.len(), time))
    })
}

/// A cell or an option that starts with a time. A date alone means its midnight.
pub fn parse_time(text: &str) -> Option<SpelledTime> {
    let text = text.trim();
    match (find_time(text), date(text)) {
        (Some((span, time)), _) if span.start == 0 => Some(time),
        (_, Ok(("", date))) => Some(SpelledTime { date: Some(date), millisecond_of_day: 0, zone: Zone::Unstated }),
        _ => None,
    }
}

/// The same, with nothing after the time. Words such as "yesterday" or a zone's name must not be ignored.
pub fn parse_only_time(text: &str) -> Option<SpelledTime> {
    let text = text.trim();
    parse_time(text).filter(|_| find_time(text).is_none_or(|(span, _)| span.end == text.len()))
}

/// `UTC`, `+08:00`, `UTC-5` or an abbreviation that only one zone uses, as seconds east of UTC.
pub fn parse_offset(text: &str) -> Option<i32> {
    match zone(text.trim()) {
        Ok(("", Zone::Stated(east))) => Some(east),
        _ => None,
    }
}

type Parsed<'a, T> = IResult<&'a str, T>;

fn digits<'a>(fewest: usize, most: usize) -> impl Parser<&'a str, Output = i32, Error = nom::error::Error<&'a str>> {
    map_opt(take_while_m_n(fewest, most, |c: char| c.is_ascii_digit()), |digits: &str| digits.parse().ok())
}

fn gap(text: &str) -> Parsed<'_, &str> {
    take_while(|c| " ,，\t\u{a0}\u{202f}".contains(c))(text)
}

fn year(text: &str) -> Parsed<'_, i32> {
    verify(digits(4, 4), |year| (1900..PLAUSIBLE_YEARS.end).contains(year)).parse(text)
}

/// The place in `names` of a word, which may be cut to three letters or more.
fn named<'a>(names: &[&str], text: &'a str) -> Parsed<'a, i32> {
    let spells = |name: &str, word: &str| name.get(..word.len()).is_some_and(|name| name.eq_ignore_ascii_case(word));
    let place = |word: &str| names.iter().position(|name| word.len() >= 3 && spells(name, word));
    terminated(map_opt(alpha1, place), opt(char('.'))).map(|place| place as i32 + 1).parse(text)
}

fn month_name(text: &str) -> Parsed<'_, i32> {
    #[rustfmt::skip]
    const MONTHS: [&str; 12] = ["january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"];
    alt((|text| named(&MONTHS, text), terminated(digits(1, 2), (space0, char('月'))))).parse(text)
}

fn weekday(text: &str) -> Parsed<'_, ()> {
    const DAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let chinese = (opt(alt((tag("星期"), tag("周")))), one_of("一二三四五六日天"));
    terminated(alt((value((), |text| named(&DAYS, text)), value((), chinese))), gap).parse(text)
}

fn plain_date(year: Option<i32>, month: i32, day: i32) -> SpelledDate {
    SpelledDate { year, month, day, is_ambiguous: false }
}

fn year_first(text: &str) -> Parsed<'_, SpelledDate> {
    let joint = |marks| delimited(space0, one_of(marks), space0);
    (digits(4, 4), joint("-/.年"), digits(1, 2), joint("-/.月"), digits(1, 2), opt((space0, one_of("日号"))))
        .map(|(year, _, month, _, day, _)| plain_date(Some(year), month, day))
        .parse(text)
}

fn year_last(text: &str) -> Parsed<'_, SpelledDate> {
    let year = alt((year, terminated(digits(2, 2), not(digit1)).map(|year| 2000 + year)));
    (digits(1, 2), one_of("-/."), digits(1, 2), one_of("-/."), year)
        .map(|(first, joint, second, _, year)| match first > 12 || joint == '.' {
            true => plain_date(Some(year), second, first),
            false => {
                SpelledDate { is_ambiguous: second <= 12 && second != first, ..plain_date(Some(year), first, second) }
            }
        })
        .parse(text)
}

fn date(text: &str) -> Parsed<'_, SpelledDate> {
    let joint = || take_while(|c| " -/,".contains(c));
    let day = || terminated(digits(1, 2), (not(digit1), opt(alt(["日", "号", "st", "nd", "rd", "th"].map(tag)))));
    let month_first = (month_name, joint(), day(), opt(preceded(gap, year)));
    let day_first = (day(), joint(), month_name, opt(preceded(joint(), year)));
    let spelled = alt((
        year_first,
        year_last,
        (verify(year, |year| PLAUSIBLE_YEARS.contains(year)), digits(2, 2), digits(2, 2))
            .map(|(year, month, day)| plain_date(Some(year), month, day)),
        month_first.map(|(month, _, day, year)| plain_date(year, month, day)),
        day_first.map(|(day, _, month, year)| plain_date(year, month, day)),
        (digits(2, 2), one_of("-/"), digits(2, 2)).map(|(month, _, day)| plain_date(None, month, day)),
    ));
    let is_possible = |date: &SpelledDate| (1..=12).contains(&date.month) && (1..=31).contains(&date.day);
    preceded(opt(weekday), verify(spelled, is_possible)).parse(text)
}

fn millisecond_of_day(hour: i32, minute: i32, second: i32) -> Option<i64> {
    (hour < 24 && minute < 60 && second <= 60).then(|| i64::from((hour * 60 + minute) * 60 + second) * 1000)
}

fn clock(text: &str) -> Parsed<'_, i64> {
    let (text, early) = opt(terminated(alt((value(0, tag("上午")), value(12, tag("下午")))), space0)).parse(text)?;
    let (text, (hour, _, minute)) = (digits(1, 2), one_of(":：时点"), digits(2, 2)).parse(text)?;
    let (text, second) = terminated(opt(preceded(one_of(":：分"), digits(2, 2))), not(digit1)).parse(text)?;
    let (text, fraction) = terminated(opt(preceded(one_of(".,"), digit1)), opt(one_of("分秒"))).parse(text)?;
    let half = alt((value(0, alt((tag_no_case("am"), tag("上午")))), value(12, alt((tag_no_case("pm"), tag("下午"))))));
    let (rest, late) = opt(delimited(gap, half, not(satisfy(|c| c.is_ascii_alphabetic())))).parse(text)?;
    let hour = early.or(late).map_or(hour, |half| hour % 12 + half);
    let thousandths = fraction.and_then(|digits| format!("{digits:0<3.3}").parse().ok()).unwrap_or(0);
    let time = millisecond_of_day(hour, minute, second.unwrap_or(0)).map(|time| time + thousandths);
    map_opt(nom::combinator::success(()), move |()| time).parse(rest)
}

/// The clock of a file name or a compact ISO time: 101500, 10-15-00 or 1015.
fn compact_clock(text: &str) -> Parsed<'_, i64> {
    let joint = || opt(one_of("-_."));
    let parts = (digits(2, 2), joint(), digits(2, 2), opt(preceded(joint(), digits(2, 2))), not(digit1));
    map_opt(parts, |(hour, _, minute, second, ())| millisecond_of_day(hour, minute, second.unwrap_or(0))).parse(text)
}

fn zone(text: &str) -> Parsed<'_, Zone> {
    let offset = || {
        let parts = (one_of("+-"), verify(digits(1, 2), |hours| *hours <= 14), opt((opt(char(':')), digits(2, 2))));
        terminated(parts, not(digit1)).map(|(sign, hours, minutes)| {
            Zone::Stated((hours * 60 + minutes.map_or(0, |(_, minutes)| minutes)) * if sign == '+' { 60 } else { -60 })
        })
    };
    let universal = alt((tag_no_case("UTC"), tag_no_case("GMT")));
    alt((preceded(opt(universal), offset()), map_opt(alpha1, abbreviated_zone))).parse(text)
}

fn abbreviated_zone(name: &str) -> Option<Zone> {
    let hours = |hours: i32| Some(Zone::Stated(hours * 3600));
    match name {
        "Z" | "z" | "UTC" | "utc" | "GMT" | "WET" => hours(0),
        "CET" | "BST" | "WEST" => hours(1),
        "CEST" | "EET" | "SAST" => hours(2),
        "EEST" | "MSK" => hours(3),
        "WIB" | "ICT" => hours(7),
        "HKT" | "SGT" | "AWST" => hours(8),
        "JST" | "KST" => hours(9),
        "AEST" => hours(10),
        "AEDT" => hours(11),
        "NZST" => hours(12),
        "NZDT" => hours(13),
        "BRT" => hours(-3),
        "EDT" => hours(-4),
        "EST" | "CDT" => hours(-5),
        "MDT" => hours(-6),
        "MST" | "PDT" => hours(-7),
        "PST" => hours(-8),
        "CST" => Some(Zone::Ambiguous(8 * 3600)),
        "IST" => Some(Zone::Ambiguous(19_800)),
        _ => None,
    }
}

fn zone_after(text: &str) -> Parsed<'_, Zone> {
    opt(preceded(opt(char(' ')), zone)).map(|zone| zone.unwrap_or(Zone::Unstated)).parse(text)
}

fn dated(text: &str) -> Parsed<'_, SpelledTime> {
    let (after_date, mut date) = date(text)?;
    let joint =
        (gap, opt(weekday), opt(alt((tag("at"), tag("@"), tag("T"), tag("t"), tag("_"), tag("-"), tag(":")))), gap);
    let has_year = date.year.is_some();
    let compact = preceded(opt(one_of("T_- ")), verify(compact_clock, |_| has_year));
    let (rest, (millisecond_of_day, mut zone)) =
        (alt((preceded(joint, clock), compact)), zone_after).parse(after_date)?;
    // `date` prints the year last.
    let (rest, late_year) = opt(verify(preceded(gap, year), |_| !has_year)).parse(rest)?;
    date.year = date.year.or(late_year);
    if let (Zone::Ambiguous(east), true) = (zone, text[..text.len() - rest.len()].contains('月')) {
        zone = Zone::Stated(east);
    }
    Ok((rest, SpelledTime { date: Some(date), millisecond_of_day, zone }))
}

fn clock_first(text: &str) -> Parsed<'_, SpelledTime> {
    (clock, not(char(':').and(digit1)), zone_after, opt(preceded(gap, date)))
        .map(|(millisecond_of_day, (), zone, date)| SpelledTime { date, millisecond_of_day, zone })
        .parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::locale::{DateOrder, rfc3339};

    #[test]
    fn reads_the_usual_spellings() {
        let spellings = [
            "Fri Dec 25 17:01:33 UTC 2026",
            "Fri 25 Dec 2026 05:01:33 PM UTC",
            "Fri Dec 25 12:01:33 PM EST 2026",
            "2026年 12月 26日 星期六 01:01:33 CST",
            "六 12月 26 01:01:33 CST 2026",
            "2026年12月25日 下午5:01:33",
            "2026年12月25日 17时01分33秒",
            "===== 2026-12-25 17:01:33 =====",
            "### 2026-12-25T17:01:33Z begin",
            "2026-12-26T01:01:33+08:00",
            "[2026/12/25 17:01:33,000] INFO",
            "12/25/2026, 5:01:33 PM - info:",
            "25.12.2026 17:01:33",
            "Friday, December 25, 2026 5:01:33 PM",
            "25/Dec/2026:17:01:33 +0000",
            "17:01:33 25/12/2026",
            "lag-20261225-170133.txt",
            "lag_2026-12-25_17-01-33.txt",
            "worker-02026-12-25 17:01:33",
            "worker-0Fri Dec 25 17:01:33 UTC 2026",
            "Every 2.0s: kafka-consumer-groups --describe    kafka-1: Fri Dec 25 17:01:33 2026",
        ];
        for text in spellings {
            let time = find_time(text).and_then(|(_, time)| time.moment(None, DateOrder::MonthFirst));
            assert_eq!(time.and_then(rfc3339).as_deref(), Some("2026-12-25T17:01:33Z"), "{text}");
        }
    }

    #[test]
    fn finds_no_time_in_addresses_or_offsets() {
        for text in ["orders:10:15", "10.0.0.1:9092", "orders 0 120 150 30", "/fe80:0:0:0:11:22:33:44", "1:2345"] {
            assert_eq!(find_time(text), None, "{text}");
        }
    }
}
