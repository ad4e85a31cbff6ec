//! The table of incidents: the timeline of a post-mortem.

use std::cmp::Reverse;

use crate::locale::{Fact, Phrase, grouped, say};
use crate::metrics::{Attribution, Cause, Scope};
use crate::model::WHOLE_TOPIC;
use crate::report::document::{Block, Link, Part, Span, Table, Text};
use crate::report::incidents::GroupIncident;
use crate::report::{Reporter, runbook};

const MOST_ROWS: usize = 25;

impl Reporter<'_> {
    /// `incidents` are in order of time.
    pub(in crate::report) fn incidents_part(&self, incidents: &[GroupIncident], names_groups: bool) -> Part {
        let title = self.word("Incidents", "积压事件");
        if incidents.is_empty() {
            return Part::new("incidents", title, Vec::new());
        }
        let shown = gravest(incidents);
        let columns = vec![
            self.text_column("Start", "开始"),
            self.text_column("End", "结束"),
            self.text_column("Group", "消费组"),
            self.text_column("Scope", "范围"),
            self.text_column("Cause", "原因"),
            self.text_column("In the logs", "日志事件"),
            self.number_column("Peak lag", "积压峰值"),
            self.number_column("Longest wait", "最长等待"),
            self.number_column("Members", "消费者实例数"),
            self.number_column("Time to recover", "恢复用时"),
        ];
        let rows = shown.iter().map(|it| self.incident_row(it, names_groups)).collect();
        let cut = (shown.len() < incidents.len()).then(|| {
            say!(
                "Showing {shown} of {all} incidents: open ones first, then the worst. JSON and the CSV of incidents list them all.",
                "共{all}个事件，此处显示{shown}个，未结束的和最严重的优先。JSON 和事件表 CSV 包含全部事件。",
                shown = shown.len(),
                all = incidents.len()
            )
        });
        let notes = [vec![cut], self.incident_key(&shown), self.incident_limits(&shown)];
        let notes = notes.map(|notes| self.locale.paragraph(self.say_all(notes)));
        let notes = notes.into_iter().filter(|note| !note.is_empty()).map(Block::note);
        let table = Block::Records(Table::new(title.clone(), columns, rows));
        Part::new("incidents", title, [table].into_iter().chain(notes).collect())
    }

    fn incident_row(&self, it: &GroupIncident, names_group: bool) -> Vec<Text> {
        let (incident, [start, end]) = (it.incident, self.incident_times(it));
        let start = match incident.began_earlier {
            true => self.say(say!("before {start}", "{start}之前", start = start)),
            false => start,
        };
        let count = |members: Option<u32>| members.map_or("?".to_owned(), |count| grouped(count.into()));
        let members = (incident.members_before.or(incident.members_after))
            .map(|_| format!("{} → {}", count(incident.members_before), count(incident.members_after)));
        let recovery = recovery_fact(it).map(|time| match it.is_open() {
            true => self.say(say!("{time} so far", "已用{time}", time = time)),
            false => self.locale.fact(&time),
        });
        vec![
            match self.zoom(it) {
                Some(zoom) => Span::Zoom(start, zoom).into(),
                None => start.into(),
            },
            if it.is_open() { self.word("still open", "尚未结束") } else { end }.into(),
            names_group.then(|| self.group_link(it.group)).into(),
            self.scope_text(it.group, incident.scope, &incident.series),
            self.causes_text(it),
            self.events_during(it).into(),
            self.locale.fact(&Fact::about(incident.peak_lag)).into(),
            wait_fact(it).map(|wait| self.locale.fact(&wait)).into(),
            members.into(),
            recovery.into(),
        ]
    }

    /// Its start and its last frame: no finer than the samples, and with one date when they share it.
    pub(in crate::report) fn incident_times(&self, it: &GroupIncident) -> [String; 2] {
        let frames = [it.frame(it.incident.start), it.frame(it.last_frame())];
        let [Some(start), Some(end)] = frames.map(|frame| self.clock_of(frame)) else {
            return frames.map(|frame| self.snapshot_name(it.group, frame.snapshot));
        };
        let is_fine = it.trend.seconds_after(0) < 60.0 * (it.trend.frames.len() - 1) as f64;
        let clock = |time| self.locale.spell(time, if is_fine { "%H:%M:%S" } else { "%H:%M" });
        let day = |time| if start.is_dated() { self.locale.spell(time, "%Y-%m-%d ") } else { String::new() };
        [day(start) + &clock(start), if day(start) == day(end) { clock(end) } else { day(end) + &clock(end) }]
    }

    pub(in crate::report) fn scope_text(&self, group: u32, scope: Scope, series: &[usize]) -> Text {
        let partitions = || self.locale.fact(&self.case().partitions(series));
        match scope {
            Scope::Group => self.word("whole group", "整个消费组").into(),
            Scope::Topic(topic) => Text::from(self.word("topic ", "主题 ")).then(self.topic_link(group, topic)),
            Scope::Member(owner) => self.owner_link(group, owner).then(self.word(", ", "，")).then(partitions()),
            Scope::Partitions => partitions().into(),
        }
    }

    /// One of several causes comes with its share, and with its partitions where those are not the incident's.
    pub(in crate::report) fn causes_text(&self, it: &GroupIncident) -> Text {
        let (causes, lang) = (&it.incident.causes, self.locale.lang);
        let cause = |cause: &Attribution| {
            let code = cause.cause.code();
            let title = runbook::find(code).map_or(code, |page| runbook::title(&page, lang));
            let details = [
                (causes.len() > 1).then(|| self.locale.fact(&Fact::Share(cause.share))),
                (cause.series != it.incident.series).then(|| self.locale.fact(&self.case().partitions(&cause.series))),
                match cause.cause {
                    Cause::Unclear | Cause::Standing | Cause::Unseen => Some(self.word("cause not seen", "原因不明")),
                    _ => cause.is_tentative.then(|| self.word("suspected", "疑似")),
                },
            ];
            let details = details.into_iter().flatten().collect::<Vec<_>>().join(lang.pick(", ", "，"));
            let details = (!details.is_empty()).then(|| self.say(say!(" ({it})", "（{it}）", it = details)));
            Text::from(Span::Link(title.to_owned(), Link::Runbook(code))).then(details)
        };
        Text::join(causes.iter().map(cause), lang.pick("; ", "；"))
    }

    /// How to read the columns that are shown.
    fn incident_key(&self, shown: &[GroupIncident]) -> Vec<Option<Phrase>> {
        let when = |test: &dyn Fn(&GroupIncident) -> bool, note| shown.iter().any(test).then_some(note);
        vec![
            Some(say!(
                "An incident runs from when its cause began until its backlog was cleared.",
                "一个事件从原因出现时开始，到积压处理完时结束。"
            )),
            when(
                &|it| it.recovery_seconds().is_some(),
                say!("Time to recover counts from when the cause ended.", "恢复用时从原因消除时算起。"),
            ),
            when(
                &|it| it.incident.members_before.or(it.incident.members_after).is_some(),
                say!(
                    "Members are counted before it and after it, or now.",
                    "消费者实例数分别取自事件之前和之后（或当前）。"
                ),
            ),
            when(
                &|it| it.incident.causes.len() > 1,
                say!("A percentage is that cause's share of the growth.", "百分比是该原因在积压增长中的占比。"),
            ),
            when(
                &|it| self.clock_of(it.frame(0)).is_some(),
                say!("Times are in {zone}.", "时区：{zone}。", zone = self.locale.zone_name()),
            ),
        ]
    }

    /// What the input cannot show.
    fn incident_limits(&self, shown: &[GroupIncident]) -> Vec<Option<Phrase>> {
        let when = |test: &dyn Fn(&GroupIncident) -> bool, note| shown.iter().any(test).then_some(note);
        let is_total = |series: &usize| self.timeline.latest(*series).partition == WHOLE_TOPIC;
        vec![
            when(
                &|it| it.incident.series.iter().any(is_total),
                say!(
                    "Totals cannot show which partitions or members were affected, so a stuck partition or one slow member looks like a slower group.",
                    "合计值看不出受影响的是哪些分区或消费者实例，分区卡住或单个实例偏慢都只会表现为整体变慢。"
                ),
            ),
            when(
                &|it| it.trend.is_lag_only,
                say!(
                    "Lag without offsets cannot show how long records waited, or whether production rose or consumption fell.",
                    "只有积压量而没有位点，看不出消息等待了多久，也分不清是生产变快还是消费变慢。"
                ),
            ),
            when(
                &|it| !it.trend.is_timed,
                say!(
                    "Snapshots without times cannot show waits or the time to recover.",
                    "快照没有时间，无法得出等待时间和恢复用时。"
                ),
            ),
        ]
    }
}

pub(in crate::report) fn wait_fact(it: &GroupIncident) -> Option<Fact> {
    Some(duration(it.longest_wait()?, it.incident.began_earlier))
}

pub(in crate::report) fn recovery_fact(it: &GroupIncident) -> Option<Fact> {
    Some(duration(it.recovery_seconds()?, it.incident.began_earlier && it.incident.relieved == Some(0)))
}

/// What began before the capture has lasted longer than the capture shows.
fn duration(seconds: f64, began_earlier: bool) -> Fact {
    let time = Fact::Seconds(seconds);
    if began_earlier { say!("over {time}", "超过{time}", time = time).into() } else { time }
}

/// As many as fit, still in order of time.
fn gravest<'a>(incidents: &[GroupIncident<'a>]) -> Vec<GroupIncident<'a>> {
    let mut places: Vec<usize> = (0..incidents.len()).collect();
    places.sort_by_key(|at| Reverse((incidents[*at].is_open(), incidents[*at].harm())));
    places.truncate(MOST_ROWS);
    places.sort_unstable();
    places.into_iter().map(|at| incidents[at]).collect()
}
