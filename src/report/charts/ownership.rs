//! Who owned each partition when.

use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use unicode_width::UnicodeWidthStr;

use super::bars::elided;
use super::grid::{TimeSlot, cell_readout, drawn_columns, grid, read_columns};
use super::history::{drawn_trend, framed};
use crate::locale::say;
use crate::metrics::Trend;
use crate::model::OwnerId;
use crate::report::ReportContext;
use crate::report::document::chart::{Chart, Colour, Shape};
use crate::report::loads::most_behind;
use crate::sorting::Sorting;

const MOST_ROWS: usize = 12;
/// About this many letters fit along a row.
const ROW_LETTERS: f64 = 35.0;
const NAME_LETTERS: usize = 38;

/// A stretch in which one row had one owner.
struct Tenure {
    row: usize,
    frame: usize,
    seconds: Range<f64>,
    owner: OwnerId,
}

pub fn ownership(cx: &ReportContext, group: u32, series: &[usize]) -> Option<Chart> {
    let trend = drawn_trend(cx, group).filter(|trend| trend.member_ids > 0)?;
    let changes = |series: usize| {
        let owners = cx.timeline.series(series).iter().map(|sample| sample.owner);
        1 + owners.clone().zip(owners.skip(1)).filter(|(before, after)| before != after).count()
    };
    let mut rows = most_behind(cx, series.to_vec(), series.len());
    rows.order_by_cached_key(|series| std::cmp::Reverse(changes(*series)));
    rows.truncate(MOST_ROWS);
    rows.order();
    rows.first()?;
    let mut chart = grid(cx, "ownership", cx.word("Who owned each partition", "各分区归属变化"), trend, &rows);
    let (columns, mut owners) = (drawn_columns(trend), IndexSet::<_, RandomState>::default());
    let mut tenures: Vec<Tenure> =
        (0..rows.len()).flat_map(|row| tenures(cx, trend, &columns, rows[row], row)).collect();
    // Members are numbered as they appear, so that the legend names the first ones.
    tenures.order_by_key(|tenure| tenure.frame);
    for Tenure { row, seconds, owner, .. } in tenures {
        let floor = (rows.len() - 1 - row) as f64;
        let member = owner.is_member().then(|| (owners.insert_full(owner).0 + 1, owner));
        draw_tenure(cx, &mut chart, seconds, floor, member);
    }
    let named = owners.iter().zip(1..).take(Colour::MEMBERS);
    chart.legend.extend(named.map(|(owner, number)| (owner_colour(number), owner_tag(cx, number, *owner))));
    if owners.len() > Colour::MEMBERS {
        chart.key(Colour::OtherMember, cx.word("Later members", "其后的消费者实例"));
    }
    read_owners(cx, &mut chart, group, trend, &rows);
    let notes = [
        (rows.len() < series.len()).then(|| {
            say!("{shown} of {all} partitions", "{all}个分区中的{shown}个", shown = rows.len(), all = series.len())
        }),
        (owners.len() > Colour::MEMBERS)
            .then(|| say!("{count} member ids shown", "图中有{count}个成员 ID", count = owners.len())),
    ];
    chart.note = [cx.say_all(notes), vec![chart.note]].concat().join(" · ");
    Some(chart)
}

/// The owner in each column, at the last of its frames that has the partition.
fn owners_in(cx: &ReportContext, trend: &Trend, columns: &[TimeSlot], series: usize) -> Vec<(usize, OwnerId)> {
    let mut cells: Vec<_> = columns.iter().map(|column| (column.frames.start, OwnerId::UNKNOWN)).collect();
    for (frame, sample) in framed(cx, trend, series) {
        cells[frame / columns[0].frames.len()] = (frame, sample.owner);
    }
    cells
}

fn read_owners(cx: &ReportContext, chart: &mut Chart, group: u32, trend: &Trend, rows: &[usize]) {
    let columns = read_columns(trend, rows.len());
    for (floor, series) in rows.iter().rev().enumerate().rev() {
        let partition = cx.partition_name(*series);
        for (column, (frame, owner)) in columns.iter().zip(owners_in(cx, trend, &columns, *series)) {
            let owner = if owner == OwnerId::UNKNOWN { cx.word("unknown", "未知") } else { cx.owner_name(owner) };
            let words = |time| format!("{time} · {partition}{}{owner}", cx.colon());
            chart.readouts.push(cell_readout(cx, group, trend, (column, floor as f64), frame, words));
        }
    }
}

fn tenures(cx: &ReportContext, trend: &Trend, columns: &[TimeSlot], series: usize, row: usize) -> Vec<Tenure> {
    let owners = owners_in(cx, trend, columns, series).into_iter().map(|(_, owner)| owner);
    let cells: Vec<(&TimeSlot, OwnerId)> = columns.iter().zip(owners).collect();
    let tenure = |run: &[(&TimeSlot, OwnerId)]| {
        let ((first, owner), (last, _)) = (run[0], run[run.len() - 1]);
        Tenure { row, frame: first.frames.start, seconds: first.from..last.to, owner }
    };
    cells.chunk_by(|a, b| a.1 == b.1).map(tenure).filter(|tenure| tenure.owner != OwnerId::UNKNOWN).collect()
}

fn owner_tag(cx: &ReportContext, number: usize, owner: OwnerId) -> String {
    format!("M{number} {}", elided(&cx.owner_name(owner), NAME_LETTERS))
}

/// A thin gap parts one owner from the next. Its name or its number stands on it, where there is room.
fn draw_tenure(
    cx: &ReportContext,
    chart: &mut Chart,
    seconds: Range<f64>,
    floor: f64,
    member: Option<(usize, OwnerId)>,
) {
    let (span, colour) = (chart.x.range.end, member.map_or(Colour::Flagged, |(number, _)| owner_colour(number)));
    let end = (seconds.end - span * 0.003).max(seconds.start);
    chart.draw(colour, Shape::Box((seconds.start, floor + 0.92), (end, floor + 0.08)));
    let Some((number, owner)) = member else { return chart.key(colour, cx.word("No owner", "无消费者实例")) };
    let fits = |label: &String| label.width() as f64 + 1.0 < (end - seconds.start) / span * ROW_LETTERS;
    if let Some(label) = [owner_tag(cx, number, owner), format!("M{number}")].into_iter().find(fits) {
        chart.draw(Colour::MemberText, Shape::TextAfter((seconds.start + span * 0.01, floor + 0.5), label));
    }
}

fn owner_colour(number: usize) -> Colour {
    if number <= Colour::MEMBERS { Colour::Member(number) } else { Colour::OtherMember }
}
