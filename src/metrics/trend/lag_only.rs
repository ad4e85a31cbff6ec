//! Judges a series of lag alone. With no traffic to compare it to, only its shape can speak.

use std::ops::Range;

use super::backlog::like_swings;
use super::direction::Slope;
use super::grid::{Grid, NOMINAL_GAP};
use super::history::{History, Holding};
use super::noise::Noise;
use super::{Track, Unit};
use crate::metrics::fit::{self, Tolerance};
use crate::metrics::projection::{Doubt, Load};
use crate::metrics::thresholds::*;
use crate::metrics::{Drain, Rates, Traffic, Verdict};

/// For each frame: whether it lies in a backlog that stands far above the series' usual lag and above `floor`.
pub fn late_frames(grid: &Grid, lags: &[f64], noise: &Noise, floor: f64) -> Vec<bool> {
    let low = fit::quantile(&mut lags.to_vec(), CLEARED_PEAK).unwrap_or(0.0).max(floor / LAG_ALONE_PEAK);
    let runs = lags.chunk_by(|a, b| (*a > LAG_ALONE_PEAK * low) == (*b > LAG_ALONE_PEAK * low));
    let usual = runs.filter(|run| run[0] <= LAG_ALONE_PEAK * low || run.len() < ENOUGH_FRAMES);
    let mut calm: Vec<f64> = usual.flatten().copied().collect();
    let edge = (LAG_ALONE_EDGE * fit::median(&mut calm).unwrap_or(0.0)).max(floor);
    let high = fit::quantile(&mut calm, SPIKE_RANK).unwrap_or(0.0);
    let is_backlog = |run: &Range<usize>| {
        let peak = highest(&lags[run.clone()]);
        let lasted = grid.seconds(run.start.saturating_sub(1), run.end - 1);
        // A few samples cannot show that a rise is smooth, so they must stand higher.
        let least = match run.len() < FRAMES_FOR_SPREAD {
            true => (edge / LAG_ALONE_EDGE * LAG_ALONE_PEAK).max(LAG_ALONE_EDGE * high),
            false => edge / LAG_ALONE_EDGE * LAG_ALONE_SMOOTH_PEAK,
        };
        peak >= least
            && run.len() >= 2
            && lasted > noise.tolerated_wait()
            && fit::roughness(&grid.times[run.clone()], &lags[run.clone()]) < LAG_ALONE_ROUGHNESS * peak
    };
    let mut late = vec![false; lags.len()];
    fit::runs(0..lags.len(), |frame| lags[frame] > edge).filter(is_backlog).for_each(|run| late[run].fill(true));
    late
}

/// The unit, a track for each of its rows, and the change of its lag per second. Steady lag below `floor` is normal.
pub fn judge(history: &History, holding: &Holding, floor: f64) -> (Unit, Vec<Track>, f64) {
    let (grid, rows, lags) = (&history.grid, &holding.rows, &*holding.sums.lags());
    let (times, last) = (&grid.times, grid.last());
    let late: Vec<bool> = (0..=last).map(|frame| rows.iter().any(|row| history.is_late(*row, frame))).collect();
    let shape = LagShape::read(grid, lags, floor, rows.len());
    let by_cycle = (grid.is_timed && times[last] >= FEWEST_CYCLES * DAY).then(|| over_days(grid, lags, &late, floor));
    let (first, slope) =
        by_cycle.as_ref().and_then(|course| course.as_ref()?.slope).unwrap_or((shape.first, shape.slope));
    let has_recovered = !late[last] && late.contains(&true);
    let is_on_schedule = history.schedule.is_some_and(|job| grid.seconds(job.last_run, last) <= OVERDUE * job.period);
    let (verdict, drain) = match (by_cycle.flatten().and_then(|course| course.outlook), slope) {
        (Some(outlook), _) => outlook,
        _ if has_recovered || is_on_schedule || (shape.is_normal && !late[last]) => {
            (Verdict::KeepingUp, Drain::CaughtUp)
        }
        (_, Some(slope)) if slope.strength() > 1.0 && (late[last] || !is_ordinary(grid, lags, &slope, first)) => {
            (slope.verdict(), drain(grid, &slope, first, shape.normal))
        }
        _ => (Verdict::Unknown, Drain::Unknown),
    };
    let is_behind = verdict != Verdict::KeepingUp;
    let track = |row: &usize| Track {
        series: grid.rows[*row].series,
        unit: 0,
        lag: grid.lag(*row, last),
        lag_change: grid.lag(*row, last) - grid.lag(*row, 0),
        rates: Rates::default(),
        traffic: 0.0,
        is_behind,
        drain: if rows.len() == 1 || !is_behind { drain } else { Drain::Unknown },
        stall: None,
    };
    let unit = Unit {
        owner: grid.owners(rows[0])[last],
        tracks: rows.clone(),
        lag: lags[last],
        rates: Rates::default(),
        pace: 0.0,
        is_behind,
        verdict,
        drain,
        load: None,
        steady_since: first,
        is_tentative: !grid.is_timed
            || last + 1 - first < ENOUGH_FRAMES
            || grid.seconds(first, last) < ACCEPTABLE_DELAY,
        needs_handover: false,
        has_just_changed: false,
    };
    (unit, rows.iter().map(track).collect(), slope.map_or(0.0, |slope| slope.per_second))
}

