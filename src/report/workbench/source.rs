//! The input line by line, with what became of each line and why. Secrets are masked here too.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Cell;
use super::table::{Filter, offered};
use crate::formats::{Fate, Ledger};
use crate::ingest::{File, Lines, RawLine, decode};
use crate::locale::Locale;
use crate::locale::fields::{Piece, pieces};
use crate::model::{Line, Sources};
use crate::notice::{Effect, Location, Notice};
use crate::report::tables::{CellValue, Tone};
use crate::secrets::mask_line;
use crate::settings::Settings;
use crate::sorting::Sorting;

const LINES_A_PAGE: usize = 200;
const LONGEST_LINE_BYTES: usize = 1000;
/// A line is searched well past its cut, since only the `@` after a login gives it away.
const SEARCHED_BYTES: usize = 8 * LONGEST_LINE_BYTES;

/// Which lines of the input to give. `filter` is the id of a filter; any other text means every line.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceQuery {
    /// A line to mark. It decides the source and the page, unless they are given.
    pub line: Option<u32>,
    /// Its place and its name, since sources come and go. When it is gone, the next is shown from its start.
    pub source: Option<(usize, String)>,
    pub filter: String,
    pub page: Option<u32>,
}

/// One page of one source.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SourcePage {
    pub sources: Vec<String>,
    pub source: u32,
    /// Why there are no lines to show, or nothing.
    pub remark: Vec<Piece>,
    pub filters: Vec<Filter>,
    pub lines: Vec<InputLine>,
    pub page: u32,
    pub pages: u32,
}

/// A line with its secrets masked, what became of it, and why.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InputLine {
    pub number: u32,
    pub fate: Cell,
    pub reason: Vec<Piece>,
    pub text: String,
    pub is_target: bool,
}

/// The filters: id, English, Chinese. Each but the first is also the mark of a line.
const MARKS: [(&str, &str, &str); 6] = [
    ("all", "All", "全部"),
    ("read", "Read", "已读取"),
    ("repaired", "Repaired", "已修复"),
    ("doubt", "Not understood", "未能理解"),
    ("assumed", "Assumed", "按假设读取"),
    ("ignored", "Ignored", "已忽略"),
];

/// An index into [`MARKS`], and the tone to show it in.
fn mark(fate: Fate) -> (usize, Option<Tone>) {
    match fate {
        Fate::Read => (1, None),
        Fate::Noise => (5, Some(Tone::Muted)),
        Fate::Flagged(issue) => match issue.effect() {
            Effect::Repaired => (2, Some(Tone::Warning)),
            Effect::Doubt => (3, Some(Tone::Critical)),
            Effect::Assumed => (4, Some(Tone::Warning)),
            Effect::Ignored => (5, Some(Tone::Muted)),
        },
    }
}

/// The input with what reading made of it. It needs no analysis, so it also explains why there is none.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub files: &'a [File],
    pub sources: &'a Sources,
    pub ledger: &'a Ledger,
    pub notices: &'a [Notice],
    pub settings: &'a Settings,
    pub locale: Locale,
}

