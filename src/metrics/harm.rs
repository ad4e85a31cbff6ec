//! How far behind a group is in time, against what is normal for it. Size alone says little: a lag of a million is
//! seconds on one topic and weeks on another.

use super::load::LogShare;
use super::thresholds::*;
use super::{GroupMetrics, Presence, TopicLoad, TopicMetrics, Verdict, fit};
use crate::settings::Settings;
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    /// Time behind as a multiple of the normal wait. From one snapshot it ranks groups, and is not to be shown.
    pub ratio: f64,
    /// The time behind comes from times, and not from the length of the log.
    pub is_measured: bool,
    /// It has no members, and has not been seen at work, among groups that it only clutters.
    pub is_abandoned: bool,
}

impl Harm {
    pub fn is_far_behind(&self) -> bool {
        self.ratio >= 1.0
    }
}

/// What the live groups on a topic show of its normal lag: their shares of the log.
#[derive(Clone, Copy, Default)]
struct Norm {
    least: Option<f64>,
    /// The median, of three groups or more.
    usual: Option<f64>,
}

pub fn assess(timeline: &Timeline, groups: &mut [GroupMetrics], topics: &[TopicMetrics], settings: &Settings) {
    let norms: Vec<Norm> = topics.iter().map(|topic| norm(groups, topic)).collect();
    let count = groups.len();
    for (group, metrics) in timeline.groups.iter().zip(groups) {
        let guess = |load: &TopicLoad| {
            let topic = topics.binary_search_by_key(&(group.cluster, load.topic), |topic| (topic.cluster, topic.topic));
            guess(timeline, metrics, load, topic.map_or(Norm::default(), |topic| norms[topic]), settings.skew_floor)
        };
        let by_rate = || Some(metrics.lag.backlog() as f64 / metrics.rates().produce.filter(|rate| *rate > 0.0)?);
        let measured = metrics.age.as_deref().and_then(|age| age.guess.or(age.at_most).or_else(by_rate));
        let is_level = metrics.verdict == Verdict::KeepingUp;
        let guessed = || metrics.live_topics().map(guess).fold(0.0, f64::max);
        let seconds = measured.unwrap_or_else(|| if is_level { 0.0 } else { guessed() });

        let longest = match (metrics.trend.as_deref().filter(|trend| trend.is_timed), metrics.habits.commits) {
            (Some(trend), _) => trend.noise.longest_interval(),
            (None, commits) => settings.commit_interval.or(commits.map(|it| it.1)).unwrap_or(LONGEST_USUAL_INTERVAL),
        };
        let wait = longest + metrics.habits.delay;
        let normal =
            if measured.is_some() { wait } else { LOG_AGE_ERROR * wait } + settings.sla.unwrap_or(ACCEPTABLE_DELAY);

        let has_worked =
            metrics.has_had_members || metrics.trend.as_deref().is_some_and(|trend| trend.committed > Some(0.0));
        let is_idle = metrics.presence == Presence::NoMembers && !has_worked;
        let is_old = seconds > if measured.is_some() { DAY } else { ABANDONED_BY_GUESS };
        let is_abandoned = is_idle && ((count >= MANY_GROUPS && is_old) || (count > 1 && metrics.habits.is_disposable));
        let ratio = seconds / normal;
        metrics.harm = Harm {
            ratio: if is_level { ratio.min(LEVEL_HARM) } else { ratio },
            is_measured: measured.is_some(),
            is_abandoned,
        };
        // What nobody misses is no incident.
        if let Some(trend) = metrics.trend.as_deref_mut().filter(|_| is_abandoned) {
            (trend.causes, trend.incidents) = (Vec::new(), Vec::new());
        }
    }
}

fn norm(groups: &[GroupMetrics], topic: &TopicMetrics) -> Norm {
    if topic.readers.len() < 2 {
        return Norm::default();
    }
    let share = |(group, load): &(u32, u32)| {
        let metrics = &groups[*group as usize];
        let load = &metrics.topics[*load as usize];
        let is_plain = metrics.presence != Presence::NoMembers && !load.is_left && metrics.habits.commits.is_none();
        load.furthest.filter(|_| is_plain)
    };
    let readers = || topic.readers.iter().filter_map(share);
    // On a quiet topic a level reader's lag is a record or two, which is no measure of time.
    let mut busy: Vec<f64> = readers().filter(|it| it.lag >= FEW_RECORDS).map(|it| it.share).collect();
    let usual = fit::median(&mut busy).filter(|_| busy.len() >= READERS_FOR_NORM);
    Norm { least: readers().map(|it| it.share).reduce(f64::min), usual }
}

/// Seconds behind, from one moment. The log's length gives one guess; a reader that is level, being a commit interval
/// behind, gives another. Either can be far off, so a level reader only pulls the first halfway.
fn guess(timeline: &Timeline, metrics: &GroupMetrics, load: &TopicLoad, norm: Norm, floor: f64) -> f64 {
    let shares = || metrics.rows(timeline, load.series.clone()).filter_map(|(_, row)| LogShare::of(&row.offsets));
    let counts = |it: &LogShare| it.lag >= floor * TIMED_LAG_SHARE;
    let among_all = || shares().filter(counts).map(|it| it.share).reduce(f64::max);
    let Some(worst) = load.furthest.filter(counts).map(|it| it.share).or_else(among_all) else { return 0.0 };
    let own = || fit::median(&mut shares().map(|it| it.share).collect::<Vec<f64>>());
    let level = norm.usual.or(norm.least.filter(|least| *least < worst)).or_else(own);
    let (by_log, by_level) = (worst * USUAL_LOG_AGE, level.map_or(0.0, |level| worst / level * DEFAULT_INTERVAL));
    let guess = by_log.max((by_log * by_level).sqrt());
    // Where most readers are as far behind, that is the topic's normal, and the log is only young.
    if norm.usual.is_some() { guess.min(LOG_AGE_ERROR * LOG_AGE_ERROR * by_level) } else { guess }
}