/// What the latest phase of the lag shows.
struct LagShape {
    first: usize,
    slope: Option<Slope>,
    /// The lag before it began to rise, or zero.
    normal: f64,
    is_normal: bool,
}

impl LagShape {
    fn read(grid: &Grid, lags: &[f64], floor: f64, rows: usize) -> LagShape {
        let (times, last, peak) = (&grid.times, grid.last(), highest(lags));
        let (noise, wander) = (LAG_ALONE_CHANGE * peak, fit::roughness(times, lags));
        let changes = fit::change_points(times, lags, Tolerance { noise, wander, share: SAME_PACE, rate: 0.0 });
        // The latest phase may be one tooth of a saw, so it must outlast the slowest usual commit.
        let is_long = |start: &&usize| grid.seconds(**start, last) > LIKELY_STALL;
        let first = if grid.is_timed { changes.iter().rev().find(is_long).copied().unwrap_or(0) } else { last - 1 };
        let slope = Slope::fit(
            (first..=last).map(|frame| (times[frame], lags[frame])),
            0.0,
            LAG_ALONE_CHANGE * lags[last],
            0.0,
        );

        let is_low = lags[last] <= (RESIDUAL_LAG * rows as i64) as f64
            || (lags[last] < floor && (peak < floor || lags[last] < LAG_ALONE_LOW * peak));
        let rises_throughout = last + 1 >= ENOUGH_FRAMES && lags.is_sorted_by(|a, b| a < b);
        let trough = (0..=last).rev().find(|frame| lags[*frame] < CLEARED_PEAK * lags[last]);
        let is_tooth = trough.is_some_and(|trough| !like_swings(times, lags, trough + 1).is_empty());
        let normal = fit::median(&mut lags[..=changes.first().copied().unwrap_or(0)].to_vec())
            .filter(|normal| *normal < LAG_ALONE_LOW * peak);
        // A backlog moves smoothly. Lag that jumps about one level all the time is a sawtooth.
        let recent = times.len().saturating_sub(WINDOWS_BACK);
        let middle = fit::median(&mut lags[recent..].to_vec()).unwrap_or(0.0);
        let is_jumpy = times.len() >= 3 * FRAMES_FOR_SPREAD
            && fit::roughness(&times[recent..], &lags[recent..]) > LAG_ALONE_LOW * middle
            && lags[last] <= LAG_ALONE_EDGE * middle
            && middle <= 2.0 * fit::median(&mut lags[..times.len() / 2].to_vec()).unwrap_or(0.0);
        let is_back = normal.is_some_and(|normal| lags[last] <= 2.0 * normal);
        LagShape {
            first,
            slope,
            normal: normal.unwrap_or(0.0),
            is_normal: (is_low && !rises_throughout) || is_tooth || is_back || is_jumpy,
        }
    }
}

/// What whole days show that the latest phase does not.
#[derive(Default)]
struct Course {
    outlook: Option<(Verdict, Drain)>,
    /// From day to day, with its first frame.
    slope: Option<(usize, Option<Slope>)>,
}

