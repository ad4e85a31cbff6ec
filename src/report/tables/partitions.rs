//! The columns of a table whose rows are partitions, known by their series, or the samples of one partition.

use super::{CellValue, ColumnKind, SortKey, TableColumn, Tone, groups};
use crate::model::{Offset, Offsets};
use crate::report::document::Link;
use crate::report::{Focus, ReportContext, wording};
use crate::timeline::Sample;

/// Gives the sample that a row shows.
pub trait SampleOf<'a>: Fn(u32) -> &'a Sample + Copy + 'a {}

impl<'a, F: Fn(u32) -> &'a Sample + Copy + 'a> SampleOf<'a> for F {}

/// A partition's row shows its latest sample.
pub fn latest<'a>(cx: &ReportContext<'a>) -> impl SampleOf<'a> + use<'a> {
    let timeline = cx.timeline;
    move |series: u32| timeline.latest(series as usize)
}

/// Group, topic and partition, each a link to its own view.
pub fn identity<'a>(cx: &'a ReportContext, names_groups: bool) -> Vec<TableColumn<'a>> {
    let sample = latest(cx);
    let group = names_groups.then(|| groups::name(cx, move |series| sample(series).group));
    let topic = TableColumn::new(
        ("topic", ColumnKind::Name, cx.word("Topic", "主题")),
        move |series| cx.timeline.names.given(sample(series).topic).map(SortKey::text),
        move |series| {
            let Sample { group, topic, .. } = *sample(series);
            let view = cx.topic_index(group, topic).map(Focus::Topic);
            CellValue::new(cx.topic_name(topic)).linked(view.map(Link::View))
        },
    );
    let partition = TableColumn::new(
        ("partition", ColumnKind::Ordinal, cx.word("Partition", "分区")),
        move |series| Some(SortKey::Number(sample(series).partition.into())),
        move |series| {
            let number = cx.partition_number(sample(series).partition);
            CellValue::new(number).linked(Link::View(Focus::Partition(series as usize)))
        },
    );
    group.into_iter().chain([topic, partition]).collect()
}

/// The lag, with a bar against the largest among `rows`, and the three offsets.
pub fn offsets<'a>(cx: &'a ReportContext, sample: impl SampleOf<'a>, rows: &[u32]) -> [TableColumn<'a>; 4] {
    // Offsets are not grouped, so that they can be searched for in a log.
    let offsets = |id, title, pick: fn(&Offsets) -> Offset| {
        TableColumn::numbers(id, title, move |row| pick(&sample(row).offsets).get(), |offset| offset.to_string())
    };
    let lag = move |row| sample(row).offsets.lag();
    let largest = rows.iter().filter_map(|row| lag(*row)).max().unwrap_or(0);
    let with_bar = move |row, cell: CellValue| match lag(row) {
        Some(lag) if lag > 0 => CellValue { share: Some(lag as f32 / largest as f32), ..cell },
        Some(lag) if lag < 0 => cell.toned(Tone::Warning),
        _ => cell,
    };
    [
        TableColumn::amounts("lag", cx.word("Lag", "积压量"), lag).map_cells(with_bar),
        offsets("start", cx.word("Log start", "最小位点"), |offsets| offsets.start),
        offsets("committed", cx.word("Committed", "消费位点"), |offsets| offsets.committed),
        offsets("end", cx.word("Log end", "最大位点"), |offsets| offsets.end),
    ]
}

/// The change of the lag, and the two rates.
pub fn trend<'a>(cx: &'a ReportContext) -> [TableColumn<'a>; 3] {
    let (track, rate) = (|series: u32| cx.track(series as usize), |rate| cx.locale.rate(rate));
    let change = move |series| Some(track(series)?.lag_change.round() as i64);
    [
        TableColumn::changes("change", cx.word("Change in capture", "采集期间变化"), change),
        TableColumn::measures("produce", cx.word("Produce", "生产速率"), move |row| track(row)?.rates.produce, rate),
        TableColumn::measures("consume", cx.word("Consume", "消费速率"), move |row| track(row)?.rates.consume, rate),
    ]
}

/// The member and its host.
pub fn owner<'a>(cx: &'a ReportContext, sample: impl SampleOf<'a>) -> [TableColumn<'a>; 2] {
    let timeline = cx.timeline;
    let member = move |row| cx.client_name(sample(row).owner);
    let view = move |row| cx.member_view(sample(row).group, sample(row).owner);
    let host = move |row| timeline.names.given(timeline.owners.get(sample(row).owner).host);
    [
        TableColumn::names("member", cx.word("Member", "消费者实例"), member)
            .map_cells(move |row, cell| cell.linked(view(row).map(Link::View))),
        TableColumn::names("host", cx.word("Host", "主机"), host),
    ]
}

pub fn snapshot<'a>(cx: &'a ReportContext, sample: impl SampleOf<'a>) -> TableColumn<'a> {
    TableColumn::new(
        ("snapshot", ColumnKind::Word, cx.word("Snapshot", "快照")),
        move |row| Some(SortKey::Number(sample(row).snapshot.into())),
        move |row| CellValue::new(cx.snapshot_name(sample(row).group, sample(row).snapshot)),
    )
}

/// The number of the line that a sample was read from.
pub fn line_number<'a>(cx: &'a ReportContext, sample: impl SampleOf<'a>) -> TableColumn<'a> {
    let line = move |row| sample(row).line;
    TableColumn::new(
        ("line", ColumnKind::Ordinal, cx.word("Line", "行号")),
        move |row| Some(SortKey::Number(line(row).0.into())),
        move |row| CellValue::new(cx.timeline.sources.locate(line(row)).1.to_string()).linked(Link::Line(line(row).0)),
    )
}

/// The same line with the name of its source.
pub fn source_line<'a>(cx: &'a ReportContext, sample: impl SampleOf<'a>) -> TableColumn<'a> {
    let text = move |row| wording::source_lines(cx, &[sample(row).line]).plain();
    let column = line_number(cx, sample).map_cells(move |row, cell| CellValue { text: Some(text(row)), ..cell });
    TableColumn { id: "source", kind: ColumnKind::Word, title: cx.word("Source", "来源"), ..column }
}
