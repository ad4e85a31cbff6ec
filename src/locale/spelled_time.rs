//! A time as it was written, perhaps without its date, its year or its zone, and the moment that it stands for.

use std::ops::Range;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};

use super::TimeZone;
use crate::model::Moment;

/// A leap year in the range that [`Moment`] keeps for undated times.
const NO_YEAR: i32 = 1972;
/// Outside these, a clock was not set or a field was left at its zero.
pub(super) const PLAUSIBLE_YEARS: Range<i32> = 2000..2200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Unstated,
    /// Seconds east of UTC.
    Stated(i32),
    /// An abbreviation that several zones share, with the likeliest reading.
    Ambiguous(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpelledDate {
    pub year: Option<i32>,
    pub month: i32,
    pub day: i32,
    /// Written like 01/02/2026, so day and month may be the other way round.
    pub is_ambiguous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpelledTime {
    pub date: Option<SpelledDate>,
    pub millisecond_of_day: i64,
    pub zone: Zone,
}

impl SpelledTime {
    /// `zone` is the user's choice. It applies where the text states none or an ambiguous one.
    pub fn moment(&self, zone: Option<TimeZone>, order: DateOrder) -> Option<Moment> {
        self.moments(zone, order).map(|[first, _]| first)
    }

    pub fn has_implausible_year(&self) -> bool {
        self.date.and_then(|date| date.year).is_some_and(|year| !PLAUSIBLE_YEARS.contains(&year))
    }

    /// Its first and its last reading, which differ in the hour that repeats as daylight saving ends.
    pub fn moments(&self, zone: Option<TimeZone>, order: DateOrder) -> Option<[Moment; 2]> {
        if self.has_implausible_year() {
            return None;
        }
        let date = self.date.unwrap_or(SpelledDate { year: None, month: 1, day: 1, is_ambiguous: false });
        let swap = date.is_ambiguous && order == DateOrder::DayFirst;
        let (month, day) = if swap { (date.day, date.month) } else { (date.month, date.day) };
        let midnight = DateTime::new(date.year.unwrap_or(NO_YEAR) as i16, month as i8, day as i8, 0, 0, 0, 0).ok()?;
        let zone = match self.zone {
            Zone::Stated(east) => TimeZone::SecondsEast(east),
            Zone::Ambiguous(east) => zone.unwrap_or(TimeZone::SecondsEast(east)),
            Zone::Unstated => zone.unwrap_or_default(),
        };
        zone.moments(midnight.checked_add(SignedDuration::from_millis(self.millisecond_of_day)).ok()?)
    }
}

pub fn rfc3339(time: Moment) -> Option<String> {
    Timestamp::from_millisecond(time.0).ok().filter(|_| time.is_dated()).map(|at| at.to_string())
}
