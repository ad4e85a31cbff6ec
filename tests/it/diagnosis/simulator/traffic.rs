//! How traffic varies with time, as factors on its mean.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::{DAY, HOUR, MINUTE, START};

const BUSIEST_HOUR: f64 = 14.0;
const WANDER_KNOTS: f64 = 20.0 * MINUTE;

#[derive(Clone, Copy, Debug)]
pub enum Cycle {
    /// Above the mean by this share in the afternoon, and below it at night.
    Daily(f64),
    /// Saturday and Sunday have this share of a weekday's traffic.
    Weekly(f64),
    Waves {
        period: f64,
        swing: f64,
    },
    /// A batch job multiplies the traffic from this hour of each day.
    Nightly {
        hour: f64,
        length: f64,
        factor: f64,
    },
    /// Strays by up to this share, slowly and on all partitions alike, so that no two days are the same.
    Wander(f64),
}

impl Cycle {
    pub fn factor(self, seconds: f64, seed: u64) -> f64 {
        // 1970 began on a Thursday.
        let since_monday = (START as f64 + seconds + 3.0 * DAY) % (7.0 * DAY);
        match self {
            Cycle::Daily(swing) => 1.0 + swing * (TAU * (since_monday - BUSIEST_HOUR * HOUR) / DAY).cos(),
            Cycle::Weekly(share) if since_monday >= 5.0 * DAY => share,
            Cycle::Waves { period, swing } => 1.0 + swing * (TAU * seconds / period).sin(),
            Cycle::Nightly { hour, length, factor } if (since_monday - hour * HOUR).rem_euclid(DAY) < length => factor,
            Cycle::Weekly(_) | Cycle::Nightly { .. } => 1.0,
            Cycle::Wander(share) => {
                let place = seconds / WANDER_KNOTS;
                let knot = |index: f64| 2.0 * Rng::with_seed(seed.rotate_left(32) ^ index as u64).f64() - 1.0;
                1.0 + share * (knot(place) * (1.0 - place.fract()) + knot(place + 1.0) * place.fract())
            }
        }
    }
}
