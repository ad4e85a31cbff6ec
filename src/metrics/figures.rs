//! The kinds of figure that metrics are stated in.

use serde::Serialize;

/// A sum of lags that knows what it leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    sum: i128,
    /// Partitions with a lag of zero or more: the only ones in the sum.
    pub counted: u32,
    pub unknown: u32,
    pub negative: u32,
    /// How many of all these rows are a tool's own sum over a topic or a group, and so no partition.
    pub sums: u32,
}

impl Total {
    pub fn add(&mut self, lag: Option<i64>) {
        match lag {
            None => self.unknown += 1,
            Some(..0) => self.negative += 1,
            Some(lag) => (self.sum, self.counted) = (self.sum + i128::from(lag), self.counted + 1),
        }
    }

    pub fn join(&mut self, other: Total) {
        self.sum += other.sum;
        self.counted += other.counted;
        self.unknown += other.unknown;
        self.negative += other.negative;
        self.sums += other.sums;
    }

    /// `None` when no partition has a lag that counts.
    pub fn get(&self) -> Option<i128> {
        (self.counted > 0).then_some(self.sum)
    }

    /// The lag that is known to wait.
    pub fn backlog(&self) -> i128 {
        self.sum
    }

    /// The rows that are single partitions, and no tool's sum.
    pub fn single_partitions(&self) -> usize {
        self.partitions() - self.sums as usize
    }

    pub fn partitions(&self) -> usize {
        (self.counted + self.unknown + self.negative) as usize
    }
}

/// Ordered from best to worst, so that a group takes the greatest of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    KeepingUp,
    Draining,
    Holding,
    /// Outranks good news: one member that cannot be judged may be the one in trouble.
    #[default]
    Unknown,
    Growing,
    Stalled,
    Stopped,
}

/// Offsets per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rates {
    pub produce: Option<f64>,
    pub consume: Option<f64>,
}

impl std::iter::Sum for Rates {
    fn sum<I: Iterator<Item = Rates>>(rates: I) -> Rates {
        let add = |a: Option<f64>, b: Option<f64>| Some(a? + b?);
        let both =
            |a: Rates, b: Rates| Rates { produce: add(a.produce, b.produce), consume: add(a.consume, b.consume) };
        rates.reduce(both).unwrap_or_default()
    }
}

/// The time from the last snapshot until lag is back to normal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Drain {
    CaughtUp,
    /// `low` to `high` is meant to hold the truth nine times in ten.
    In {
        seconds: f64,
        low: f64,
        high: f64,
    },
    /// The snapshots have no times: the drain time in units of the gap between the last two.
    InGaps(f64),
    Never,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub rates: Rates,
    pub drain: Drain,
    /// The rates were typed in, not measured.
    pub is_typed: bool,
    /// How fast the group's lag changes, per second. Known even for a series of lag alone.
    pub net_rate: Option<f64>,
    /// The produce rate of the whole group at which its slowest member stops gaining.
    pub break_even: Option<f64>,
    /// The drain time if producers stopped.
    pub floor_seconds: Option<f64>,
    /// The drain time is more than three times the span that its rates come from.
    pub is_far: bool,
    /// A partition gains too slowly on its own, and finishes in time only with the capacity that its siblings free.
    pub needs_handover: bool,
}

/// How long the oldest uncommitted offset has waited, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Age {
    pub at_least: f64,
    /// `None` when the offset was written before the capture began.
    pub at_most: Option<f64>,
    /// Assumes that traffic was steady between the samples, and before them.
    pub guess: Option<f64>,
    /// The partition that holds it.
    pub series: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Retention {
    /// Offsets below the log start that were never committed, by series.
    pub lost: Vec<(usize, i64)>,
    /// Uncommitted offsets that are still in the log, over the partitions whose start is known.
    pub readable: i128,
    /// Partitions whose log start is known.
    pub checked: usize,
    /// Seconds until the log start first passes a commit; zero once it has.
    pub loss_seconds: Option<f64>,
    /// The earliest and latest that the steps of the log start allow.
    pub loss_range: Option<(f64, Option<f64>)>,
    /// The series that the log start is gaining on, soonest first.
    pub at_risk: Vec<usize>,
    /// The forecast rests on `retention.ms`, not on a log start that was seen to move.
    pub is_from_setting: bool,
}
