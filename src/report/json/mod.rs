//! Fills in the JSON report.

mod capacity;
mod facts;
mod incidents;
mod types;

pub use capacity::{CapacityFigures, HeadroomFigures};
pub use types::*;

use super::Reporter;
use super::dump::DumpNotice;
use super::rows::rounded;
use super::triage::Triaged;
use crate::locale::{rfc3339, say};
use crate::metrics::{Drain, Forecast, MemberLoad, Skew, TopicLoad, TopicMetrics, Total, Trend, Unit};
use crate::model::{Moment, WHOLE_TOPIC};
use crate::rules::Finding;
use crate::timeline::Sample;

/// Groups get their lists, worst first, until this many partitions are listed.
const MOST_PARTITIONS: usize = 20_000;

impl<'a> Reporter<'a> {
    pub fn json(&'a self) -> Report<'a> {
        let (ranked, mut room) = (self.triage(), MOST_PARTITIONS);
        let mut places = vec![(0, None); ranked.len()];
        for (rank, triaged) in ranked.iter().enumerate() {
            let listed = self.group(triaged.group).lag.partitions().min(room);
            places[triaged.group as usize] = (rank, (room > 0).then_some(listed));
            room -= listed;
        }
        let (summary, count) = (self.case_sentence(&ranked), ranked.len());
        let build = Box::new(move |group: usize| {
            let (rank, listed) = places[group];
            self.group_report(&ranked[rank], rank + 1, listed)
        });
        let partitions: usize = self.metrics.groups.iter().map(|group| group.lag.partitions()).sum();
        let omitted = say!(
            "Detail covers {most} of {all} partitions, worst groups first. Use --group for another group, or --format csv for every partition.",
            "明细只包含{all}个分区中的{most}个，问题最重的消费组优先。可用 --group 查看其他消费组，或用 --format csv 导出全部分区。",
            most = MOST_PARTITIONS,
            all = partitions
        );
        let not_checked = self.findings.unchecked.iter().map(|(need, codes)| NotChecked {
            needs: *need,
            codes: codes.clone(),
            message: self.say(need.explain()),
        });
        Report {
            schema: 1,
            title: Some(self.settings.title.as_str()).filter(|title| !title.is_empty()),
            notes: Some(self.settings.notes.as_str()).filter(|notes| !notes.is_empty()),
            summary,
            snapshots: self.timeline.snapshots.len(),
            groups: LazyGroups { count, build },
            excluded_groups: self.timeline.excluded_groups,
            findings: self.findings.ranked.iter().map(|finding| self.finding_report(finding)).collect(),
            incidents: self.incident_reports(),
            topics: self.metrics.topics.iter().map(|topic| self.topic_report(topic)).collect(),
            not_checked: not_checked.collect(),
            notices: self.notices.iter().map(|notice| DumpNotice::new(self.timeline, notice, self.locale)).collect(),
            settings: self.settings_used(),
            zone: self.locale.zone_name(),
            omitted: (partitions > MOST_PARTITIONS).then(|| self.say(omitted)),
        }
    }

    /// Every group with all its lists, in input order.
    pub fn into_group_reports(self) -> impl ExactSizeIterator<Item = GroupReport<'a>> {
        let mut ranked: Vec<(usize, Triaged)> = self.triage().into_iter().enumerate().collect();
        ranked.sort_unstable_by_key(|(_, triaged)| triaged.group);
        ranked.into_iter().map(move |(rank, triaged)| self.group_report(&triaged, rank + 1, Some(usize::MAX)))
    }

