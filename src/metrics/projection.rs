//! The one projection: a backlog, the traffic still to come and a capacity, run forward in time.

use super::Drain;
use super::thresholds::*;
use super::traffic::Traffic;
use crate::sorting::Sorting;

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
        } else if lean < 0.0 && traffic.has_days() {
            LIGHT_DAYS * traffic.spread(seconds)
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
        (self.capacity > self.produce).then(|| first_zero(|seconds| self.backlog_in(traffic, seconds, lean)))?
    }

    /// Seconds until the last of `loads` has cleared; `None` for never.
    pub fn all_clear(mut loads: Vec<Load>, traffic: &Traffic, lean: f64) -> Option<f64> {
        // One with less backlog and less traffic than another, for its capacity, cannot be the last.
        loads.order_by(|a, b| (b.backlog / b.capacity).total_cmp(&(a.backlog / a.capacity)));
        let mut busiest = f64::NEG_INFINITY;
        loads.retain(|load| {
            let before = busiest;
            busiest = busiest.max(load.produce / load.capacity);
            busiest > before
        });
        loads.iter().try_fold(0.0, |last, load| Some(load.clears(traffic, lean)?.max(last)))
    }

    /// The least capacity with which it clears within `deadline` seconds. Its own capacity plays no part.
    pub fn capacity_needed(&self, traffic: &Traffic, deadline: f64) -> f64 {
        // The trough of a cycle may come before the deadline, and ask for less.
        let times = std::iter::successors(Some(step_after(0.0)), |time| Some(time + step_after(*time)));
        let times = times.take_while(|time| *time < deadline && traffic.reach() > 0.0).chain([deadline]);
        let needed = |seconds: f64| Load { capacity: 0.0, ..*self }.backlog_in(traffic, seconds, 0.0) / seconds;
        times.map(needed).fold(f64::INFINITY, f64::min).max(self.produce)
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

const SHORTEST_STEP: f64 = 60.0;

fn step_after(time: f64) -> f64 {
    (time * GROWING_STEP).max(SHORTEST_STEP)
}

/// The first time at which a curve that starts above zero reaches it.
pub fn first_zero(curve: impl Fn(f64) -> f64) -> Option<f64> {
    let (mut time, mut value) = (0.0, curve(0.0));
    while time < HORIZON {
        let step = step_after(time);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Three days that end at midnight, with 50/s before noon and 150/s after it.
    fn days() -> Traffic {
        let times: Vec<f64> = (0..=72).map(|hour| f64::from(hour) * HOUR).collect();
        let written = |hours: i32| (0..hours).map(|hour| if hour % 24 < 12 { 50.0 * HOUR } else { 150.0 * HOUR }).sum();
        Traffic::learn(&times, &(0..=72).map(written).collect::<Vec<f64>>())
    }

    #[test]
    fn a_deadline_asks_for_less_when_the_traffic_before_it_is_light() {
        let load = Load { backlog: 1200.0 * HOUR, produce: 100.0, capacity: 0.0 };
        let needed = |traffic: &Traffic, hours: f64| load.capacity_needed(traffic, hours * HOUR).round();
        assert_eq!((needed(&Traffic::default(), 6.0), needed(&days(), 6.0)), (300.0, 250.0));
        // Whatever clears it by the evening has cleared it by noon.
        assert_eq!(needed(&days(), 24.0), 150.0);
    }

    #[test]
    fn the_last_to_clear_need_not_have_the_largest_backlog() {
        let load = |backlog, produce| Load { backlog, produce, capacity: 100.0 };
        let last = |loads: &[Load]| Load::all_clear(loads.to_vec(), &Traffic::default(), 0.0).map(f64::round);
        assert_eq!(last(&[load(9000.0, 10.0), load(5000.0, 90.0), load(4000.0, 50.0)]), Some(500.0));
        assert_eq!(last(&[load(9000.0, 10.0), load(0.0, 101.0)]), None);
    }
}
