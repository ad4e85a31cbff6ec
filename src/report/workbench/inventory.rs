//! The lists of what was read: sources and snapshots.

use super::table::LiveTable;
use crate::locale::fields::{pieces, unlinked};
use crate::locale::say;
use crate::model::Line;
use crate::notice::Location;
use crate::report::ReportContext;
use crate::report::document::Link;
use crate::report::tables::{CellValue, ColumnKind, SortKey, TableColumn};
use crate::sorting::Sorting;
use crate::timeline::Sample;

pub fn sources<'a>(cx: &'a ReportContext) -> LiveTable<'a> {
    let (locale, sources) = (cx.locale, &cx.timeline.sources);
    let name = TableColumn::names("source", locale.word("Source", "来源"), |row| Some(&sources.names[row as usize]));
    let mut remarks: Vec<(&str, String)> = Vec::new();
    for notice in cx.notices {
        if let Location::Named { source, line: None } = &notice.place {
            remarks.push((source, locale.on_page().say(&notice.message())));
        }
    }
    remarks.order();
    let has_remarks = !remarks.is_empty();
    let remark = move |row: u32| {
        let name = sources.names[row as usize].as_str();
        let own = remarks[remarks.partition_point(|(source, _)| *source < name)..].iter();
        locale.paragraph(own.take_while(|(source, _)| *source == name).map(|(_, remark)| remark.clone()))
    };
    let columns = vec![
        numbers(cx, |row| row + 1),
        name,
        row_counts(cx, sources.names.len(), |sample| sources.of(sample.line)),
        TableColumn::new(
            ("remark", ColumnKind::Sentence, locale.word("Remarks", "说明")),
            move |_| has_remarks.then_some(SortKey::Number(0)),
            move |row| {
                let remark = remark(row);
                let field = pieces(&remark).into_iter().find_map(|piece| piece.href);
                CellValue::new(unlinked(&remark)).linked(field.map(Link::Field))
            },
        ),
    ];
    LiveTable::plain(sources.names.len(), columns)
}

pub fn snapshots<'a>(cx: &'a ReportContext) -> LiveTable<'a> {
    let (locale, snapshots) = (cx.locale, &cx.timeline.snapshots);
    let time = move |row: u32| snapshots[row as usize].time;
    let gap = move |row: u32| Some(time(row)?.seconds_since(time(row.checked_sub(1)?)?));
    let line = move |row: u32| snapshots[row as usize].line;
    let columns = vec![
        numbers(cx, |row| snapshots[row as usize].number),
        TableColumn::new(
            ("time", ColumnKind::Word, locale.word("Time", "时间")),
            move |row| Some(SortKey::Number(time(row).map_or(i64::MAX, |time| time.0))),
            move |row| CellValue::new(snapshot_time(cx, row)),
        ),
        TableColumn::measures("gap", locale.word("Since the one before", "距上一次"), gap, move |gap| {
            locale.duration(gap)
        }),
        row_counts(cx, snapshots.len(), |sample| sample.snapshot as usize),
        TableColumn::new(
            ("line", ColumnKind::Word, locale.word("Starts at", "起始位置")),
            move |row| Some(SortKey::Number(line(row).0.into())),
            move |row| line_cell(cx, line(row)),
        ),
    ];
    LiveTable::plain(snapshots.len(), columns)
}

pub fn snapshot_name(cx: &ReportContext, index: u32) -> String {
    let number = cx.timeline.snapshots.get(index as usize).map_or(0, |snapshot| snapshot.number);
    let time = snapshot_time(cx, index);
    cx.locale.say(&say!("snapshot {number}, {time}", "快照{number}，{time}", number = number.to_string(), time = time))
}

fn snapshot_time(cx: &ReportContext, index: u32) -> String {
    let snapshot = cx.timeline.snapshots.get(index as usize);
    cx.locale.say(&match snapshot.and_then(|snapshot| Some((snapshot.time?, snapshot.is_spaced))) {
        None => say!("no time", "无时间"),
        Some((time, true)) => say!("{time}, from the stated gap", "{time}（按所填间隔推算）", time = time),
        Some((time, false)) => say!("{time} {zone}", "{time} {zone}", time = time, zone = cx.locale.zone_name()),
    })
}

fn numbers<'a>(cx: &'a ReportContext, number: impl Fn(u32) -> u32 + 'a) -> TableColumn<'a> {
    let heading = ("number", ColumnKind::Ordinal, cx.word("No.", "序号"));
    TableColumn::new(
        heading,
        |row| Some(SortKey::Number(row.into())),
        move |row| CellValue::new(number(row).to_string()),
    )
}

fn row_counts<'a>(cx: &'a ReportContext, places: usize, place_of: impl Fn(&Sample) -> usize) -> TableColumn<'a> {
    let mut counts = vec![0; places];
    let timeline = cx.timeline;
    timeline.samples(timeline.all_series()).for_each(|sample| counts[place_of(&sample)] += 1);
    let counts = std::rc::Rc::<[i64]>::from(counts);
    TableColumn::amounts("rows", cx.word("Rows used", "采用的行数"), move |row| Some(counts[row as usize]))
}

fn line_cell(cx: &ReportContext, line: Line) -> CellValue {
    let (source, number) = cx.timeline.sources.locate(line);
    CellValue::new(format!("{source}:{number}")).linked(Link::Line(line.0))
}
