//! Our own dump, as `laglens parse` writes it and as a saved report embeds it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::block::open_block_in;
use super::document::Document;
use crate::error::Error;
use crate::formats::shared::access;
use crate::formats::shared::clock::cell_time;
use crate::locale::{Fact, say};
use crate::model::{Access, ClockZone, Line, Moment, Name, Offset, Offsets, OwnerId, Position, Seen, WHOLE_TOPIC};
use crate::notice::{Effect, Issue, Location, Notice};
use crate::settings::Column;

const NEWEST_SCHEMA: i64 = 2;
/// The same as for other JSON rows, so that a newer export beside a dump is a new snapshot.
const KIND: &str = "json";

#[derive(Deserialize)]
struct Version {
    schema: i64,
    snapshots: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct SavedDump<'a> {
    schema: i64,
    #[serde(borrow)]
    snapshots: Vec<SavedSnapshot<'a>>,
    #[serde(default)]
    evidence: Vec<&'a RawValue>,
    #[serde(default)]
    settings: Vec<(String, String)>,
    #[serde(default)]
    notices: Vec<SavedNotice>,
    #[serde(default)]
    zone: ClockZone,
    #[serde(default)]
    access: Vec<SavedAccess>,
}

#[derive(Deserialize)]
struct SavedAccess {
    cluster: Option<String>,
    #[serde(flatten)]
    access: Access,
}

#[derive(Deserialize)]
struct SavedSnapshot<'a> {
    #[serde(borrow)]
    time: Option<&'a RawValue>,
    clock_ms: Option<i64>,
    #[serde(default)]
    rows: Vec<&'a RawValue>,
    #[serde(default)]
    totals: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct BorrowedText<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedRow<'a> {
    #[serde(borrow)]
    cluster: Option<BorrowedText<'a>>,
    group: Option<BorrowedText<'a>>,
    topic: Option<BorrowedText<'a>>,
    partition: Option<u32>,
    committed: Option<i64>,
    end: Option<i64>,
    lag: Option<i64>,
    start: Option<i64>,
    member: Option<BorrowedText<'a>>,
    host: Option<BorrowedText<'a>>,
    client: Option<BorrowedText<'a>>,
    unowned: bool,
    delay_ms: Option<i64>,
}

/// What a piece of evidence has beside the fields of a row and of its own kind.
#[derive(Deserialize)]
struct When<'a> {
    snapshot: Option<usize>,
    #[serde(borrow)]
    time: Option<&'a RawValue>,
    clock_ms: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedNotice {
    code: String,
    source: Option<String>,
    line: Option<u32>,
    lines: Option<u32>,
    figures: [i64; 2],
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    let dump = document.parse::<SavedDump>();
    // A later schema may have any shape, so its number is looked for on its own.
    let schema = match &dump {
        Ok(dump) => dump.schema,
        Err(_) => document.parse::<Version>().map(|version| version.snapshots.map_or(0, |_| version.schema))?,
    };
    if schema > NEWEST_SCHEMA {
        document.refusal = Some(too_new(schema));
        return Ok(false);
    }
    let dump = dump?;
    let first_row = dump.snapshots.iter().find_map(|snapshot| snapshot.rows.first());
    if first_row.is_some_and(|row| !is_spelled_as_ours(row)) {
        return Ok(false);
    }
    let next_blocks: Vec<u32> = dump
        .snapshots
        .iter()
        .enumerate()
        .map(|(index, snapshot)| add_snapshot(document, snapshot, index > 0))
        .collect();
    document.cursor = document.start;
    for item in dump.evidence {
        let line = document.line_of(item.get());
        if add_evidence(document, item.get(), line, &next_blocks).is_err() {
            document.problems.add(line, Issue::LineSkipped);
        }
    }
    for saved in dump.access {
        let cluster = document.reader.name(&saved.cluster.unwrap_or_default()).or(document.reader.context.cluster);
        access::record(document.reader, cluster, saved.access);
    }
    // A dump spells every time in UTC, whatever the input did.
    let zone = &mut document.reader.out.records.zone;
    if zone.is_utc() {
        *zone = dump.zone;
    }
    document.reader.out.saved_settings.extend(dump.settings);
    document.reader.out.notices.extend(dump.notices.into_iter().filter_map(lasting_doubt));
    Ok(true)
}

/// A script may borrow the envelope and spell its rows in its own way, which the general reader knows.
fn is_spelled_as_ours(row: &RawValue) -> bool {
    const KEYS: [&str; 13] = [
        "cluster",
        "group",
        "topic",
        "partition",
        "committed",
        "end",
        "lag",
        "start",
        "member",
        "host",
        "client",
        "unowned",
        "delay_ms",
    ];
    let keys = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(row.get()).unwrap_or_default();
    let is_ours = |key: &String| KEYS.contains(&key.as_str()) || Column::from_heading(key) == Column::Unknown;
    serde_json::from_str::<SavedRow>(row.get()).is_ok() && keys.keys().all(is_ours)
}

