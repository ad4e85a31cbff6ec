//! Rows whose header was cut off, filtered out or not understood. The user's mapping or the checksum names the columns.

use std::borrow::Cow;

use super::delimited::{Texts, cut, cuts};
use super::row::{Cells, Checksum, Figures};
use super::state::Table;
use super::{names, owner, reading, stray, wrap};
use crate::error::Error;
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{figure, is_number, partition};
use crate::formats::shared::reader::{Asked, Reader};
use crate::formats::shared::words::{after, first_cell, first_word, head, last_word};
use crate::ingest::{Lines, RawLine, strip_log_prefix};
use crate::model::is_topic_name;
use crate::notice::Issue;
use crate::settings::Column::{self, *};

/// The orders in which Kafka, its verbose form, rpk and the consoles print their numbers.
const RUNS: [&[Column]; 4] = [
    &[Partition, Committed, End, Lag],
    &[Partition, UnusedNumber, Committed, End, Lag],
    &[Partition, Committed, Start, End, Lag],
    &[Partition, End, Committed, Lag],
];
const ROWS_TO_WEIGH: usize = 12;

/// Opens a table at a row, or at a header of which no heading is known.
pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    // A header typed by hand may fit none of the rows below it.
    let is_proven = |table: &Table<'_>| {
        table.header.delimiter.is_some_and(|delimiter| line.as_bytes().contains(&delimiter))
            || table.recorder.block.is_some()
            || table.header.kind != TableContent::Positions
    };
    if reader.table.as_ref().is_some_and(|table| table.has_rows() && table.touches(raw.number) && is_proven(table)) {
        return Ok(false);
    }
    let line = head(line, 4096);
    if stray::is_sheet_total(line) {
        return Ok(false);
    }
    if !line.bytes().any(|byte| byte.is_ascii_digit()) || is_header_of_next(line, reader.lines) {
        return Ok(unknown_header(reader, raw, line));
    }
    let Some((header, issue)) = columns_of(reader, line, reader.lines, true) else { return Ok(false) };
    // Close below rows that have a group, a row without one is the end of a broken line.
    let had_group = |table: &Table<'_>| {
        table.header.has(Group) && table.recorder.block.is_some() && raw.number.0 - table.last_line.0 <= 6
    };
    if !header.has(Group) && reader.table.as_deref().is_some_and(had_group) {
        return Ok(false);
    }
    // A lone row that does not fit the header above it was cut.
    let has_header = |table: &Table<'_>| table.header.kind == TableContent::Positions && table.touches(raw.number);
    if reader.table.as_deref().is_some_and(has_header) && wrap::next_text(reader.lines).is_none() {
        return Ok(false);
    }
    let is_split_name =
        header.delimiter.is_some() && issue == Some(Issue::HeaderAssumed) && names::is_below_bare_words(reader, raw);
    let issue = if is_split_name { Some(Issue::NameDoubtful) } else { issue };
    let previous = reader.table.replace(Table::new(header, raw.number));
    let is_row = reading::row(reader, raw, line)?;
    match issue.filter(|_| is_row) {
        Some(issue) => reader.notice(raw.number, issue),
        None if is_row => {}
        None => reader.table = previous,
    }
    Ok(is_row)
}

pub fn is_header_of_next(line: &str, lines: Lines<'_>) -> bool {
    row_below(line, lines).is_some()
}

