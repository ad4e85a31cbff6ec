//! The one projection: a backlog, the traffic still to come and a capacity, run forward in time.

use super::Drain;
use super::thresholds::*;
use super::traffic::Traffic;

/// Nothing is projected further than this.
const HORIZON: f64 = 3650.0 * DAY;
/// Time advances by a minute, and later by this share of itself, which bounds the work.
const GROWING_STEP: f64 = 1.0 / 96.0;

/// What a member, a partition or a group has before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// Offsets above the lag that commits alone explain.
    pub backlog: f64,
    /// Its mean produce rate. The traffic model spreads that over time.
    pub produce: f64,
    pub capacity: f64,
}

/// How far a load may be off, each way, nine times in ten. The traffic model adds its own spread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubt {
    /// Offsets per second of spare capacity.
    pub spare: f64,
    pub less_backlog: f64,
    pub more_backlog: f64,
    /// A share of the time itself.
    pub time: f64,
}

impl Load {
    /// The backlog in `seconds`, if it has not cleared by then. `lean` is -1 for light traffic and 1 for heavy.
    pub fn backlog_in(&self, traffic: &Traffic, seconds: f64, lean: f64) -> f64 {
        // Heavy traffic leaves some spare capacity in the long run, or no range would end.
        let most = ((1.0 - LEAST_SPARE) * (self.capacity / self.produce - 1.0)).max(0.0);
        let spread = if lean > 0.0 && seconds > traffic.reach() {
            traffic.spread(seconds).min(most)
        } else {
            traffic.spread(seconds)
        };
        self.backlog + self.produce * traffic.written(seconds) * (1.0 + lean * spread) - self.capacity * seconds
    }

    /// Seconds until the backlog is first gone; `None` for never.
    pub fn clears(&self, traffic: &Traffic, lean: f64) -> Option<f64> {
        if self.backlog <= 0.0 {
            return (self.capacity >= self.produce).then_some(0.0);
        }
        first_zero(|seconds| self.backlog_in(traffic, seconds, lean)).filter(|_| self.capacity > self.produce)
    }

    /// The drain time with its range, counted from `elapsed` seconds after the load was measured.
    pub fn drain(&self, traffic: &Traffic, doubt: Doubt, elapsed: f64) -> Drain {
        let Some(seconds) = self.clears(traffic, 0.0) else { return Drain::Never };
        let spare = doubt.spare.min((1.0 - LEAST_SPARE) * (self.capacity - self.produce));
        let soonest = Load { backlog: self.backlog - doubt.less_backlog, capacity: self.capacity + spare, ..*self };
        let latest = Load { backlog: self.backlog + doubt.more_backlog, capacity: self.capacity - spare, ..*self };
        let left = |seconds: f64| (seconds - elapsed).max(1.0);
        Drain::In {
            seconds: left(seconds),
            low: left(soonest.clears(traffic, -1.0).unwrap_or(seconds) / (1.0 + doubt.time)),
            high: left(latest.clears(traffic, 1.0).unwrap_or(HORIZON) * (1.0 + doubt.time)),
        }
    }
}

/// The first time at which a curve that starts above zero reaches it.
fn first_zero(curve: impl Fn(f64) -> f64) -> Option<f64> {
    let (mut time, mut value) = (0.0, curve(0.0));
    while time < HORIZON {
        let step = (time * GROWING_STEP).max(60.0);
        let next = curve(time + step);
        if next <= 0.0 {
            return Some(time + step * value / (value - next));
        }
        (time, value) = (time + step, next);
    }
    None
}

/// The drain time of two things together: that of the slower.
pub fn slower(a: Drain, b: Drain) -> Drain {
    use Drain::*;
    match (a, b) {
        (Never, _) | (_, Never) => Never,
        (Unknown, _) | (_, Unknown) => Unknown,
        (CaughtUp, other) | (other, CaughtUp) => other,
        (In { seconds, low, high }, In { seconds: b, low: b_low, high: b_high }) => {
            In { seconds: seconds.max(b), low: low.max(b_low), high: high.max(b_high) }
        }
        (InGaps(a), InGaps(b)) => InGaps(a.max(b)),
        (In { .. } | InGaps(_), _) => Unknown,
    }
}
