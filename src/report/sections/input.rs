//! How the input was read, what is in doubt, and what could not be checked.

use crate::locale::{Fact, Locale, Phrase, say};
use crate::model::{Moment, Sources};
use crate::notice::{Effect, Location, Notice};
use crate::report::Reporter;
use crate::report::document::{Block, Link, Part, Span, Text};
use crate::rules::Need;

const NAMED_PLACES: usize = 3;

impl Reporter<'_> {
    pub(in crate::report) fn doubts(&self) -> Option<Block> {
        let items = self.notice_items(|effect| effect == Effect::Doubt);
        let title = self.word("The figures may be incomplete", "以上数值可能不完整");
        (!items.is_empty()).then_some(Block::Doubts { title, items })
    }

    pub(in crate::report) fn notice_items(&self, wanted: fn(Effect) -> bool) -> Vec<Text> {
        notice_items(
            self.notices.iter().filter(|notice| wanted(notice.issue.effect())),
            &self.timeline.sources,
            self.folder,
            self.locale,
        )
    }

    pub(in crate::report) fn exclusion_note(&self) -> Option<String> {
        let count = Some(self.timeline.excluded_groups).filter(|count| *count > 0)?;
        Some(self.say(say!(
            "Set aside and not judged: {groups}.",
            "已排除{groups}个消费组，未对其诊断。",
            groups = Fact::groups(count)
        )))
    }

    /// What `group` lacks, or without one what every group lacks.
    pub(in crate::report) fn unchecked(&self, group: Option<u32>) -> Vec<Need> {
        match group {
            Some(group) => self.findings.unchecked_for(&self.case().subject(group)),
            None => self.findings.unchecked.iter().map(|(need, _)| *need).collect(),
        }
    }

    /// For a group's part of a static report, which lists once, at its end, what every group lacks.
    pub(in crate::report) fn own_unchecked(&self, group: u32) -> Vec<Block> {
        let common = self.unchecked(None);
        let own = self.unchecked(Some(group)).into_iter().filter(|need| !common.contains(need));
        let items: Vec<String> = own.map(|need| self.say(need.explain())).collect();
        let lead = self.word("Not checked for this group:", "该消费组未检查的项目：");
        if items.is_empty() { Vec::new() } else { vec![Block::Paragraph(lead.into()), Block::bullets(items)] }
    }

    pub(in crate::report) fn unchecked_part(&self, group: Option<u32>) -> Part {
        let items: Vec<String> = self.unchecked(group).into_iter().map(|need| self.say(need.explain())).collect();
        let blocks = if items.is_empty() { Vec::new() } else { vec![Block::bullets(items)] };
        Part::new("unchecked", self.word("Not checked", "未检查的项目"), blocks)
    }

    pub(in crate::report) fn input_part(&self) -> Part {
        let read = say!(
            "Read {rows} in {snapshots} from {sources}.",
            "从{sources}读取了{snapshots}个快照，共{rows}行数据。",
            rows = Fact::Counted(self.timeline.sample_count(self.timeline.all_series()), "row", "rows"),
            snapshots = Fact::snapshots(self.timeline.snapshots.len()),
            sources = Fact::list(self.timeline.sources.names.iter().map(|name| self.short_name(name)))
        );
        let items = self.notice_items(|_| true);
        let is_clean = items.is_empty().then(|| say!("No line was repaired or left out.", "没有任何行被修复或遗漏。"));
        let mut blocks = vec![Block::Paragraph(self.locale.paragraph(self.say_all([Some(read), is_clean])).into())];
        blocks.extend((!items.is_empty()).then(|| Block::bullets(items)));
        Part::new("input", self.word("How the input was read", "输入的读取情况"), blocks)
    }

    /// The snapshots, and the period that they cover.
    pub(in crate::report) fn extent(&self) -> String {
        let snapshots = &self.timeline.snapshots;
        let times = || snapshots.iter().filter(|snapshot| !snapshot.is_spaced).filter_map(|snapshot| snapshot.time);
        let count = Fact::snapshots(snapshots.len());
        self.say(match times().min().zip(times().max()) {
            Some((first, last)) => {
                say!("{count}, {span}", "{count}个快照，{span}", count = count, span = self.time_span(first, last))
            }
            None => say!("{count}", "{count}个快照", count = count),
        })
    }

    /// With the zone, and with the date once where one is enough.
    pub(in crate::report) fn time_span(&self, from: Moment, to: Moment) -> Phrase {
        let zone = self.locale.zone_name();
        if from == to {
            return say!("{from} {zone}", "{from} {zone}", from = from, zone = zone);
        }
        let is_one_day = self.locale.spell(from, "%F") == self.locale.spell(to, "%F");
        let to = if is_one_day { self.locale.spell(to, "%H:%M:%S") } else { self.locale.time(to) };
        say!("{from} to {to} {zone}", "{from}至{to}（{zone}）", from = from, to = to, zone = zone)
    }
}

/// One item for each kind of notice, the gravest first, with its first few places. They are named without `folder`.
pub fn notice_items<'a>(
    notices: impl IntoIterator<Item = &'a Notice>,
    sources: &Sources,
    folder: &str,
    locale: Locale,
) -> Vec<Text> {
    let item = |(places, message): (Text, Phrase)| places.then(locale.lang.pick(": ", "：")).then(locale.say(&message));
    notice_kinds(notices, sources, folder, locale).into_iter().map(item).collect()
}

/// The places and the message of each of the [`notice_items`].
pub fn notice_kinds<'a>(
    notices: impl IntoIterator<Item = &'a Notice>,
    sources: &Sources,
    folder: &str,
    locale: Locale,
) -> Vec<(Text, Phrase)> {
    let mut notices: Vec<&Notice> = notices.into_iter().collect();
    notices.sort_by_key(|notice| (notice.issue.effect(), notice.issue as usize));
    let name = |source: &str, line: Option<u32>| {
        let source = source.strip_prefix(folder).unwrap_or(source);
        line.map_or(source.to_owned(), |line| format!("{source}:{line}"))
    };
    let place = |notice: &&Notice| match &notice.place {
        Location::Line(line) => {
            let (source, number) = sources.locate(*line);
            Span::Link(name(source, Some(number)), Link::Line(line.0)).into()
        }
        Location::Named { source, .. } if locale.is_on_page && notice.issue.is_about_an_option() => {
            locale.fact(&Fact::Field(source.trim_start_matches('-').to_owned())).into()
        }
        Location::Named { source, line } => name(source, *line).into(),
    };
    let item = |alike: &[&Notice]| {
        // Figures belong to one place, so a notice that quotes them names only that place.
        let named = if alike[0].figures == [0; 2] { NAMED_PLACES } else { 1 };
        let places = Text::join(alike.iter().take(named).map(place), ", ").then((alike.len() > named).then_some(", …"));
        let lines = alike.iter().fold(0u32, |lines, notice| lines.saturating_add(notice.lines));
        let is_whole_files = matches!(alike[0].place, Location::Named { line: None, .. });
        let message = match alike.len() {
            2.. if is_whole_files => {
                say!(
                    "{reason} ({count} files)",
                    "{reason}（共{count}个文件）",
                    reason = alike[0].reason(),
                    count = alike.len()
                )
            }
            _ => Notice { lines, ..alike[0].clone() }.message(),
        };
        (places, message)
    };
    notices.chunk_by(|a, b| a.issue == b.issue).map(item).collect()
}