    /// `listed` is how many partitions to list; without it the group gets no lists.
    fn group_report(&self, triaged: &Triaged, rank: usize, listed: Option<usize>) -> GroupReport<'a> {
        let (index, names) = (triaged.group, &self.timeline.names);
        let (group, metrics) = (&self.timeline.groups[index as usize], self.group(index));
        let retention = metrics.retention.as_ref().filter(|retention| retention.checked > 0);
        let partitions = |most| {
            let mut series = self.most_behind(self.series_of(index).collect(), most);
            series.sort_unstable();
            series.into_iter().map(|series| self.partition_figures(series)).collect()
        };
        let hosts = |_| {
            let hosts = metrics.hosts(self.timeline).into_iter().map(|load| HostReport {
                host: names.text(load.host),
                members: load.members,
                partitions: load.lag.single_partitions(),
                lag: load.lag.get(),
            });
            let mut hosts: Vec<HostReport> = hosts.collect();
            hosts.sort_by_key(|report| report.host);
            hosts
        };
        let members = |_| {
            let mut members: Vec<_> =
                self.member_loads(index).map(|(load, unit)| self.member_report(index, load, unit)).collect();
            members.sort_by_key(|report| (report.member, report.host, report.client));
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
            coverage: self.coverage(index),
            not_checked: self.unchecked(Some(index)),
            member_count: metrics.member_count,
            produce_rate: metrics.rates().produce.map(rounded),
            consume_rate: metrics.rates().consume.map(rounded),
            drain: DrainFigures {
                gain_per_day: self
                    .timed_trend(index)
                    .and_then(Trend::daily_gain)
                    .filter(|_| metrics.drain() == Drain::Never)
                    .map(f64::round),
                ..self.drain_figures(index, metrics.drain())
            },
            change: self.change_report(index),
            forecast: metrics.forecast.as_ref().map(|forecast| self.forecast_basis(index, forecast)),
            loss_seconds: metrics.loss_seconds().map(f64::round),
            lost: retention.map(|retention| retention.lost.iter().map(|(_, lost)| i128::from(*lost)).sum()),
            readable: retention.map(|retention| retention.readable),
            age: self.age(index).map(|age| AgeFigures {
                at_least: age.at_least.round(),
                at_most: age.at_most.map(f64::round),
                guess: age.guess.map(f64::round),
            }),
            age_seconds: self.age(index).map(|age| age.guess.unwrap_or(age.at_least).round()),
            capacity: self.capacity_figures(index),
            headroom: HeadroomFigures::of(metrics),
            topics: listed.map(|_| metrics.topics.iter().map(|load| self.group_topic(index, load)).collect()),
            members: listed.map(members),
            hosts: listed.map(hosts),
            partitions: listed.map(partitions),
            member_skew: listed.and_then(|_| metrics.member_skew()).map(Into::into),
        }
    }

    fn coverage(&self, group: u32) -> Coverage {
        let (metrics, mut lag) = (self.group(group), Total::default());
        metrics.topics.iter().filter(|load| load.lag.sums == 0).for_each(|load| lag.join(load.lag));
        let is_absent = |row: &&Sample| row.partition != WHOLE_TOPIC && Some(row.snapshot) != metrics.last_snapshot;
        let rows = self.timeline.groups[group as usize].series().map(|series| self.timeline.latest(series));
        let absent = if metrics.absent_partitions > 0 { rows.filter(is_absent).count() as u32 } else { 0 };
        Coverage {
            counted: lag.counted,
            unknown: lag.unknown,
            negative: lag.negative,
            absent,
            totals: metrics.lag.sums,
        }
    }

    fn drain_figures(&self, group: u32, drain: Drain) -> DrainFigures {
        let times = self.clear_times(group, drain).filter(|(now, _)| now.is_dated());
        let [earliest, at, latest] = [0, 1, 2].map(|bound| rfc3339(Moment(times?.1[bound].0 / 1000 * 1000)));
        DrainFigures { at, earliest, latest, ..drain.into() }
    }

    fn change_report(&self, group: u32) -> Option<ChangeReport> {
        let trend = self.timed_trend(group)?;
        let change = trend.change.as_ref()?;
        let time = |frame: usize| rfc3339(self.clock_of(&trend.frames[frame])?);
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
            summary: self.change_sentence(group)?,
            before,
            after,
        })
    }

    fn forecast_basis(&self, group: u32, forecast: &Forecast) -> ForecastBasis {
        let span = self.steady_span(group).filter(|_| !forecast.is_typed);
        let noise = self.timed_trend(group).map(|trend| trend.noise);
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

    fn group_topic(&self, group: u32, load: &TopicLoad) -> GroupTopic<'a> {
        GroupTopic {
            name: self.timeline.names.given(load.topic),
            lag: load.lag.get(),
            partitions: load.lag.single_partitions(),
            left: load.is_left,
            lag_skew: load.lag_skew.map(Into::into),
            traffic_skew: self.traffic_skew(group, load.topic).and_then(|skew| skew.ratio()).map(rounded),
        }
    }

    fn member_report(&self, group: u32, load: &MemberLoad, unit: Option<&Unit>) -> MemberReport<'a> {
        let (owner, names) = (self.timeline.owners.get(load.owner), &self.timeline.names);
        MemberReport {
            member: names.given(owner.member),
            host: names.given(owner.host),
            client: names.given(owner.client),
            partitions: load.lag.single_partitions(),
            lag: load.lag.get(),
            produce_rate: unit.and_then(|unit| unit.rates.produce).map(rounded),
            consume_rate: unit.and_then(|unit| unit.rates.consume).map(rounded),
            drain: self.drain_figures(group, unit.map(|unit| unit.drain).unwrap_or_default()),
        }
    }

    pub fn finding_report(&self, finding: &Finding) -> FindingReport<'a> {
        let (timeline, names) = (self.timeline, &self.timeline.names);
        let name = |group: &u32| names.given(timeline.groups[*group as usize].name);
        let lines = self.line_runs(&finding.lines).map(|run| (timeline.sources.locate(run[0]), run.len()));
        let owner = timeline.owners.get(finding.owner);
        FindingReport {
            code: finding.code,
            severity: finding.severity,
            confidence: finding.confidence,
            group: if let [only] = &finding.groups[..] { name(only) } else { None },
            groups: finding.groups.iter().filter_map(name).collect(),
            topic: names.given(finding.topic),
            partitions: finding.partitions.clone(),
            member: names.given(owner.member),
            host: names.given(owner.host),
            start: finding.period.and_then(|(start, _)| rfc3339(start)),
            end: finding.period.and_then(|(_, end)| rfc3339(end?)),
            title: self.locale.say(&finding.title),
            evidence: finding.sentences().map(|sentence| self.locale.say(sentence)).collect(),
            facts: facts::of(finding),
            lines: lines.map(|((source, line), lines)| SourceLine { source, line, lines }).collect(),
        }
    }

    fn topic_report(&self, topic: &TopicMetrics) -> TopicReport<'a> {
        let names = &self.timeline.names;
        let reader = |reader: &(u32, u32)| TopicReader {
            name: names.given(self.timeline.groups[reader.0 as usize].name),
            lag: self.share(*reader).lag.get(),
            dead: self.is_dead_reader(*reader),
        };
        TopicReport {
            name: names.given(topic.topic),
            cluster: names.given(topic.cluster),
            partitions: topic.partitions,
            read_by_no_group: topic.read_by_no_group,
            not_read_by_every_group: topic.not_read_by_every_group,
            sum_over_groups: topic.sum_over_groups.get(),
            groups: topic.readers.iter().map(reader).collect(),
        }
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