impl SourceText<'_> {
    pub fn page(self, query: &SourceQuery) -> SourcePage {
        let SourceText { files, sources, ledger, settings, locale, .. } = self;
        let target = query.line.map(Line);
        let (source, is_gone) = match &query.source {
            Some((place, name)) => self.find(*place, name),
            None => (target.map_or(0, |line| sources.of(line)), false),
        };
        let is_withheld = settings.anonymize;
        let file = files.get(source).filter(|_| !is_withheld);
        let (text, _) = decode(file.map_or(&[], |file| &file.bytes), settings.encoding);
        let lines_before = sources.lines_before.get(source).copied().unwrap_or(0);

        let filter = MARKS.iter().position(|(id, ..)| *id == query.filter).unwrap_or(0);
        let page_of_target = target.map(|line| line.0.saturating_sub(lines_before + 1) / LINES_A_PAGE as u32);
        let page = query.page.or(page_of_target).filter(|_| !is_gone).unwrap_or(0);
        let noticed = self.notices_by_line();
        let (mut counts, mut lines, mut above) = ([0; MARKS.len()], Vec::new(), "");
        for raw in Lines::new(&text, lines_before) {
            // A row can be read cleanly and be doubted later, when it meets the others.
            let notice = noticed.get(&raw.number).copied();
            let fate = notice.map_or(ledger.fate(raw.number), |notice| Fate::Flagged(notice.issue));
            let mark = (!raw.text.trim().is_empty()).then(|| mark(fate).0);
            if (filter == 0 || Some(filter) == mark) && counts[filter] / LINES_A_PAGE == page as usize {
                let line = self.source_line(above, raw, fate, notice);
                lines.push(InputLine {
                    number: raw.number.0 - lines_before,
                    is_target: Some(raw.number) == target,
                    ..line
                });
            }
            [0].into_iter().chain(mark).for_each(|filter| counts[filter] += 1);
            above = raw.text;
        }
        let pages = counts[filter].div_ceil(LINES_A_PAGE) as u32;
        if page > 0 && page >= pages {
            return self.page(&SourceQuery { page: Some(pages.saturating_sub(1)), ..query.clone() });
        }
        let remark = match file.and_then(|file| Some(Notice::about_file(&file.name, file.issue?))) {
            _ if is_withheld => {
                locale.word("Raw lines are not shown while names are anonymized.", "脱敏状态下不显示原文。")
            }
            notice => notice.map(|notice| locale.say(&notice.message())).unwrap_or_default(),
        };
        SourcePage {
            sources: sources.names.clone(),
            source: source as u32,
            remark: pieces(&remark),
            filters: offered(MARKS.map(|(id, en, zh)| (id, locale.word(en, zh))).into(), &counts, filter),
            lines,
            page,
            pages,
        }
    }

    /// Where a source is now, or the one that took its place; and whether it is gone.
    fn find(self, place: usize, name: &str) -> (usize, bool) {
        let names = &self.sources.names;
        let found = (0..names.len()).filter(|at| names[*at] == name).min_by_key(|at| at.abs_diff(place));
        (found.unwrap_or(place.min(names.len().saturating_sub(1))), found.is_none())
    }

    /// The gravest notice of each line that has one.
    fn notices_by_line(&self) -> HashMap<Line, &Notice> {
        let at_line = |notice| Some((line_of(notice)?, notice));
        let mut notices: Vec<(Line, &Notice)> = self.notices.iter().filter_map(at_line).collect();
        notices.order_by_key(|(_, notice)| std::cmp::Reverse(notice.issue.effect()));
        notices.into_iter().collect()
    }

    fn source_line(self, above: &str, raw: RawLine, fate: Fate, notice: Option<&Notice>) -> InputLine {
        let (mark, tone) = mark(fate);
        let is_blank = raw.text.trim().is_empty();
        let reason = match (notice, fate) {
            (Some(notice), _) => self.locale.say(&notice.reason()),
            (_, Fate::Flagged(issue)) => self.locale.say(&Notice::at(raw.number, issue).reason()),
            (_, Fate::Noise) if !is_blank => self.locale.word("Recognised, and holds no data.", "已识别，不含数据。"),
            _ => String::new(),
        };
        let plain =
            |text: &str| anstream::adapter::strip_str(&text[..text.floor_char_boundary(SEARCHED_BYTES)]).to_string();
        let shown = mask_line(&plain(above), &plain(raw.text)).into_owned();
        let kept = shown.floor_char_boundary(LONGEST_LINE_BYTES);
        let is_cut = kept < shown.len() || raw.text.len() > SEARCHED_BYTES;
        let label = if is_blank { String::new() } else { self.locale.word(MARKS[mark].1, MARKS[mark].2) };
        InputLine {
            number: raw.number.0,
            fate: Cell::new(CellValue::new(label).toned(tone), self.locale.lang),
            reason: pieces(&reason),
            text: format!("{}{}", &shown[..kept], if is_cut { "…" } else { "" }),
            is_target: false,
        }
    }
}

fn line_of(notice: &Notice) -> Option<Line> {
    match notice.place {
        Location::Line(line) => Some(line),
        Location::Named { .. } => None,
    }
}
