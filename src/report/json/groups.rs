//! Fills in the groups of the JSON report, which the Rust API gives too.

use super::capacity::capacity_figures;
use super::partitions::partition_figures;
use super::{
    AgeFigures, ChangeReport, ChangeSide, Coverage, DrainFigures, DrainOutcome, ForecastBasis, GroupReport, GroupTopic,
    HeadroomFigures, HostReport, MemberReport, SkewFigures, rounded,
};
use crate::locale::rfc3339;
use crate::metrics::{Drain, Forecast, MemberLoad, Skew, TopicLoad, Total, Trend, Unit};
use crate::model::{Moment, WHOLE_TOPIC};
use crate::report::loads::{member_loads, most_behind, traffic_skew};
use crate::report::triage::{self, Triaged};
use crate::report::{ReportContext, wording};
use crate::sorting::Sorting;
use crate::timeline::Sample;

/// Every group with all its lists, in input order.
pub fn group_reports<'a>(cx: ReportContext<'a>) -> impl ExactSizeIterator<Item = GroupReport<'a>> {
    let mut ranked: Vec<(usize, Triaged)> = triage::rank_groups(&cx).into_iter().enumerate().collect();
    ranked.order_by_key(|(_, triaged)| triaged.group);
    ranked.into_iter().map(move |(rank, triaged)| group_report(&cx, &triaged, rank + 1, Some(usize::MAX)))
}

/// `listed` is how many partitions to list; without it the group gets no lists.
pub fn group_report<'a>(
    cx: &ReportContext<'a>,
    triaged: &Triaged,
    rank: usize,
    listed: Option<usize>,
) -> GroupReport<'a> {
    let (index, names) = (triaged.group, &cx.timeline.names);
    let (group, metrics) = (&cx.timeline.groups[index as usize], cx.group(index));
    let retention = metrics.retention.as_ref().filter(|_| metrics.is_retention_checked());
    let partitions = |most| {
        let mut series = most_behind(cx, cx.series_of(index).collect(), most);
        series.order();
        series.into_iter().map(|series| partition_figures(cx, series)).collect()
    };
    let hosts = |_| {
        let hosts = metrics.hosts(cx.timeline).into_iter().map(|load| HostReport {
            host: names.text(load.host),
            members: load.members,
            partitions: load.lag.single_partitions(),
            lag: load.lag.get(),
        });
        let mut hosts: Vec<HostReport> = hosts.collect();
        hosts.order_by_key(|report| report.host);
        hosts
    };
    let members = |_| {
        let mut members: Vec<_> =
            member_loads(cx, index).map(|(load, unit)| member_report(cx, index, load, unit)).collect();
        members.order_by_key(|report| (report.member, report.host, report.client));
        members
    };
    GroupReport {
        name: names.given(group.name),
        cluster: names.given(group.cluster),
        rank,
        standing: triaged.standing,
        kind: metrics.kind.map_or("application", |kind| kind.name),
        verdict: metrics.verdict,
        total_lag: metrics.lag.get(),
        coverage: coverage(cx, index),
        not_checked: cx.unchecked(Some(index)),
        member_count: metrics.member_count,
        produce_rate: metrics.rates().produce.map(rounded),
        consume_rate: metrics.rates().consume.map(rounded),
        drain: DrainFigures {
            gain_per_day: cx
                .timed_trend(index)
                .and_then(Trend::daily_gain)
                .filter(|_| metrics.drain() == Drain::Never)
                .map(f64::round),
            ..drain_figures(cx, index, metrics.drain())
        },
        change: change_report(cx, index),
        forecast: metrics.forecast.as_ref().map(|forecast| forecast_basis(cx, index, forecast)),
        loss_seconds: metrics.loss_seconds().map(f64::round),
        lost: retention.map(|retention| retention.lost.iter().map(|(_, lost)| i128::from(*lost)).sum()),
        readable: retention.map(|retention| retention.readable),
        age: cx.age(index).map(|age| AgeFigures {
            at_least: age.at_least.round(),
            at_most: age.at_most.map(f64::round),
            guess: age.guess.map(f64::round),
        }),
        age_seconds: cx.age(index).map(|age| age.guess.unwrap_or(age.at_least).round()),
        capacity: capacity_figures(cx, index),
        headroom: HeadroomFigures::of(metrics),
        topics: listed.map(|_| metrics.topics.iter().map(|load| group_topic(cx, index, load)).collect()),
        members: listed.map(members),
        hosts: listed.map(hosts),
        partitions: listed.map(partitions),
        member_skew: listed.and_then(|_| metrics.member_skew()).map(Into::into),
    }
}

