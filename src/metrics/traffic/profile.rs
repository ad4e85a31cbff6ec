//! The usual traffic at each point of a cycle, and how well it would have predicted the capture's own past.

use super::{ComingTraffic, Pattern, Rise, Traffic};
use crate::metrics::fit;
use crate::metrics::thresholds::*;

const BINS_A_DAY: usize = 96;
const BINS_A_WAVE: usize = 24;
const WEEK: usize = 7;
/// Older cycles say little of the next one.
const MOST_CYCLES: usize = 8 * WEEK;

/// Traffic in equal bins, the last of which ends at the last frame.
pub struct Profile {
    seconds_a_bin: f64,
    bins_a_cycle: usize,
    amounts: Vec<f64>,
    /// The amounts without their one-off spikes.
    calm: Vec<f64>,
    /// What the other cycles lead one to expect of each bin, past and to come.
    usual: Vec<f64>,
    /// The cycles after which `usual` repeats.
    cycles_a_lap: usize,
}

impl Profile {
    pub fn of_days(times: &[f64], written: &[f64]) -> Option<Profile> {
        let has_week = times[times.len() - 1] - times[0] >= WEEK as f64 * DAY;
        Profile::new(times, written, DAY, BINS_A_DAY, if has_week { WEEK } else { 1 })
    }

    pub fn of_waves(times: &[f64], written: &[f64], period: f64) -> Option<Profile> {
        Profile::new(times, written, period, BINS_A_WAVE, 1)
    }

    fn new(times: &[f64], written: &[f64], period: f64, bins_a_cycle: usize, cycles_a_lap: usize) -> Option<Profile> {
        let (end, seconds_a_bin) = (times[times.len() - 1], period / bins_a_cycle as f64);
        let count = (((end - times[0]) / seconds_a_bin) as usize).min(MOST_CYCLES * bins_a_cycle);
        let at = |bin: usize| fit::interpolate(times, written, end - (count - bin) as f64 * seconds_a_bin);
        let amounts: Vec<f64> = (0..count).map(|bin| at(bin + 1) - at(bin)).collect();
        let alike =
            move |bin: usize, every: usize| (bin % every..count).step_by(every).filter(move |other| *other != bin);
        let calm: Vec<f64> = (0..count)
            .map(|bin| {
                let mut others: Vec<f64> = alike(bin, bins_a_cycle).map(|other| amounts[other]).collect();
                fit::quantile(&mut others, SPIKE_RANK).map_or(amounts[bin], |high| amounts[bin].min(SPIKE * high))
            })
            .collect();
        let mean = |bin: usize, every: usize| {
            let (sum, cycles) =
                alike(bin, every).fold((0.0, 0.0), |(sum, cycles), other| (sum + calm[other], cycles + 1.0));
            (cycles > 0.0).then(|| sum / cycles)
        };
        let expect = |bin: usize| {
            let any_day = mean(bin, bins_a_cycle).unwrap_or_else(|| calm[bin]);
            let same_day = mean(bin, cycles_a_lap * bins_a_cycle).unwrap_or(any_day);
            any_day + SAME_WEEKDAY * (same_day - any_day)
        };
        (count >= bins_a_cycle && amounts.iter().any(|amount| *amount > 0.0)).then_some(())?;
        let usual = (0..count + (TRACED_CYCLES + cycles_a_lap) * bins_a_cycle).map(expect).collect();
        Some(Profile { seconds_a_bin, bins_a_cycle, amounts, calm, usual, cycles_a_lap })
    }

    pub fn is_weekly(&self) -> bool {
        self.cycles_a_lap == WEEK
    }

    /// It predicts the past better than one flat rate does.
    pub fn is_telling(&self) -> bool {
        let flat = self.calm.iter().sum::<f64>() / self.calm.len() as f64;
        let miss = |expect: &dyn Fn(usize) -> f64| {
            self.calm.iter().enumerate().map(|(bin, amount)| (amount - expect(bin)).abs()).sum::<f64>()
        };
        miss(&|bin| self.usual[bin]) < PROFILE_GAIN * miss(&|_| flat)
    }

    pub fn traffic(&self, pattern: Pattern, frame_times: &[f64]) -> Traffic {
        let (count, lap) = (self.amounts.len(), self.cycles_a_lap * self.bins_a_cycle);
        let rise = self.rise();
        // Whole laps, so that no part of the cycle counts twice.
        let past = count - rise.map_or(0, |(bins, _)| bins);
        let whole = &self.amounts[past % if past >= lap { lap } else { self.bins_a_cycle }..past];
        let mean = whole.iter().sum::<f64>() / whole.len() as f64;
        let means: Vec<f64> =
            whole.chunks(self.bins_a_cycle).map(|cycle| cycle.iter().sum::<f64>() / cycle.len() as f64).collect();
        let squares: f64 = means.iter().map(|other| (other - mean) * (other - mean)).sum();
        let error = (squares / (means.len() * (means.len() - 1).max(1)) as f64).sqrt() / mean;

        let traced = TRACED_CYCLES * self.bins_a_cycle;
        let near: Vec<f64> = match rise {
            Some(_) => self.usual[count..][..traced].to_vec(),
            None => self.forecast(count).take(traced).collect(),
        };
        // In the long run the spikes come too.
        let far = &self.usual[count + traced..];
        let with_spikes = mean * lap as f64 / far.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let ahead = near.into_iter().chain(far.iter().map(|amount| amount * with_spikes));
        let written = fit::running_sum(ahead.map(|amount| amount / mean * self.seconds_a_bin));
        let seconds = |bins: usize| bins as f64 * self.seconds_a_bin;
        let (horizons, misses) = self.misses().into_iter().map(|(bins, miss)| (seconds(bins), miss)).unzip();
        let times = (0..written.len()).map(seconds).collect();
        let began = frame_times[frame_times.len() - 1] - seconds(count);
        Traffic {
            pattern,
            level: mean / self.seconds_a_bin * rise.map_or(1.0, |(_, factor)| factor),
            error,
            from: frame_times.partition_point(|time| *time <= began).saturating_sub(1),
            rise: rise.map(|(bins, factor)| Rise { factor, seconds: seconds(bins) }),
            seen_drift: None,
            course: Some(ComingTraffic { times, written, lap: seconds(lap), horizons, misses }),
        }
    }

