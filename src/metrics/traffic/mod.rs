//! What producers are expected to write: a level, a repeating profile where the capture shows one, and a spread.

mod profile;
mod swings;

use super::fit;
use super::thresholds::*;
use profile::Profile;

#[derive(Clone, Debug, Default)]
pub struct Traffic {
    pub pattern: Pattern,
    /// The group's mean produce rate. Steady traffic has none here: each unit measures its own.
    pub level: f64,
    /// The level's standard error, as a share of it.
    pub error: f64,
    /// The first frame that it was learnt from.
    pub from: usize,
    pub rise: Option<Rise>,
    /// Days were seen and show no cycle: the share by which the traffic of a few hours strayed from the hours before.
    pub seen_drift: Option<f64>,
    course: Option<ComingTraffic>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pattern {
    #[default]
    Steady,
    /// Up and down about the level, with no period.
    Swinging,
    /// It repeats after this many seconds, which are less than a day.
    Waves(f64),
    Daily,
    Weekly,
}

/// Traffic has stood above its profile by `factor` for the last `seconds`, and is taken to stay there.
#[derive(Clone, Copy, Debug)]
pub struct Rise {
    pub factor: f64,
    pub seconds: f64,
}

/// The traffic from the last frame on.
#[derive(Clone, Debug)]
struct ComingTraffic {
    /// Seconds ahead, and what is written by then in seconds of the level.
    times: Vec<f64>,
    written: Vec<f64>,
    /// The last this many seconds repeat for ever.
    lap: f64,
    /// Seconds ahead, and the share by which the profile missed the capture's own past over as long.
    horizons: Vec<f64>,
    misses: Vec<f64>,
}

impl Traffic {
    /// `ends` is the sum of the log ends at `times`.
    pub fn learn(times: &[f64], ends: &[f64]) -> Traffic {
        let written = fit::running_sum(ends.array_windows().map(|[from, to]| (to - from).max(0.0)));
        if !traces_days(times) {
            return swinging(times, &written).unwrap_or_default();
        }
        let flat = || Traffic { seen_drift: drift(times, &written), ..swinging(times, &written).unwrap_or_default() };
        daily(times, &written).unwrap_or_else(flat)
    }

    /// The same traffic, taken at its present rate.
    pub fn flattened(&self) -> Traffic {
        Traffic { seen_drift: self.seen_drift, ..Traffic::default() }
    }

    pub fn is_steady(&self) -> bool {
        self.pattern == Pattern::Steady
    }

    pub fn has_days(&self) -> bool {
        matches!(self.pattern, Pattern::Daily | Pattern::Weekly)
    }

    /// What is written in the next `seconds`, in seconds of the mean rate.
    pub fn written(&self, seconds: f64) -> f64 {
        let Some(course) = &self.course else { return seconds };
        let skipped = ((seconds - self.reach()) / course.lap).ceil().max(0.0) * course.lap;
        fit::interpolate(&course.times, &course.written, seconds - skipped) + skipped
    }

    /// How far ahead the profile is traced before it only repeats.
    pub fn reach(&self) -> f64 {
        self.course.as_ref().map_or(0.0, |course| course.times[course.times.len() - 1])
    }

    /// The share by which `written` may be off. A day's cycle that was not seen widens it by the hour.
    pub fn spread(&self, seconds: f64) -> f64 {
        let unseen = if self.has_days() {
            0.0
        } else {
            (HOURLY_DRIFT * seconds / HOUR).min(self.seen_drift.unwrap_or(WIDEST_DRIFT))
        };
        let missed = |course: &ComingTraffic| {
            let longest = course.horizons[course.horizons.len() - 1];
            fit::interpolate(&course.horizons, &course.misses, seconds.min(longest))
        };
        self.course.as_ref().map_or(0.0, missed).max(unseen)
    }
}

fn traces_days(times: &[f64]) -> bool {
    let traced: f64 = times.array_windows().map(|[from, to]| to - from).filter(|gap| *gap <= COARSEST_DAILY_GAP).sum();
    traced >= FEWEST_CYCLES * DAY && 2.0 * traced >= times[times.len() - 1]
}

fn drift(times: &[f64], written: &[f64]) -> Option<f64> {
    let at = |stretch: usize| fit::interpolate(times, written, stretch as f64 * COARSEST_DAILY_GAP);
    let stretches = 2..=(times[times.len() - 1] / COARSEST_DAILY_GAP) as usize;
    let strays =
        stretches.map(|stretch| ((at(stretch) - at(stretch - 1)) / (at(stretch - 1) - at(stretch - 2)) - 1.0).abs());
    fit::quantile(&mut strays.map(|stray| stray.min(WIDEST_DRIFT)).collect::<Vec<f64>>(), RANGE_HOLDS)
}

fn daily(times: &[f64], written: &[f64]) -> Option<Traffic> {
    let profile = Profile::of_days(times, written).filter(Profile::is_telling)?;
    let pattern = if profile.is_weekly() { Pattern::Weekly } else { Pattern::Daily };
    Some(profile.traffic(pattern, times))
}

fn swinging(times: &[f64], written: &[f64]) -> Option<Traffic> {
    let swings = swings::find(times, written)?;
    let (recent_times, recent) = (&times[swings.from..], &written[swings.from..]);
    let waves = |period| Some(Profile::of_waves(recent_times, recent, period)?.traffic(Pattern::Waves(period), times));
    swings::period(recent_times, recent).and_then(waves).or(Some(Traffic {
        pattern: Pattern::Swinging,
        level: fit::chord(times, written, swings.from, times.len() - 1),
        error: swings.error,
        from: swings.from,
        ..Traffic::default()
    }))
}
