//! One partition's commit between its log start and its log end.

use super::axis::{MOST_PLACES, thinned, time_axis, time_note};
use super::history::{drawn_trend, framed, readout};
use crate::locale::{Fact, say};
use crate::model::{Offset, Offsets};
use crate::report::document::chart::{Axis, Chart, Colour, Point};
use crate::report::{ReportContext, wording};

/// The partition that retention has overtaken or will overtake first, or else the one with the least room.
pub fn closest_to_loss(cx: &ReportContext, group: u32) -> Option<usize> {
    let metrics = cx.group(group);
    let retention = metrics.retention.as_ref().filter(|_| metrics.is_retention_checked())?;
    let room = |series: usize| {
        let mut samples = cx.timeline.series(series).iter().rev();
        samples.find_map(|sample| Some((sample.offsets.committed.get()? - sample.offsets.start.get()?, series)))
    };
    let worst = retention.lost.iter().max_by_key(|(_, lost)| *lost).map(|(series, _)| *series);
    worst.or(retention.at_risk.first().copied()).or_else(|| Some(cx.series_of(group).filter_map(room).min()?.1))
}

pub fn offset_history(cx: &ReportContext, series: usize) -> Option<Chart> {
    let group = cx.timeline.latest(series).group;
    let trend = drawn_trend(cx, group)?;
    let samples: Vec<(usize, Offsets)> = framed(cx, trend, series).map(|(frame, row)| (frame, row.offsets)).collect();
    let three = |offsets: &Offsets| [offsets.end, offsets.committed, offsets.start].map(Offset::get);
    // An f64 cannot hold every offset, but it holds their distance from the lowest.
    let known = || samples.iter().flat_map(|(_, offsets)| three(offsets)).flatten();
    let (base, top) = known().min().zip(known().max())?;
    let has_start = samples.iter().any(|(_, offsets)| offsets.start.is_known());
    let title = match has_start {
        true => cx.word("Commit against log start", "消费位点与最小位点"),
        false => cx.word("Commit against log end", "消费位点与最大位点"),
    };
    let (x, y) = (time_axis(cx, trend, 0.0), Axis::amounts((top - base) as f64, cx.locale.lang));
    let mut chart = Chart::new("offsets", title, x, y);
    let names = [say!("Log end", "最大位点"), say!("Committed", "消费位点"), say!("Log start", "最小位点")]
        .map(|name| cx.say(name));
    let start_colour = if wording::risk_severity(cx, group).is_some() { Colour::Flagged } else { Colour::Event };
    let point = |frame: usize, offset: i64| (trend.frames[frame].seconds, (offset - base) as f64);
    for (line, colour) in [Colour::Second, Colour::Main, start_colour].into_iter().enumerate() {
        let points: Vec<Point> =
            samples.iter().filter_map(|(frame, it)| Some(point(*frame, three(it)[line]?))).collect();
        if !points.is_empty() {
            chart.key(colour, names[line].clone());
            chart.trace(colour, thinned(&points));
        }
    }
    let (last, earlier) = samples.split_last()?;
    for (frame, offsets) in earlier.iter().step_by(samples.len().div_ceil(2 * MOST_PLACES)).chain([last]) {
        let told = names.iter().zip(three(offsets)).filter_map(|(name, offset)| Some(format!("{name} {}", offset?)));
        let words = |time| format!("{time}{}{}", cx.colon(), cx.locale.fact(&Fact::list(told)));
        let at = point(*frame, offsets.committed.or(offsets.end).get().unwrap_or(base));
        chart.readouts.push(readout(cx, group, &trend.frames[*frame], at, words));
    }
    chart.note = cx.say(say!(
        "{partition}, counted from offset {base} · {zone}",
        "{partition}，从位点{base}起算 · {zone}",
        partition = cx.partition_name(series),
        base = Fact::Id(base),
        zone = time_note(cx, trend)
    ));
    Some(chart)
}
