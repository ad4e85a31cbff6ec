//! What a group that keeps up has to spare.

use super::{Shown, Speeds};
use crate::metrics::thresholds::*;
use crate::metrics::{GroupMetrics, Load, Traffic, Verdict};

#[derive(Clone, Debug)]
pub struct Headroom {
    pub speeds: Speeds,
    /// The busiest member's capacity against its traffic at `rate`.
    pub factor: f64,
    pub low: f64,
    /// `None` when the factor is only a lower bound.
    pub high: Option<f64>,
    /// The group's produce rate: at its peak where traffic has a profile, and otherwise its mean.
    pub rate: f64,
    /// The longest stop after which no offset has waited too long. `None` with nothing to spare.
    pub outage: Option<f64>,
}

impl Headroom {
    /// Seconds to clear the backlog of the outage, at one of this headroom's factors.
    pub fn recovery(&self, factor: f64) -> Option<f64> {
        Load { backlog: self.outage?, produce: 1.0, capacity: factor }.clears(&Traffic::default(), 0.0)
    }
}

impl GroupMetrics {
    /// `None` unless the group keeps up, and the capture shows more than that it does.
    pub fn headroom(&self) -> Option<Headroom> {
        let trend =
            self.trend.as_deref().filter(|trend| self.verdict == Verdict::KeepingUp && trend.schedule.is_none())?;
        let (speeds, (peak, spread)) = (trend.capacity.as_ref()?.speeds(None)?, trend.traffic.peak());
        let means = trend.level_shares().unwrap_or_else(|| trend.tracks.iter().map(|track| track.traffic).collect());
        let mut traffic = vec![0.0; speeds.own.len()];
        speeds.holders.iter().zip(means).for_each(|(member, mean)| traffic[*member] += mean * peak);
        let busy = speeds.own.iter().zip(&traffic).filter(|(_, traffic)| **traffic > 0.0);
        let factor = busy.map(|(capacity, traffic)| capacity / traffic).reduce(f64::min)?;

        // Partitions that share an unknown member may each do more once the others are clear.
        let is_floor = speeds.shown == Shown::Floor || !speeds.is_of_members;
        // Members that came later may share a limit, so a bound rests on what the whole group did.
        let rate: f64 = traffic.iter().sum();
        let factor = if is_floor || trend.members_add_nothing() { factor.min(speeds.together / rate) } else { factor };
        let error = speeds.error + spread;
        let factor = if is_floor && speeds.shown != Shown::Floor { factor / (1.0 + error) } else { factor };
        let is_telling = factor <= MOST_HEADROOM && (!is_floor || factor >= LEAST_HEADROOM);
        is_telling.then(|| Headroom {
            factor,
            low: if is_floor { factor } else { factor / (1.0 + error) },
            high: (!is_floor).then_some(factor * (1.0 + error)),
            rate,
            // Once members are back, waits only shorten. So the stop itself is the longest wait.
            outage: (factor > 1.0).then(|| trend.noise.tolerated_wait() - trend.noise.commit_interval),
            speeds,
        })
    }
}

impl Traffic {
    /// The profile's highest rate against its mean, and the share by which that may be off.
    fn peak(&self) -> (f64, f64) {
        if self.reach() == 0.0 {
            return (1.0, self.error);
        }
        let span = PEAK_SPAN.min(self.reach() / PEAK_PARTS);
        let rate = |part: usize| (self.written((part + 1) as f64 * span) - self.written(part as f64 * span)) / span;
        ((0..(self.reach() / span) as usize).map(rate).fold(1.0, f64::max), self.spread(span))
    }
}