/// The next line and the cursor after it, if it has numbers in as many cells as `line` has words.
fn row_below<'a>(line: &str, mut lines: Lines<'a>) -> Option<(String, Lines<'a>)> {
    // A sentence mostly shows at its end.
    (!line.ends_with(['.', '?', ':'])).then_some(())?;
    let (delimiter, headings) = cuts(line).next().filter(|(_, headings)| (3..=40).contains(&headings.len()))?;
    let has_content = |(_, text): &(RawLine<'_>, String)| text.contains(char::is_alphanumeric);
    (!headings
        .iter()
        .any(|heading| is_number(heading) || heading.len() > 48 || heading.ends_with([',', '.', '?', ':'])))
    .then_some(())?;
    let (_, row) = wrap::next_piece(&mut lines).filter(has_content).or_else(|| wrap::next_piece(&mut lines))?;
    let cells = cut(&row, delimiter);
    // A sheet pads its title with blank cells, whereas a header may leave only its first column unnamed.
    let is_title = headings.iter().zip(&cells).skip(1).any(|(heading, cell)| heading.is_empty() && !cell.is_empty());
    (!is_title && cells.len() == headings.len() && cells.iter().filter(|cell| is_number(cell)).count() >= 2)
        .then(|| (row.clone(), lines))
}

fn unknown_header<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> bool {
    let Some((row, after_row)) = row_below(line, reader.lines) else { return false };
    // Words above an export are its title, unless they are parted as its cells are.
    let is_title = cuts(line).count() == 1 && cuts(&row).count() > 1;
    let (header, issue) =
        columns_of(reader, &row, after_row, is_title).unwrap_or((Header::unknown(), Some(Issue::UnknownColumns)));
    reader.table = Some(Table::new(header, raw.number));
    reader.accept(raw.number);
    issue.inspect(|issue| reader.notice(raw.number, *issue));
    true
}

/// The columns of `line`, and what was assumed to get them.
fn columns_of(
    reader: &Reader<'_>,
    line: &str,
    ahead: Lines<'_>,
    may_be_export: bool,
) -> Option<(Header, Option<Issue>)> {
    let (text, mapping) = (strip_log_prefix(line), &reader.settings.columns);
    if !mapping.is_empty() {
        let line = if mapping.contains(&Time) { line } else { text };
        let (delimiter, texts) = cuts(line).find(|(_, texts)| texts.len() >= mapping.len())?;
        return Some((Header::mapped(mapping, if delimiter.is_some() { texts.len() } else { 0 }, delimiter), None));
    }
    let inferred = [text, line]
        .into_iter()
        .find_map(|line| cuts(line).find_map(|(delimiter, _)| infer(&cells(line, delimiter), delimiter, ahead)));
    let issue = |header: &Header| {
        let is_unsure =
            parts(&cells(text, header.delimiter)).is_some_and(|parts| is_ambiguous(parts, header.delimiter));
        if is_unsure { Issue::NameDoubtful } else { Issue::HeaderAssumed }
    };
    inferred
        .map(|header| (Some(issue(&header)), header))
        .map(|(issue, header)| (header, issue))
        .or_else(|| b",;\t".iter().filter(|_| may_be_export).find_map(|delimiter| export(reader, text, *delimiter)))
}

/// A number before the figures may be a topic, a partition or the end of a group's name.
fn is_ambiguous([names, numbers, tail]: [&[Cow<'_, str>]; 3], delimiter: Option<u8>) -> bool {
    let (is_long, has_numeric_topic) = (numbers.len() > 4, !is_topic(&names[names.len() - 1]));
    let is_repeated = tail.join(" ").contains(&format!("consumer-{}-", names[0]));
    match names {
        // rpk's row without a commit starts as Kafka's does without a log end.
        [_] if !is_long => !is_number(&numbers[2]) || (!is_number(&numbers[1]) && numbers[2] == "0"),
        [_] => {
            delimiter.is_some()
                || tail.iter().any(|text| text.contains('/'))
                || weigh(RUNS[2], numbers) <= 0 && weigh(RUNS[1], numbers) > 0
        }
        [_, _] if has_numeric_topic && (is_long || delimiter.is_some() && tail.is_empty()) => !is_repeated,
        _ if delimiter.is_some() || cell_time(&names[0]).is_some() => false,
        [group, _] => has_numeric_topic && group.contains(' ') && !is_repeated,
        _ => is_long || has_numeric_topic,
    }
}

/// The CSV of `--reset-offsets --export`: commits after `--to-current`, and otherwise a preview.
fn export(reader: &Reader<'_>, line: &str, delimiter: u8) -> Option<(Header, Option<Issue>)> {
    // A sheet saves it with its own delimiter, and pads it to the width of its widest row.
    let filled = line.trim_end_matches(delimiter as char);
    let texts = filled.ends_with(|c: char| c.is_ascii_digit() || c == '"').then(|| cut(filled, Some(delimiter)))?;
    let (lead, [topic, number, offset]) = texts.split_last_chunk().filter(|(lead, _)| lead.len() <= 1)?;
    let asked = reader.context.asked;
    // Three bare numbers could be anything, so a topic of digits needs its command or its group.
    let is_named =
        lead.first().is_some_and(|group| !is_number(group)) || matches!(asked, Asked::Reset | Asked::Commits);
    let has_topic = is_topic(topic) || (is_named && is_topic_name(topic));
    let is_tight = !filled.rsplit(delimiter as char).take(2).any(|cell| cell.starts_with(' '));
    let is_whole = is_tight || (!lead.is_empty() && filled == line);
    (has_topic && is_whole && partition(number).is_some() && is_number(offset)).then_some(())?;
    let columns = [Group, Topic, Partition, if asked == Asked::Reset { NewOffset } else { Committed }];
    let issue = (!matches!(asked, Asked::Reset | Asked::Commits)).then_some(Issue::CommitsAssumed);
    Some((Header::new(columns[1 - lead.len()..].to_vec(), Some(delimiter)), issue))
}

/// As `cut`, but a group id with spaces stays one cell if the padding or a default client id shows where it ends.
fn cells(line: &str, delimiter: Option<u8>) -> Texts<'_> {
    let mut starts = line.match_indices(' ').take(8).map(|(at, _)| &line[..at]);
    let repeated = starts.find(|start| line.contains(&format!(" consumer-{start}-")));
    let (cell, rest) = first_cell(line);
    let padded = Some(cell)
        .filter(|_| partition(first_word(first_cell(rest).1).0).is_some() && is_topic_name(first_cell(rest).0));
    // One space follows the longest group, and a topic of digits is too short to fill its column.
    let (topic, group) = last_word(cell);
    let is_overflow = is_number(topic) && last_word(group).0.len() < 15 && cell.len() > 15 && !rest.is_empty();
    let padded =
        Some(group).filter(|_| is_overflow).or(padded.filter(|_| cell.len() <= 15 || is_topic(first_cell(rest).0)));
    let whole = repeated
        .or(padded)
        .filter(|group| delimiter.is_none() && group.contains(' ') && cell_time(first_word(group).0).is_none());
    let joined = whole.map(|group| [vec![group.into()], cut(after(line, group), None)].concat());
    joined
        .filter(|texts| parts(texts).is_some_and(|[names, ..]| names.len() == 2))
        .unwrap_or_else(|| cut(line, delimiter))
}

fn is_topic(text: &str) -> bool {
    is_topic_name(text) && text.contains(|c: char| c.is_ascii_alphabetic())
}

fn infer(texts: &Texts<'_>, delimiter: Option<u8>, mut ahead: Lines<'_>) -> Option<Header> {
    let [names, numbers, tail] = parts(texts)?;
    let has_owner = has_owner(tail);
    (!names[0].is_empty()).then_some(())?;
    RUNS.iter()
        .find(|run| run.len() == numbers.len() && weigh(run, numbers) >= 0)
        .filter(|_| has_owner || tail.is_empty())?;
    let lead: &[Column] = match names {
        [_] => &[Topic],
        [first, _] if delimiter.is_some() && cell_time(first).is_some() => &[Time, Topic],
        [_, _] => &[Group, Topic],
        [first, _, _] if cell_time(first).is_some() => &[Time, Group, Topic],
        _ if delimiter.is_none() && has_owner && !names.iter().any(|name| name.ends_with(':')) => &[Group, Topic],
        _ => return None,
    };
    let lines = std::iter::from_fn(|| wrap::next_piece(&mut ahead))
        .take(ROWS_TO_WEIGH)
        .map(|(_, text)| text)
        .collect::<Vec<_>>();
    let below: Vec<Texts<'_>> = lines.iter().map(|line| cells(line, delimiter)).collect();
    // A paste that starts in the middle of a line has lost a name.
    let is_cut = names.len() == 1 && below.first().and_then(parts).is_some_and(|[next, ..]| next.len() == 2);
    let rows = || [numbers].into_iter().chain(below.iter().map_while(parts).map(|[_, numbers, _]| numbers));
    let weight = |run: &[Column]| rows().map(|numbers| weigh(run, numbers)).sum::<i32>();
    let run = RUNS.into_iter().rev().filter(|run| run.len() == numbers.len()).max_by_key(|run| weight(run))?;
    let is_proven = weight(run) > 0 || (has_owner && weight(run) == 0);
    (is_proven && !is_cut).then(|| Header::new([lead, run, tail_columns(tail, delimiter)].concat(), delimiter))
}

fn has_owner(tail: &[Cow<'_, str>]) -> bool {
    tail.iter().any(|text| text.contains('/') || text == "-" || text == "none" || owner::looks_like_owner(text))
}

/// The names, the run of figures and the rest. Digits in a name allow several readings: the sum chooses, then two names.
fn parts<'r, 't>(texts: &'r Texts<'t>) -> Option<[&'r [Cow<'t, str>]; 3]> {
    let anchors =
        (1..texts.len().min(9)).filter(|at| is_topic_name(&texts[at - 1]) && partition(&texts[*at]).is_some());
    let best = |numbers: &[Cow<'t, str>]| {
        RUNS.iter().filter(|run| run.len() == numbers.len()).map(|run| weigh(run, numbers)).max().unwrap_or(-1)
    };
    // A topic of digits is believed only with a log end and before an owner.
    let is_credible = |[names, numbers, tail]: &[&[Cow<'t, str>]; 3]| {
        let is_whole = || best(numbers) >= 0 && is_number(&numbers[numbers.len() - 2]);
        is_topic(&names[names.len() - 1])
            || (is_whole() && has_owner(tail) && tail[..] != ["-"] && tail[..] != ["-", "-"])
    };
    let readings = anchors.rev().filter_map(|anchor| parts_at(texts, anchor)).filter(is_credible);
    readings.max_by_key(|[names, numbers, _]| (best(numbers).min(0), names.len() == 2 && best(numbers) >= 0))
}

fn parts_at<'r, 't>(texts: &'r Texts<'t>, anchor: usize) -> Option<[&'r [Cow<'t, str>]; 3]> {
    let (names, rest) = texts.split_at(anchor);
    let figures = rest.iter().take_while(|text| figure(text).is_some()).count();
    // The dashes of an absent owner, and blank cells at the end, look like missing figures.
    let length = match figures {
        _ if rest.get(4).is_some_and(|text| is_number(text)) || figures == 8 => 5,
        5 if rest.len() > 5 && rest[4] == "-" => 5,
        _ => 4,
    };
    (figures >= length)
        .then(|| [names, &rest[..length], &rest[length..]])
        .filter(|[.., tail]| !tail.first().is_some_and(|text| is_number(text)))
}

/// A row speaks for an order of columns if its sum holds, against it if that fails, and not at all if it is all zeros.
fn weigh(run: &[Column], numbers: &[Cow<'_, str>]) -> i32 {
    let mut cells = Cells::default();
    run.iter().zip(numbers).for_each(|(column, text)| cells[*column] = text);
    match Figures::read(&Header::new(run.to_vec(), None), &mut cells) {
        Ok(Figures { checksum: Checksum::Passed, offsets, .. }) => {
            // The third number is an epoch or a log start, and a log start is not past the end.
            let is_possible = offsets.start.get().is_none_or(|start| Some(start) <= offsets.end.get());
            if is_possible { 2 * i32::from(offsets.end.get() > Some(0)) } else { -1 }
        }
        Ok(Figures { checksum: Checksum::Absent, offsets, .. }) if offsets.computed_lag().is_none() => 0,
        _ => -1,
    }
}

fn tail_columns(tail: &[Cow<'_, str>], delimiter: Option<u8>) -> &'static [Column] {
    match tail {
        [] => &[],
        [only] if only != "-" && !owner::looks_like_owner(only) => &[Owner],
        [_] if delimiter.is_some() => &[Member],
        [_, client, host] if !client.contains('/') && client != "-" && host.contains(['.', ':']) => {
            &[Member, Client, Host]
        }
        _ => &[Member, Host, Client],
    }
}
