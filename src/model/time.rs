//! Capture times.

/// Milliseconds since the Unix epoch.
///
/// A clock reading that came without a year is kept in the 1970s, which no Kafka capture can date from. It
/// gives true gaps and is never shown as a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(pub i64);

const YEAR_1980: i64 = 315_532_800_000;
const YEAR_2200: f64 = 7_258_118_400.0;

impl Moment {
    /// 00:00:00 of a day that has no date.
    pub const MIDNIGHT: Moment = Moment(0);

    pub fn is_dated(self) -> bool {
        self.0 >= YEAR_1980
    }

    /// Reads an epoch count in seconds, milliseconds, microseconds or nanoseconds: only one unit gives a sane date.
    pub fn from_epoch(count: f64) -> Option<Moment> {
        let mut seconds = [1.0, 1e3, 1e6, 1e9].into_iter().map(|per_second| count / per_second);
        seconds.find(|seconds| (1e9..YEAR_2200).contains(seconds)).map(|seconds| Moment((seconds * 1e3).round() as i64))
    }

    pub fn seconds_since(self, earlier: Moment) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / 1e3
    }

    /// The same clock reading, without its date.
    pub fn time_of_day(self) -> Moment {
        Moment(self.0.rem_euclid(86_400_000))
    }

    pub fn plus(self, seconds: f64) -> Moment {
        Moment(self.0.saturating_add((seconds * 1e3).round() as i64))
    }
}

/// The zone that the input's own times are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ClockZone {
    /// There are no times, or only counts since the epoch.
    #[default]
    Unknown,
    Unstated,
    SecondsEast(i32),
}

impl ClockZone {
    /// Keeps what says most about where the customer is: machines everywhere write UTC.
    pub fn learn(&mut self, other: ClockZone) {
        let telling = |zone| match zone {
            ClockZone::Unknown => 0,
            ClockZone::Unstated => 1,
            ClockZone::SecondsEast(east) => 2 + u8::from(east != 0),
        };
        if telling(other) > telling(*self) {
            *self = other;
        }
    }

    pub fn is_utc(self) -> bool {
        matches!(self, ClockZone::Unknown | ClockZone::SecondsEast(0))
    }
}
