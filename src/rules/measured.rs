//! What rules look at: the whole case, or one group within it.

use super::shared::wording;
use crate::locale::{Fact, say};
use crate::metrics::thresholds::MANY_GROUPS;
use crate::metrics::{Absence, GroupMetrics, Metrics, Trend};
use crate::model::{Evidence, Line, OwnerId, WHOLE_TOPIC};
use crate::settings::Settings;
use crate::timeline::{Group, Sample, Timeline};

/// A finding about a whole group links to this many of its rows.
const LINKED_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub struct MeasuredCase<'a> {
    pub timeline: &'a Timeline,
    pub metrics: &'a Metrics,
    pub settings: &'a Settings,
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub case: MeasuredCase<'a>,
    pub index: u32,
    pub group: &'a Group,
    pub metrics: &'a GroupMetrics,
}

impl<'a> MeasuredCase<'a> {
    pub fn subject(&self, index: u32) -> Subject<'a> {
        Subject {
            case: *self,
            index,
            group: &self.timeline.groups[index as usize],
            metrics: &self.metrics.groups[index as usize],
        }
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject<'a>> + Clone + use<'a> {
        let case = *self;
        (0..case.timeline.groups.len() as u32).map(move |index| case.subject(index))
    }

    /// Only the groups that a log, a status or a notice names. In a cluster's dump those are few.
    pub fn subjects_with_evidence(&self) -> impl Iterator<Item = Subject<'a>> + use<'a> {
        self.subjects().filter(|subject| !subject.evidence().is_empty())
    }

    /// The evidence that names no group.
    pub fn ungrouped_evidence(&self) -> &'a [Evidence] {
        let evidence = &self.timeline.evidence;
        &evidence[evidence.partition_point(|item| !item.group.is_none())..]
    }

    /// What waits on `series` at their last samples.
    pub fn backlog(&self, series: &[usize]) -> f64 {
        series.iter().map(|series| self.timeline.latest(*series).offsets.backlog() as f64).sum()
    }

    /// It holds so many groups that nobody asked about most of them.
    pub fn is_cluster(&self) -> bool {
        self.timeline.groups.len() >= MANY_GROUPS
    }

    /// Names rows as `orders [3, 7], payments [0]`.
    pub fn partitions(&self, series: &[usize]) -> Fact {
        let rows: Vec<&Sample> = series.iter().map(|series| self.timeline.latest(*series)).collect();
        let topic = |rows: &[&Sample]| {
            let topic = self.timeline.names.given(rows[0].topic).map_or(say!("partition", "分区").into(), Fact::from);
            match rows[0].partition {
                WHOLE_TOPIC if rows[0].topic.is_none() => say!("the group's total", "消费组合计").into(),
                WHOLE_TOPIC => topic,
                _ => wording::numbered(topic, rows.iter().map(|row| row.partition)).into(),
            }
        };
        Fact::List(rows.chunk_by(|a, b| a.topic == b.topic).map(topic).collect())
    }

    /// A member by its client id and host, which people recognise; by its id when it has neither.
    pub fn member(&self, owner: OwnerId) -> Fact {
        let (owner, names) = (self.timeline.owners.get(owner), &self.timeline.names);
        match (names.given(owner.client.or(owner.member)), names.given(owner.host)) {
            (Some(client), Some(host)) => {
                say!("{client} on {host}", "{client}（{host}）", client = client, host = host).into()
            }
            (client, host) => client.or(host).unwrap_or_default().into(),
        }
    }
}

impl<'a> Subject<'a> {
    pub fn name(&self) -> &'a str {
        self.case.timeline.names.text(self.group.name)
    }

    /// The rows of the last snapshot, on the topics that the group still reads.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &'a Sample)> + Clone + use<'a> {
        self.metrics.live_rows(self.case.timeline)
    }

    pub fn has_rows(&self) -> bool {
        self.rows().next().is_some()
    }

    pub fn first_lines(&self) -> impl Iterator<Item = Line> + use<'a> {
        self.rows().take(LINKED_ROWS).map(|(_, row)| row.line)
    }

    pub fn trend(&self) -> Option<&'a Trend> {
        self.metrics.trend.as_deref()
    }

    /// No members, and no sign of a client that reads without being one or will be back.
    pub fn is_deserted(&self) -> bool {
        self.metrics.absence().is_some_and(Absence::is_deserted)
    }

    pub fn evidence(&self) -> &'a [Evidence] {
        self.case.timeline.evidence_of(self.group)
    }
}