fn coverage(cx: &ReportContext, group: u32) -> Coverage {
    let (metrics, mut lag) = (cx.group(group), Total::default());
    metrics.topics.iter().filter(|load| load.lag.sums == 0).for_each(|load| lag.join(load.lag));
    let is_absent = |row: &&Sample| row.partition != WHOLE_TOPIC && Some(row.snapshot) != metrics.last_snapshot;
    let rows = cx.timeline.groups[group as usize].series().map(|series| cx.timeline.latest(series));
    let absent = if metrics.absent_partitions > 0 { rows.filter(is_absent).count() as u32 } else { 0 };
    Coverage { counted: lag.counted, unknown: lag.unknown, negative: lag.negative, absent, totals: metrics.lag.sums }
}

fn drain_figures(cx: &ReportContext, group: u32, drain: Drain) -> DrainFigures {
    let times = wording::clear_times(cx, group, drain).filter(|(now, _)| now.is_dated());
    let [earliest, at, latest] = [0, 1, 2].map(|bound| rfc3339(Moment(times?.1[bound].0 / 1000 * 1000)));
    DrainFigures { at, earliest, latest, ..drain.into() }
}

fn change_report(cx: &ReportContext, group: u32) -> Option<ChangeReport> {
    let (trend, change) = wording::timed_change(cx, group)?;
    let time = |frame: usize| rfc3339(cx.clock_of(&trend.frames[frame])?);
    let [before, after] = [change.before, change.after].map(|side| ChangeSide {
        from: time(side.from),
        until: time(side.to),
        members: side.members,
        produce_rate: side.rates.produce.map(rounded),
        consume_rate: side.rates.consume.map(rounded),
        lag: side.lag.round(),
    });
    Some(ChangeReport {
        kind: change.kind,
        effect: change.effect,
        summary: wording::change_sentence(cx, group)?,
        before,
        after,
    })
}

fn forecast_basis(cx: &ReportContext, group: u32, forecast: &Forecast) -> ForecastBasis {
    let span = wording::steady_span(cx, group).filter(|_| !forecast.is_typed);
    let noise = cx.timed_trend(group).map(|trend| trend.noise);
    ForecastBasis {
        typed: forecast.is_typed,
        from: span.and_then(|(from, _)| rfc3339(from.time?)),
        until: span.and_then(|(_, until)| rfc3339(until.time?)),
        net_rate: forecast.net_rate.map(rounded),
        break_even_rate: forecast.break_even.map(rounded),
        floor_seconds: forecast.floor_seconds.map(f64::round),
        far: forecast.is_far,
        needs_handover: forecast.needs_handover,
        commit_interval_seconds: noise.map(|noise| rounded(noise.commit_interval)),
        commit_interval_assumed: noise.map(|noise| noise.is_assumed()),
    }
}

fn group_topic<'a>(cx: &ReportContext<'a>, group: u32, load: &TopicLoad) -> GroupTopic<'a> {
    GroupTopic {
        name: cx.timeline.names.given(load.topic),
        lag: load.lag.get(),
        partitions: load.lag.single_partitions(),
        left: load.is_left,
        lag_skew: load.lag_skew.map(Into::into),
        traffic_skew: traffic_skew(cx, group, load.topic).and_then(|skew| skew.ratio()).map(rounded),
    }
}

fn member_report<'a>(cx: &ReportContext<'a>, group: u32, load: &MemberLoad, unit: Option<&Unit>) -> MemberReport<'a> {
    let (owner, names) = (cx.timeline.owners.get(load.owner), &cx.timeline.names);
    MemberReport {
        member: names.given(owner.member),
        host: names.given(owner.host),
        client: names.given(owner.client),
        partitions: load.lag.single_partitions(),
        lag: load.lag.get(),
        produce_rate: unit.and_then(|unit| unit.rates.produce).map(rounded),
        consume_rate: unit.and_then(|unit| unit.rates.consume).map(rounded),
        drain: drain_figures(cx, group, unit.map(|unit| unit.drain).unwrap_or_default()),
    }
}

impl From<Drain> for DrainFigures {
    fn from(drain: Drain) -> DrainFigures {
        let bare = |outcome| DrainFigures {
            outcome,
            seconds: None,
            low: None,
            high: None,
            gaps: None,
            at: None,
            earliest: None,
            latest: None,
            gain_per_day: None,
        };
        match drain {
            Drain::In { seconds, low, high } => DrainFigures {
                seconds: Some(seconds.round()),
                low: Some(low.floor()),
                high: Some(high.ceil()),
                ..bare(DrainOutcome::Draining)
            },
            Drain::InGaps(gaps) => DrainFigures { gaps: Some(rounded(gaps)), ..bare(DrainOutcome::Unknown) },
            Drain::CaughtUp => bare(DrainOutcome::CaughtUp),
            Drain::Never => bare(DrainOutcome::Never),
            Drain::Unknown => bare(DrainOutcome::Unknown),
        }
    }
}

impl From<Skew> for SkewFigures {
    fn from(skew: Skew) -> SkewFigures {
        SkewFigures { largest: skew.largest, median_of_others: skew.median_of_others, ratio: skew.ratio().map(rounded) }
    }
}
