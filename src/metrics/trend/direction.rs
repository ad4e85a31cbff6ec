//! Which way a lag is going, and how sure that is.

use crate::metrics::Verdict;
use crate::metrics::fit::{self, EVEN_SPREAD};
use crate::metrics::thresholds::*;

#[derive(Clone, Copy, Debug)]
pub struct Slope {
    pub per_second: f64,
    pub error: f64,
    /// The lag at the last point, without the sawtooth.
    pub lag: f64,
    pub scatter: f64,
    /// The greater of the produce and consume rates; zero when they are unknown.
    pub traffic: f64,
}

impl Slope {
    /// `tooth` is the height of the sawtooth that the points may hide, and `wander` that of `Noise::wander`.
    pub fn fit(
        points: impl Iterator<Item = (f64, f64)> + Clone,
        traffic: f64,
        tooth: f64,
        wander: f64,
    ) -> Option<Slope> {
        let line = fit::line(points.clone())?;
        let span = points.clone().last()?.0 - points.clone().next()?.0;
        let scatter = line.scatter.max(EVEN_SPREAD * tooth);
        let error = ((scatter / line.leverage) * (scatter / line.leverage) + wander / span).sqrt();
        Some(Slope { per_second: line.slope, error, lag: line.last, scatter, traffic })
    }

    /// How many times over the slope passes the test of being real.
    pub fn strength(&self) -> f64 {
        self.per_second.abs() / (SIGNIFICANT * self.error).max(SMALLEST_GROWTH * self.traffic).max(f64::MIN_POSITIVE)
    }

    pub fn verdict(&self) -> Verdict {
        match self.strength() > 1.0 {
            true if self.per_second > 0.0 => Verdict::Growing,
            true => Verdict::Draining,
            false if self.per_second.abs() + self.error <= HOLDING * self.traffic => Verdict::Holding,
            false => Verdict::Unknown,
        }
    }
}
