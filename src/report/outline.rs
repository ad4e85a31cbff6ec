//! Which parts each view has, and in what order.

use super::document::{Block, Document, Figure, Part};
use super::triage::{Standing, Triaged};
use super::{Reporter, Target, View};
use crate::error::Error;
use crate::locale::{Fact, grouped, say};
use crate::metrics::{Rates, Verdict};
use crate::rules::Finding;

/// A static report of several groups gives this many of them a part of their own.
const DETAILED_GROUPS: usize = 3;
const GROUP_PARTITIONS: usize = 50;
const CASE_PARTITIONS: usize = 20;

impl<'a> Reporter<'a> {
    /// The static report: the overview, with the worst groups in detail since it cannot link to their views.
    pub fn document(&self) -> Document {
        let ranked = self.triage();
        let mut parts = self.overview(&ranked);
        if ranked.len() > 1 {
            let details = detailed(&ranked).iter().map(|triaged| self.detail(triaged.group));
            let after_incidents = parts.iter().position(|part| part.id == "incidents").map_or(0, |at| at + 1);
            parts.splice(after_incidents..after_incidents, details);
        }
        let notes = self.settings.notes.lines().filter(|line| !line.trim().is_empty());
        let notes = notes.map(|line| Block::Paragraph(line.trim().into())).collect();
        parts.insert(1, Part::new("notes", self.word("Notes", "备注"), notes));
        let title = match self.settings.title.trim() {
            "" => self.word("Kafka consumer lag report", "Kafka 消费积压诊断报告"),
            title => title.to_owned(),
        };
        Document { title, subtitle: self.extent(), parts: self.finish(parts, None) }
    }

    pub fn parts(&self, view: View) -> Result<Vec<Part>, Error> {
        let groups = &self.metrics.groups;
        let parts = match view.0 {
            Target::Overview => self.overview(&self.triage()),
            Target::Group(group) if (group as usize) < groups.len() => self.group_view(group),
            Target::Topic(topic) if topic < self.metrics.topics.len() => self.topic_view(topic),
            Target::Member(group, member) if groups.get(group as usize).is_some_and(|it| member < it.members.len()) => {
                self.member_view(group, member)
            }
            Target::Partition(series) if series < self.timeline.series_count() => self.partition_view(series),
            _ => return Err(View::missing(&view.to_string())),
        };
        let group = match view.0 {
            Target::Group(group) | Target::Member(group, _) => Some(group),
            Target::Partition(series) => Some(self.timeline.latest(series).group),
            _ => None,
        };
        Ok(self.finish(parts, group))
    }

    fn finish(&self, mut parts: Vec<Part>, group: Option<u32>) -> Vec<Part> {
        parts.extend([self.unchecked_part(group), self.input_part(), self.settings_part()]);
        parts.retain(|part| !part.blocks.is_empty());
        parts
    }

    fn verdict_part(&self, lead: Block, figures: Vec<Figure>, basis: Vec<String>) -> Part {
        let mut blocks = self.summary(lead, figures, basis);
        blocks.extend(self.exclusion_note().map(Block::note));
        blocks.extend(self.doubts());
        Part::new("verdict", self.word("Verdict", "结论"), blocks)
    }

    fn summary(&self, lead: Block, figures: Vec<Figure>, basis: Vec<String>) -> Vec<Block> {
        let figures = (!figures.is_empty()).then_some(Block::Figures(figures));
        let basis = (!basis.is_empty()).then(|| Block::note(self.locale.paragraph(basis)));
        [Some(lead), figures, basis].into_iter().flatten().collect()
    }

    fn overview(&self, ranked: &[Triaged]) -> Vec<Part> {
        if let [only] = ranked {
            return self.group_view(only.group);
        }
        let findings = self.case_findings(ranked);
        let lead = self.lead(self.case_sentence(ranked), &findings, true);
        if ranked.is_empty() {
            return vec![self.verdict_part(lead, Vec::new(), Vec::new()), self.findings_part(&findings, false)];
        }
        // Dead groups would fill the table, and the worst partitions of a huge case are in its worst groups.
        let has_live = !ranked[0].standing.is_folded();
        let has_troubled = ranked[0].standing == Standing::NeedsAttention && self.case().is_cluster();
        let is_shown = |standing: Standing| {
            if has_troubled { standing == Standing::NeedsAttention } else { !(has_live && standing.is_folded()) }
        };
        let worst = ranked.iter().filter(|triaged| is_shown(triaged.standing)).take(CASE_PARTITIONS);
        let series = worst.flat_map(|triaged| self.series_of(triaged.group)).collect();
        let all = self.metrics.groups.iter().map(|group| group.lag.partitions()).sum();
        vec![
            self.verdict_part(lead, self.case_figures(ranked), Vec::new()),
            self.groups_part(ranked),
            self.findings_part(&findings, true),
            self.incidents_part(&self.incidents(), true),
            self.charts_part([self.lag_by_group(ranked)]),
            self.topics_part(),
            self.partitions_part(series, CASE_PARTITIONS, all),
        ]
    }