/// Returns a place among the blocks that has this snapshot on both sides, which is how evidence is tied to it.
fn add_snapshot(document: &mut Document, snapshot: &SavedSnapshot, opens: bool) -> u32 {
    let first = snapshot.rows.iter().chain(&snapshot.totals).next();
    let line = first.map_or(document.cursor.last_number(), |row| document.line_of(row.get()));
    let time = moment(document, snapshot.time, snapshot.clock_ms, line);
    let opening = document.reader.open_block(KIND, line, time);
    document.reader.out.records.blocks[opening as usize].opens_snapshot = opens;
    let mut current = (Name::NONE, 0, document.reader.open_block(KIND, line, time));
    for (json, is_total) in
        snapshot.rows.iter().map(|row| (row, false)).chain(snapshot.totals.iter().map(|row| (row, true)))
    {
        let line = document.line_of(json.get());
        let row = serde_json::from_str::<SavedRow>(json.get()).ok();
        let Some((row, partition)) =
            row.and_then(|row| row.partition.or(is_total.then_some(WHOLE_TOPIC)).map(|partition| (row, partition)))
        else {
            document.problems.add(line, Issue::LineSkipped);
            continue;
        };
        let ([cluster, group, topic], owner) = row.names(document);
        let delay = row.delay_ms.unwrap_or(0);
        if (cluster, delay) != (current.0, current.1) {
            let time = time.map(|time| Moment(time.0.saturating_add(delay)));
            current = (cluster, delay, open_block_in(document.reader, cluster, KIND, line, time));
        }
        let offsets = row.offsets(document, line);
        document.reader.out.records.positions.push(Position {
            group,
            topic,
            partition,
            owner,
            line,
            block: current.2,
            offsets,
        });
    }
    opening + 1
}

impl SavedRow<'_> {
    fn names(&self, document: &mut Document) -> ([Name; 3], OwnerId) {
        fn text<'t>(field: &'t Option<BorrowedText>) -> &'t str {
            field.as_ref().map_or("", |text| &text.0)
        }
        let records = &mut document.reader.out.records;
        let owner = match records.owner(text(&self.member), text(&self.host), text(&self.client)) {
            _ if self.unowned => OwnerId::NOBODY,
            OwnerId::BLANK => OwnerId::UNKNOWN,
            member => member,
        };
        ([&self.cluster, &self.group, &self.topic].map(|name| records.names.intern(text(name))), owner)
    }

    fn offsets(&self, document: &mut Document, line: Line) -> Offsets {
        let [committed, end, start] = [self.committed, self.end, self.start].map(Offset::at);
        let offsets = Offsets { committed, end, start, printed_lag: Offset::signed(self.lag) };
        document.problems.check_lag(line, &offsets);
        offsets
    }
}

fn add_evidence(document: &mut Document, json: &str, line: Line, next_blocks: &[u32]) -> serde_json::Result<()> {
    let (seen, row, when): (Seen, SavedRow, When) =
        (serde_json::from_str(json)?, serde_json::from_str(json)?, serde_json::from_str(json)?);
    let (([cluster, group, topic], owner), time) =
        (row.names(document), moment(document, when.time, when.clock_ms, line));
    let evidence = document.reader.evidence(seen, line);
    (evidence.cluster, evidence.group, evidence.topic) = (cluster.or(evidence.cluster), group, topic);
    (evidence.partition, evidence.owner, evidence.time) = (row.partition, owner, time);
    evidence.next_block =
        when.snapshot.and_then(|index| next_blocks.get(index).copied()).unwrap_or(evidence.next_block);
    Ok(())
}

fn moment(document: &mut Document, time: Option<&RawValue>, clock_ms: Option<i64>, line: Line) -> Option<Moment> {
    let Some(time) = time else { return clock_ms.filter(|ms| ms.unsigned_abs() < 1 << 42).map(Moment) };
    let moment = cell_time(time.get().trim_matches('"')).and_then(|time| document.reader.moment(&time, line));
    if moment.is_none() {
        document.problems.add(line, Issue::UnreadableTime);
    }
    moment
}

/// What was left out of the first reading is still missing. Unjoined offsets are kept, and reported again.
fn lasting_doubt(saved: SavedNotice) -> Option<Notice> {
    let issue = Issue::from_code(&saved.code)
        .filter(|issue| issue.effect() == Effect::Doubt && *issue != Issue::UnjoinedOffsets)?;
    let place = Location::Named { source: saved.source.unwrap_or_default(), line: saved.line };
    Some(Notice { issue, place, lines: saved.lines.unwrap_or(1), figures: saved.figures })
}

fn too_new(schema: i64) -> Error {
    Error::limit(say!(
        "This dump has schema {schema}, and this release reads up to schema {newest}. Open it with a newer LagLens.",
        "此导出文件的 schema 版本为{schema}，当前程序最高支持{newest}。请用更新的 LagLens 打开。",
        schema = Fact::Id(schema),
        newest = Fact::Id(NEWEST_SCHEMA)
    ))
}
