//! What went wrong with the input, and what was set aside.

use crate::locale::{Fact, Locale, Phrase, say};
use crate::model::Sources;
use crate::notice::{Location, Notice};
use crate::report::ReportContext;
use crate::report::document::{Inline, Link, Text};
use crate::sorting::Sorting;

const NAMED_PLACES: usize = 3;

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
    notices.order_by_key(|notice| (notice.issue.effect(), notice.issue as usize));
    let name = |source: &str, line: Option<u32>| {
        let source = source.strip_prefix(folder).unwrap_or(source);
        line.map_or(source.to_owned(), |line| format!("{source}:{line}"))
    };
    let place = |notice: &&Notice| match &notice.place {
        Location::Line(line) => {
            let (source, number) = sources.locate(*line);
            Inline::Link(name(source, Some(number)), Link::Line(line.0)).into()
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

pub fn exclusion_note(cx: &ReportContext) -> Option<String> {
    let count = Some(cx.timeline.excluded_groups).filter(|count| *count > 0)?;
    Some(cx.say(say!(
        "Set aside and not judged: {groups}.",
        "已排除{groups}个消费组，未对其诊断。",
        groups = Fact::groups(count)
    )))
}