    /// The traffic of `bins` against what is usual for them.
    fn against_usual(&self, amounts: &[f64], bins: std::ops::Range<usize>) -> f64 {
        let usual: f64 = self.usual[bins.clone()].iter().sum();
        if usual > 0.0 { amounts[bins].iter().sum::<f64>() / usual } else { 1.0 }
    }

    /// The bins from `origin` on. A busy hour fades back to the profile, and a busy day carries on in part.
    fn forecast(&self, origin: usize) -> impl Iterator<Item = f64> {
        let excess = |bins: usize| self.against_usual(&self.calm, origin.saturating_sub(bins)..origin).min(BURST) - 1.0;
        let lasting = 1.0 + CARRIED_CYCLE * excess(self.bins_a_cycle);
        let mut passing = 1.0 + excess(self.bins_a_cycle / RECENT_PARTS) - lasting;
        let fade = 1.0 - FADES_A_CYCLE / self.bins_a_cycle as f64;
        self.usual[origin..].iter().map(move |usual| {
            passing *= fade;
            usual * (lasting + passing)
        })
    }

    /// For ever longer forecasts from all over the capture: the share that most of them missed by at most.
    fn misses(&self) -> Vec<(usize, f64)> {
        let count = self.amounts.len();
        let lengths: Vec<usize> = std::iter::successors(Some(1), |bins| Some(bins * 2))
            .take_while(|bins| 2 * bins <= count.min(2 * TRACED_CYCLES * self.bins_a_cycle))
            .collect();
        let mut misses = vec![Vec::new(); lengths.len()];
        for origin in (0..count).step_by(self.bins_a_cycle / BINS_A_WAVE) {
            let (mut expected, mut actual) = (0.0, 0.0);
            for ((forecast, amount), bins) in
                self.forecast(origin).zip(&self.amounts[origin..]).zip(1..=lengths[lengths.len() - 1])
            {
                (expected, actual) = (expected + forecast, actual + amount);
                if let Ok(place) = lengths.binary_search(&bins) {
                    misses[place].extend((expected > 0.0).then(|| (actual / expected - 1.0).abs()));
                }
            }
        }
        let miss = |misses: &mut Vec<f64>| fit::quantile(misses, RANGE_HOLDS).unwrap_or(1.0).min(1.0);
        lengths.into_iter().zip(misses.iter_mut().map(miss)).collect()
    }

    /// The latest bins and their factor, when they stand above the profile as nothing in the capture did before.
    fn rise(&self) -> Option<(usize, f64)> {
        let count = self.amounts.len();
        let ratio = |bin: usize| self.against_usual(&self.amounts, bin..bin + 1);
        let mut strays: Vec<f64> = (0..count).map(|bin| (ratio(bin) - 1.0).abs()).collect();
        let stray = fit::median(&mut strays)?;
        let limit = 1.0 + SWING.max(OUT_OF_RHYTHM * stray);
        let runs: Vec<_> = fit::runs(0..count, |bin| ratio(bin) > limit).collect();
        let (latest, earlier) =
            runs.split_last().filter(|(run, _)| run.end == count && run.start >= self.bins_a_cycle)?;
        let excess =
            |run: &std::ops::Range<usize>| run.clone().map(|bin| self.amounts[bin] - self.usual[bin]).sum::<f64>();
        let sum = |bins: &[f64]| bins.iter().sum::<f64>();
        let (before, now) = self.amounts.split_at(latest.start);
        let is_record = before.windows(now.len()).all(|other| HABIT_MARGIN * sum(other) < sum(now));
        let factor = self.against_usual(&self.amounts, latest.clone());
        let is_lasting = now.len() as f64 * self.seconds_a_bin >= LASTING_SHIFT
            && latest.clone().skip(1).all(|bin| (ratio(bin) / factor - 1.0).abs() < SAME_PACE);
        let is_largest = earlier.iter().all(|run| excess(run) < excess(latest));
        (is_largest
            && factor > 1.0 + SHIFT_OVER_STRAY * stray
            && (is_record || is_lasting)
            && sum(&before[before.len() - self.bins_a_cycle..]) > 0.0)
            .then_some((now.len(), factor))
    }
}
