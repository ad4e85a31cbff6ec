//! When the backlog is to be gone: after a duration, or at a time on the clock.

use crate::actions::Target;
use crate::error::Error;
use crate::locale::{Fact, Locale, Phrase, SpelledTime, TimeZone, Zone, parse_only_time, say};
use crate::metrics::thresholds::DAY;
use crate::model::Moment;
use crate::settings::{Settings, duration};

pub enum TypedDeadline {
    Within(f64),
    By(SpelledTime),
}

#[derive(Clone, Copy)]
pub struct Due {
    /// From the last snapshot.
    pub seconds: f64,
    /// `None` when that snapshot has no time.
    pub at: Option<Moment>,
    zone: TimeZone,
}

/// Whatever reads as a duration is one, so `08:00:00` is eight hours and `08:00` a time of day.
pub fn parse(text: &str) -> Result<TypedDeadline, Phrase> {
    let clock = parse_only_time(text).filter(|time| time.date.is_none_or(|date| date.year.is_some()));
    duration(text).ok().map(TypedDeadline::Within).or(clock.map(TypedDeadline::By)).ok_or(say!(
        "a duration above zero such as 2h, a time of day such as 08:00, or a date and time such as 2026-03-02 08:00",
        "大于零的时长（如 2h）、时刻（如 08:00）或日期和时间（如 2026-03-02 08:00）"
    ))
}

impl Due {
    pub fn new(typed: TypedDeadline, target: Target, settings: &Settings) -> Result<Due, Error> {
        let (last, zone) = (last_time(target), settings.zone.unwrap_or_default());
        let clock = match typed {
            TypedDeadline::Within(seconds) => {
                return Ok(Due { seconds, at: last.map(|last| last.plus(seconds)), zone });
            }
            TypedDeadline::By(clock) => clock,
        };
        let last = last.ok_or(Error::request(say!(
            "A deadline on the clock needs the time of the last snapshot, which the input does not give. Use a duration such as 2h, or set that time with --snapshot-time.",
            "按时刻指定期限需要最后一个快照的时间，而输入中没有。请改用时长（如 2h），或用 --snapshot-time 指定该时间。"
        )))?;
        let given = settings
            .moment(&clock)
            .ok_or(Error::request(say!("The deadline's date is not in the calendar.", "期限中的日期不存在。")))?;
        let seconds = match (clock.date, given.seconds_since(last)) {
            (None, ahead) => {
                // Daylight saving may differ between the day that a bare clock is read on and the day that it falls on.
                let shift = |at| f64::from(zone.seconds_east(given) - zone.seconds_east(at));
                let until =
                    |at| DAY - (-ahead - if clock.zone == Zone::Unstated { shift(at) } else { 0.0 }).rem_euclid(DAY);
                until(last.plus(until(last)))
            }
            _ if !last.is_dated() => {
                return Err(Error::request(say!(
                    "The snapshots have no date, so the deadline cannot have one. Use a time of day such as 08:00, or a duration.",
                    "快照没有日期，因此期限也不能带日期。请改用时刻（如 08:00）或时长。"
                )));
            }
            (_, ahead) if ahead > 0.0 => ahead,
            _ => {
                return Err(Error::request(say!(
                    "The deadline, {given}, had passed by the last snapshot, at {last}. Give a later one.",
                    "期限{given}不晚于最后一个快照的时间{last}。请指定更晚的期限。",
                    given = clock_time(given, zone),
                    last = clock_time(last, zone)
                )));
            }
        };
        Ok(Due { seconds, at: Some(last.plus(seconds)), zone })
    }

    /// As in "to finish within 2 h".
    pub fn brief(&self) -> Phrase {
        let time = Fact::Seconds(self.seconds);
        match self.at {
            Some(at) => say!(
                "by {at}, {time} after the last snapshot",
                "在{at}之前（最后一个快照后{time}内）",
                at = clock_time(at, self.zone),
                time = time
            ),
            None => say!("within {time}", "在{time}内", time = time),
        }
    }
}

/// A time that only follows from `--interval` is on no clock.
fn last_time(target: Target) -> Option<Moment> {
    let (timeline, (_, row)) = (target.timeline, target.rows().next()?);
    timeline.time_of(row.group, row.snapshot).filter(|_| !timeline.snapshots[row.snapshot as usize].is_spaced)
}

/// Spelled here, since a refusal is worded without the chosen zone.
fn clock_time(time: Moment, zone: TimeZone) -> String {
    let locale = Locale { zone, ..Locale::default() };
    format!("{} {}", locale.spell(time, if time.is_dated() { "%Y-%m-%d %H:%M" } else { "%H:%M" }), locale.zone_name())
}