    /// In ranked order, except that warnings about dead groups follow those about live ones.
    pub(super) fn case_findings(&self, ranked: &[Triaged]) -> Vec<&'a Finding> {
        let mut is_folded = vec![false; ranked.len()];
        ranked.iter().for_each(|triaged| is_folded[triaged.group as usize] = triaged.standing.is_folded());
        let is_about_dead = |finding: &Finding| {
            !finding.groups.is_empty() && finding.groups.iter().all(|group| is_folded[*group as usize])
        };
        let mut findings: Vec<&Finding> = self.findings.ranked.iter().collect();
        findings.sort_by_cached_key(|finding| (finding.severity == super::Severity::Info, is_about_dead(finding)));
        findings
    }

    /// A lone group also answers for the findings that name no group.
    pub(super) fn group_findings(&self, group: u32) -> Vec<&'a Finding> {
        match self.timeline.groups.len() {
            1 => self.findings.ranked.iter().collect(),
            _ => self.findings_of(group).collect(),
        }
    }

    fn group_view(&self, group: u32) -> Vec<Part> {
        let findings = self.group_findings(group);
        let lead = self.lead(self.say(self.group_sentence(group)), &findings, false);
        let series: Vec<usize> = self.series_of(group).collect();
        vec![
            self.verdict_part(lead, self.group_figures(group), self.with_headroom(group, self.basis(group))),
            self.change_part(group),
            self.findings_part(&findings, false),
            self.incidents_part(&self.incidents_of(group).collect::<Vec<_>>(), false),
            self.charts_part(self.group_charts(group)),
            self.members_part(group),
            self.group_topics_part(group),
            self.partitions_part(series, GROUP_PARTITIONS, self.group(group).lag.partitions()),
        ]
    }

    fn detail(&self, group: u32) -> Part {
        let lead = self.lead(self.say(self.group_sentence(group)), &self.group_findings(group), false);
        let mut blocks = self.summary(lead, self.group_figures(group), self.with_headroom(group, self.basis(group)));
        blocks.extend(self.change_part(group).blocks);
        blocks.extend(self.charts_part(self.group_charts(group)).blocks);
        blocks.extend(self.members_part(group).blocks);
        blocks.extend(self.own_unchecked(group));
        let title = self.say(say!("Group {name}", "消费组{name}", name = self.group_name(group)));
        Part { anchor: Some(Target::Group(group)), ..Part::new("group", title, blocks) }
    }

    fn topic_view(&self, index: usize) -> Vec<Part> {
        let topic = &self.metrics.topics[index];
        let is_about = |finding: &&Finding| {
            let cluster = finding.groups.first().map(|group| self.timeline.groups[*group as usize].cluster);
            !topic.topic.is_none() && finding.topic == topic.topic && cluster.is_none_or(|it| it == topic.cluster)
        };
        let findings: Vec<&Finding> = self.findings.ranked.iter().filter(is_about).collect();
        let sentence = self.say(say!(
            "Topic {name} has commits from {groups} in the input, {dead} of them with no member on it.",
            "输入中有{groups}个消费组在主题{name}上提交过位点，其中{dead}个没有消费者实例负责该主题。",
            name = self.topic_title(topic),
            groups = Fact::groups(topic.readers.len()),
            dead = topic.readers.iter().filter(|reader| self.is_dead_reader(**reader)).count()
        ));
        let rows = |reader: &(u32, u32)| self.group(reader.0).rows(self.timeline, self.share(*reader).series.clone());
        let series: Vec<usize> = topic.readers.iter().flat_map(rows).map(|(series, _)| series).collect();
        let lead = self.lead(sentence, &findings, true);
        vec![
            self.verdict_part(
                lead,
                self.topic_figures(topic),
                Vec::from_iter((topic.readers.len() > 1).then(|| self.topic_scope_note())),
            ),
            self.readers_part(topic),
            self.findings_part(&findings, true),
            self.charts_part([self.lag_by_reader(topic)]),
            self.partitions_part(series, GROUP_PARTITIONS, topic.sum_over_groups.partitions()),
        ]
    }

    fn member_view(&self, group: u32, member: usize) -> Vec<Part> {
        let Some((load, unit)) = self.member_loads(group).nth(member) else { return Vec::new() };
        let is_owned = |series: &usize| self.timeline.latest(*series).owner == load.owner;
        let series: Vec<usize> = self.series_of(group).filter(is_owned).collect();
        let is_about = |finding: &&Finding| finding.owner == load.owner || finding.series.iter().any(is_owned);
        let findings: Vec<&Finding> = self.findings_of(group).filter(is_about).collect();
        let sentence = self.say(say!(
            "{member} holds {partitions} for {group}.",
            "{member}负责{group}的{partitions}个分区。",
            member = self.owner_name(load.owner),
            partitions = Fact::partitions(series.len()),
            group = self.group_name(group)
        ));
        let verdict = unit.map(|unit| unit.verdict).filter(|verdict| *verdict != Verdict::Unknown);
        let trend = verdict.map(|verdict| super::labels::verdict(verdict, self.locale.lang).to_owned());
        let figures = vec![
            self.lag_figure(load.lag, 0),
            self.figure(say!("Trend", "趋势"), trend, self.rate_notes(unit.map(|unit| unit.rates))),
            self.drain_figure_of(unit.map(|unit| unit.drain).unwrap_or_default(), self.no_drain_reason(group)),
        ];
        let id = self.timeline.names.given(self.timeline.owners.get(load.owner).member);
        let id = self.say_all([id.map(|id| say!("Member id: {id}", "成员 ID：{id}", id = id))]);
        vec![
            self.verdict_part(self.lead(sentence, &findings, false), figures, id),
            self.findings_part(&findings, false),
            self.incidents_part(&self.incidents_on(group, &series), false),
            self.charts_part([
                self.lag_history_of(group, &series),
                self.lag_by_partition(group, &series),
                self.heat_map(group, &series),
            ]),
            self.partitions_part(series, GROUP_PARTITIONS, load.lag.partitions()),
        ]
    }

    fn partition_view(&self, series: usize) -> Vec<Part> {
        let (row, track) = (self.timeline.latest(series), self.track(series));
        let findings: Vec<&Finding> = self.findings_of(row.group).filter(|it| it.series.contains(&series)).collect();
        let sentence = self.say(say!(
            "{partition}, as read by {group}.",
            "{group}消费的{partition}。",
            partition = self.partition_name(series),
            group = self.group_name(row.group)
        ));
        let change = track.map(|track| super::labels::signed(track.lag_change, grouped(track.lag_change as i128)));
        let figures = vec![
            self.figure(say!("Lag", "积压量"), row.offsets.lag().map(|lag| grouped(lag.into())), Vec::new()),
            self.figure(
                say!("Change in capture", "采集期间变化"),
                change,
                self.rate_notes(track.map(|track| track.rates)),
            ),
            self.drain_figure_of(track.map(|track| track.drain).unwrap_or_default(), self.no_drain_reason(row.group)),
        ];
        let alone = track.map(|_| {
            say!(
                "At its own rates, with no help from its member's other partitions.",
                "按该分区自身的速率计算，不考虑其消费者实例从其他分区腾出的余力。"
            )
        });
        vec![
            self.verdict_part(self.lead(sentence, &findings, false), figures, self.say_all([alone])),
            self.findings_part(&findings, false),
            self.incidents_part(&self.incidents_on(row.group, &[series]), false),
            self.charts_part([self.lag_history_of(row.group, &[series]), self.offset_history(series)]),
            self.samples_part(series),
        ]
    }

    fn rate_notes(&self, rates: Option<Rates>) -> Vec<String> {
        self.say_all([rates.and_then(|rates| self.rate_note(rates))])
    }
}

/// All groups or all live ones when they are few, and otherwise the first that need attention.
fn detailed<'r, 'a>(ranked: &'r [Triaged<'a>]) -> &'r [Triaged<'a>] {
    let up_to = |last: Standing| ranked.iter().filter(|triaged| triaged.standing <= last).count();
    let counts = [ranked.len(), up_to(Standing::Quiet), up_to(Standing::NeedsAttention)];
    &ranked[..counts.into_iter().find(|count| *count <= DETAILED_GROUPS).unwrap_or(DETAILED_GROUPS)]
}