fn over_days(grid: &Grid, lags: &[f64], late: &[bool], floor: f64) -> Option<Course> {
    let (times, last) = (&grid.times, grid.last());
    let (now, day_ago) = (times[last], grid.frame_at(times[last] - DAY));
    let spells: Vec<Range<usize>> = fit::runs(0..last + 1, |frame| late[frame]).collect();
    let open = spells.last().filter(|spell| spell.end > last);
    let lowest = |frames: Range<usize>| lags[frames].iter().copied().fold(f64::INFINITY, f64::min);

    // Earlier backlogs at this time of day, at least as large, show when this one will be gone.
    let like = |spell: &Range<usize>| {
        let left = times.get(spell.end)? - now + ((now - times[spell.start]) / DAY).floor() * DAY;
        let is_like = left > 0.0 && HABIT_MARGIN * highest(&lags[spell.clone()]) >= lags[last];
        is_like.then_some(left).filter(|_| grid.seconds(spell.start, spell.end) < DAY)
    };
    let mut lefts: Vec<f64> = spells.iter().filter_map(like).collect();
    if open.is_some_and(|spell| spell.start > day_ago) && lefts.len() >= 2 {
        let [low, seconds, high] = [0.0, 0.5, 1.0].map(|share| fit::quantile(&mut lefts, share).unwrap_or(0.0));
        let drain = Drain::In { seconds, low: low / HABIT_MARGIN, high: high * HABIT_MARGIN + grid.gap(last) };
        return Some(Course { outlook: Some((Verdict::Draining, drain)), ..Course::default() });
    }

    // Lag that follows the day's traffic is back at its low each night, and no higher than on earlier days.
    let (today, earlier) = (lowest(day_ago..last + 1), lowest(0..day_ago));
    let is_daily_swing = today <= (2.0 * earlier).max(floor)
        && today <= LIKE_PEAK * highest(&lags[day_ago..])
        && lags[last] <= CHANGED * highest(&lags[..day_ago]);
    if open.is_none() && is_daily_swing {
        return Some(Course { outlook: Some((Verdict::KeepingUp, Drain::CaughtUp)), ..Course::default() });
    }

    let began = open.map_or(0, |spell| spell.start);
    let days = ((now - times[began]) / DAY) as usize;
    let same_hour = (0..=days).rev().map(|days| now - days as f64 * DAY);
    let points = same_hour.map(|time| (time, fit::interpolate(times, lags, time)));
    // Lag that has left the range of the day before has left its cycle too.
    let keeps_cycle = lags[last] >= LIKE_PEAK * lowest(day_ago..grid.frame_at(now - DAY / 2.0) + 1);
    let slope = Slope::fit(points, 0.0, LAG_ALONE_CHANGE * lags[last], 0.0)
        .filter(|slope| keeps_cycle && slope.strength() > 1.0)?;
    Some(Course { slope: Some((grid.frame_at(now - days as f64 * DAY), Some(slope))), ..Course::default() })
}

/// The lag has passed through this range again and again, or moved by no more than the day's traffic moves it.
fn is_ordinary(grid: &Grid, lags: &[f64], slope: &Slope, first: usize) -> bool {
    let span = grid.seconds(first, grid.last());
    let (change, middle) = (slope.per_second * span, slope.lag - slope.per_second * span / 2.0);
    let drift = (2.0 * HOURLY_DRIFT * span / HOUR).min(WIDEST_DRIFT) * slope.lag.max(slope.lag - change);
    let has_been_here = highest(&lags[first..]) <= HABIT_MARGIN * highest(&lags[..first])
        && fit::runs(0..first, |frame| lags[frame] > middle).nth(SWINGS).is_some();
    has_been_here || change.abs() < drift
}

fn drain(grid: &Grid, slope: &Slope, first: usize, normal: f64) -> Drain {
    let load = Load { backlog: (slope.lag - normal).max(0.0), produce: 0.0, capacity: -slope.per_second };
    let (slack, span) = (slope.scatter + normal / 2.0, grid.seconds(first, grid.last()));
    // Unseen traffic is at least as large as the net rate, and drifts with the day.
    let drift = Traffic::default().spread(load.backlog / load.capacity) * load.capacity;
    let doubt = Doubt {
        spare: RANGE_ERRORS * slope.error + 2.0 * drift,
        less_backlog: slack,
        more_backlog: slack,
        time: RANGE_DRIFT + CLOCK_ERROR / span,
    };
    match load.drain(&Traffic::default(), doubt, 0.0) {
        Drain::In { seconds, .. } if !grid.is_timed => Drain::InGaps(seconds / NOMINAL_GAP),
        drain => drain,
    }
}

fn highest(lags: &[f64]) -> f64 {
    lags.iter().copied().fold(0.0, f64::max)
}
