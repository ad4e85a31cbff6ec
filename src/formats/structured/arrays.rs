//! Rows as plain JSON arrays: in one list, one to a line, or beside their `columns` as pandas and SQL tools write them.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::block::open_block_in;
use super::document::Document;
use crate::formats::shared::clock::cell_time;
use crate::model::{Line, Moment, Name, Offset, Offsets, OwnerId, Position, WHOLE_TOPIC};
use crate::notice::Issue;
use crate::settings::Column::{self, *};

/// What Kafka's own table has after the names.
const AFTER_NAMES: [Column; 7] = [Partition, Committed, End, Lag, Member, Host, Client];

#[derive(Deserialize)]
struct DataFrame<'a> {
    columns: Vec<ColumnName>,
    #[serde(borrow, alias = "rows", alias = "values")]
    data: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ColumnName {
    Plain(String),
    Described {
        #[serde(alias = "text")]
        name: String,
    },
}

/// Whether text starts with an array, or a list of arrays, whose first cell is a string.
pub fn opens(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('[').map(str::trim_start) else { return false };
    inside.strip_prefix('[').map_or(inside, str::trim_start).starts_with('"')
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    let (mut headings, mut rows) = match document.is_array() {
        true => (None, arrays(document)?),
        false => {
            let DataFrame { columns, data } = document.parse()?;
            let name = |(ColumnName::Plain(name) | ColumnName::Described { name })| name;
            (Some(columns.into_iter().map(name).collect::<Vec<_>>()), data)
        }
    };
    if let Some(first) =
        rows.first().filter(|_| headings.is_none()).and_then(|row| serde_json::from_str(row.get()).ok())
    {
        let first: Vec<String> = first;
        if first.iter().any(|heading| Column::from_heading(heading) == Partition) {
            (headings, _) = (Some(first), rows.remove(0));
        }
    }
    let Some(first) = rows.first() else { return Ok(false) };
    let is_assumed = headings.is_none() && document.reader.settings.columns.is_empty();
    let columns = match headings {
        _ if !document.reader.settings.columns.is_empty() => document.reader.settings.columns.clone(),
        Some(headings) => headings.iter().map(|heading| Column::from_heading(heading)).collect(),
        None => assumed(&serde_json::from_str::<Vec<Value>>(first.get())?),
    };
    if !columns.contains(&Partition) || !columns.iter().any(|column| [Committed, End, Lag].contains(column)) {
        return Ok(false);
    }
    if is_assumed {
        document.flag(Issue::HeaderAssumed);
    }
    let mut block = None;
    for row in rows {
        let line = document.line_of(row.get());
        let cells = serde_json::from_str::<Vec<Value>>(row.get()).ok().filter(|cells| cells.len() == columns.len());
        if cells.and_then(|cells| add(document, &columns, &cells, line, &mut block)).is_none() {
            document.problems.add(line, Issue::LineSkipped);
        }
    }
    Ok(true)
}

/// The rows of one list, or the arrays that follow each other.
fn arrays<'d>(document: &mut Document<'d, '_>) -> serde_json::Result<Vec<&'d RawValue>> {
    if document.text[1..].trim_start().starts_with('[') {
        return document.parse();
    }
    let mut stream = serde_json::Deserializer::from_str(document.text).into_iter::<&RawValue>();
    let mut rows = Vec::new();
    while let Some(row) = stream.next().and_then(Result::ok).filter(|row| opens(row.get())) {
        rows.push(row);
        document.length = stream.byte_offset();
    }
    Ok(rows)
}

/// Names and then a partition, a commit and a log end. Where the last could be a lag, nothing is assumed.
fn assumed(cells: &[Value]) -> Vec<Column> {
    let names = cells.iter().take_while(|cell| cell.is_string()).count();
    let fits = match &cells[names..] {
        [_, committed, end] => committed.as_i64() <= end.as_i64() && end.is_i64(),
        [_, committed, end, lag, ..] => {
            let computed = end.as_i64().zip(committed.as_i64()).and_then(|(end, committed)| end.checked_sub(committed));
            end.is_i64() && (computed.is_none() || computed == lag.as_i64())
        }
        _ => false,
    };
    let Some(named) = [Group, Topic].get(2_usize.wrapping_sub(names)..).filter(|_| fits && names > 0) else {
        return Vec::new();
    };
    named.iter().chain(&AFTER_NAMES).copied().chain(std::iter::repeat(Unknown)).take(cells.len()).collect()
}

type OpenBlock = (Name, Option<Moment>, u32);

fn add(
    document: &mut Document,
    columns: &[Column],
    cells: &[Value],
    line: Line,
    open: &mut Option<OpenBlock>,
) -> Option<()> {
    let cell = |wanted| columns.iter().position(|column| *column == wanted).map(|at| &cells[at]);
    let text = |wanted| match cell(wanted) {
        Some(Value::String(text)) if text != "-" => text.clone(),
        Some(Value::Number(number)) => number.to_string(),
        _ => String::new(),
    };
    // pandas writes a column that has a gap as floats.
    let number = |wanted| match text(wanted).as_str() {
        "" => Some(None),
        digits => digits.trim_end_matches(".0").parse::<i64>().ok().map(Some),
    };
    let partition = u32::try_from(number(Partition)??).ok().filter(|partition| *partition != WHOLE_TOPIC)?;
    let [committed, end, start] = [number(Committed)?, number(End)?, number(Start)?].map(Offset::at);
    let offsets = Offsets { committed, end, start, printed_lag: Offset::signed(number(Lag)?) };
    document.problems.check_lag(line, &offsets);
    let reader = &mut *document.reader;
    let time = match text(Time).as_str() {
        "" => None,
        time => Some(reader.moment(&cell_time(time)?, line)?),
    };
    let [cluster, group, topic] = [Cluster, Group, Topic].map(|column| reader.name(&text(column)));
    let owner = match text(Member).as_str() {
        "" if cell(Member).is_some() => OwnerId::NOBODY,
        "" => OwnerId::UNKNOWN,
        member => reader.out.records.owner(member, text(Host).trim_start_matches('/'), &text(Client)),
    };
    let block = match *open {
        Some((of, at, block)) if (of, at) == (cluster, time) => block,
        _ => open_block_in(reader, cluster, "json", line, time),
    };
    *open = Some((cluster, time, block));
    let (group, topic) = (group.or(reader.context.group), topic.or(reader.context.topic));
    reader.push_position(Position { group, topic, partition, owner, line, block, offsets });
    Some(())
}
