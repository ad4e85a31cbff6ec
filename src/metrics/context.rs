//! What only the other groups can show.

use foldhash::HashSet;

use super::{Attribution, Cause, GroupMetrics, Scope, StallGrade, Trend};
use crate::model::{Moment, Name};
use crate::sorting::Sorting;
use crate::timeline::Timeline;

/// A group's consumption fell or stopped at about this time.
struct Onset {
    cluster: Name,
    time: Moment,
    blur: f64,
    group: usize,
    frame: usize,
}

/// Gives one number to slowdowns that began together in groups that share no topic.
pub fn link_slowdowns(timeline: &Timeline, groups: &mut [GroupMetrics]) {
    let mut onsets = Vec::new();
    for (group, metrics) in groups.iter_mut().enumerate() {
        let Some(trend) = metrics.trend.as_deref_mut() else { continue };
        let frames: Vec<usize> = slowdowns(trend).map(|cause| cause.from).collect();
        let (cluster, blur) = (timeline.groups[group].cluster, trend.noise.blur());
        let onset = |frame: usize| Some(Onset { cluster, time: trend.frames[frame].time?, blur, group, frame });
        onsets.extend(frames.into_iter().filter_map(onset));
    }
    onsets.order_by_key(|onset| (onset.cluster, onset.time));
    let together = onsets.chunk_by(|a, b| a.cluster == b.cluster && b.time.seconds_since(a.time) <= a.blur.max(b.blur));
    for (onsets, number) in together.zip(0..) {
        // Readers of one topic may all have met the same costly records.
        let topics = |onset: &Onset| groups[onset.group].live_topics().map(|load| load.topic);
        let first: HashSet<Name> = topics(&onsets[0]).collect();
        if onsets.iter().all(|onset| topics(onset).any(|topic| first.contains(&topic))) {
            continue;
        }
        for onset in onsets {
            let causes = groups[onset.group].trend.as_deref_mut().into_iter().flat_map(slowdowns);
            for attribution in causes.filter(|cause| cause.from == onset.frame) {
                if let Cause::Slowdown { shared, .. } = &mut attribution.cause {
                    *shared = Some(number);
                }
            }
        }
    }
}

/// Names, for each topic that fell silent, the group that stopped nearest to that moment.
pub fn link_silences(timeline: &Timeline, groups: &mut [GroupMetrics]) {
    let stop = |(group, metrics): (usize, &GroupMetrics)| {
        let trend = metrics.trend.as_deref()?;
        let has_stopped = |halt: &&Attribution| {
            halt.scope == Scope::Group && halt.cause.standstill().is_some_and(|it| it.grade > StallGrade::Possible)
        };
        let frame = trend.causes.iter().find(has_stopped).filter(|halt| halt.from > 0)?.from;
        let (cluster, blur) = (timeline.groups[group].cluster, trend.noise.blur());
        Some(Onset { cluster, time: trend.frames[frame].time?, blur, group, frame })
    };
    let mut stops: Vec<Onset> = groups.iter().enumerate().filter_map(stop).collect();
    stops.order_by_key(|stop| (stop.cluster, stop.time));
    for group in 0..groups.len() {
        let Some(trend) = groups[group].trend.as_deref() else { continue };
        let cluster = timeline.groups[group].cluster;
        let upstream = |silence: &super::trend::Silence| {
            let time = trend.frames[silence.since].time?;
            let next = stops.partition_point(|stop| (stop.cluster, stop.time) < (cluster, time));
            let near = stops[next.saturating_sub(1)..].iter().take(2);
            let apart = |stop: &Onset| stop.time.seconds_since(time).abs();
            let reads_it = |stop: &Onset| groups[stop.group].topics.iter().any(|load| load.topic == silence.topic);
            let fits = near.filter(|stop| stop.cluster == cluster && apart(stop) <= stop.blur && !reads_it(stop));
            fits.min_by(|a, b| apart(a).total_cmp(&apart(b))).map(|stop| stop.group as u32)
        };
        let upstreams: Vec<Option<u32>> = trend.silences.iter().map(upstream).collect();
        let silences = groups[group].trend.iter_mut().flat_map(|trend| &mut trend.silences);
        silences.zip(upstreams).for_each(|(silence, upstream)| silence.upstream = upstream);
    }
}

fn slowdowns(trend: &mut Trend) -> impl Iterator<Item = &mut Attribution> {
    let causes = trend.causes.iter_mut().chain(trend.incidents.iter_mut().flat_map(|incident| &mut incident.causes));
    causes.filter(|attribution| matches!(attribution.cause, Cause::Slowdown { .. }))
}
