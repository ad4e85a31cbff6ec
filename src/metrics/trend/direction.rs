//! Which way a lag is going and when it will be gone, each with its uncertainty.

use crate::metrics::fit::{self, Fit};
use crate::metrics::{Drain, Verdict};

/// A slope must stand this many standard errors from zero...
const SIGNIFICANT: f64 = 2.5;
/// ...and be at least this share of the traffic.
const SMALLEST_SHARE: f64 = 0.015;
/// A backlog holds only if growth of this share of the traffic is ruled out.
const HOLDING_SHARE: f64 = 0.06;
/// Standard errors on each side of a forecast, and the share by which rates drift unseen. Calibrated by simulation.
const RANGE_ERRORS: f64 = 1.6;
const RANGE_DRIFT: f64 = 0.025;
/// How far the time printed beside a table can be from the moment that it was read.
const CLOCK_SECONDS: f64 = 2.0;
/// Error that is spread evenly over a width has this share of it as its deviation.
pub const EVEN_SPREAD: f64 = 0.29;

#[derive(Clone, Copy, Debug)]
pub struct Slope {
    fit: Fit,
    error: f64,
    /// The greater of the produce and consume rates; zero when they are unknown.
    traffic: f64,
    /// See [`fit::wander`].
    wander: f64,
    span: f64,
}

impl Slope {
    /// `tooth` is the height of the sawtooth that the points may hide.
    pub fn new(
        points: impl Iterator<Item = (f64, f64)> + Clone,
        traffic: f64,
        tooth: f64,
        wander: f64,
    ) -> Option<Slope> {
        let mut fit = fit::line(points.clone())?;
        let span = points.clone().last()?.0 - points.clone().next()?.0;
        fit.scatter = fit.scatter.max(EVEN_SPREAD * tooth);
        let scatter = fit.scatter / fit.leverage;
        Some(Slope { fit, error: (scatter * scatter + wander / span).sqrt(), traffic, wander, span })
    }

    pub fn per_second(&self) -> f64 {
        self.fit.slope
    }

    /// How many times over the slope passes the test of being real.
    pub fn strength(&self) -> f64 {
        self.fit.slope.abs() / (SIGNIFICANT * self.error).max(SMALLEST_SHARE * self.traffic).max(f64::MIN_POSITIVE)
    }

    pub fn verdict(&self) -> Verdict {
        match self.strength() > 1.0 {
            true if self.fit.slope > 0.0 => Verdict::Growing,
            true => Verdict::Draining,
            false if self.fit.slope.abs() + self.error <= HOLDING_SHARE * self.traffic => Verdict::Holding,
            false => Verdict::Unknown,
        }
    }

    /// The time until the lag is down to `normal`, counted from `elapsed` seconds after the last point. Each partition
    /// may get there while the total is still up to `spread` above it.
    pub fn drain(&self, normal: f64, spread: f64, elapsed: f64) -> Drain {
        match self.verdict() {
            Verdict::Draining => {}
            Verdict::Unknown => return Drain::Unknown,
            _ => return Drain::Never,
        }
        let (gain, backlog) = (-self.fit.slope, (self.fit.last - normal).max(0.0));
        // Traffic goes on wandering while the backlog drains.
        let future = self.wander / (backlog / gain).max(1.0);
        let doubt = (RANGE_ERRORS * (self.error * self.error + future).sqrt()).min(0.8 * gain);
        let (stretch, slack) = (1.0 + RANGE_DRIFT + CLOCK_SECONDS / self.span, self.fit.scatter + normal / 2.0);
        let left = |seconds: f64| (seconds - elapsed).max(1.0);
        Drain::In {
            seconds: left(backlog / gain),
            low: left((backlog - slack - spread) / (gain + doubt) / stretch),
            high: left((backlog + slack) / (gain - doubt) * stretch),
        }
    }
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
