//! Lag by partition, by member and by group.

use std::cmp::Reverse;

use foldhash::HashSet;
use unicode_width::UnicodeWidthStr;

use crate::locale::{Fact, grouped, say};
use crate::metrics::TopicMetrics;
use crate::report::document::chart::{Axis, Chart, Colour, Readout, Shape};
use crate::report::loads::{most_behind, readers};
use crate::report::triage::Triaged;
use crate::report::{ReportContext, Severity};
use crate::sorting::Sorting;

const MOST_BARS: usize = 8;
const MOST_COLUMNS: usize = 128;
/// What fits in one row, in the width of a Latin letter, for a name and its figure.
const ROW_LETTERS: usize = 47;

struct Bar {
    name: String,
    lag: Option<i128>,
    is_flagged: bool,
}

/// Columns in partition order for one topic; a ranked list for several, whose numbers would not line up.
pub fn lag_by_partition(cx: &ReportContext, group: u32, series: &[usize]) -> Option<Chart> {
    let row = |series: &usize| cx.timeline.latest(*series);
    series.iter().find(|series| row(series).offsets.lag().is_some())?;
    let flagged = flagged_series(cx, group, series.len());
    let title = cx.word("Lag by partition", "各分区积压量");
    if series.len() > 1 && row(series.first()?).topic == row(series.last()?).topic {
        return Some(column_chart(cx, title, series, &flagged));
    }
    let bars = most_behind(cx, series.to_vec(), MOST_BARS).into_iter().map(|series| Bar {
        name: cx.partition_name(series),
        lag: row(&series).offsets.lag().map(Into::into),
        is_flagged: flagged.contains(&series),
    });
    Some(bar_chart(cx, "lag-by-partition", title, bars, series.len()))
}

/// The partitions that warnings single out. A warning about all of them singles out none.
fn flagged_series(cx: &ReportContext, group: u32, all: usize) -> HashSet<usize> {
    let warnings = cx.findings_of(group).filter(|it| it.severity > Severity::Info && it.series.len() != all);
    warnings.flat_map(|finding| finding.series.iter().copied()).collect()
}

fn column_chart(cx: &ReportContext, title: String, series: &[usize], flagged: &HashSet<usize>) -> Chart {
    let row = |series: usize| cx.timeline.latest(series);
    let width = series.len().div_ceil(MOST_COLUMNS);
    let worst = |run: &[usize]| run.iter().copied().max_by_key(|series| row(*series).offsets.lag());
    let shown: Vec<usize> = series.chunks(width).filter_map(worst).collect();
    let label = |(place, run): (usize, &[usize])| (place as f64 + 0.5, cx.partition_number(row(run[0]).partition));
    let digits = cx.partition_number(row(series[series.len() - 1]).partition).len();
    let ticks = series.chunks(width).enumerate().step_by(shown.len().div_ceil(40 / (digits + 1))).map(label);
    let x = Axis { ticks: ticks.collect(), ..Axis::bare(0.0..shown.len() as f64) };
    let most = shown.iter().map(|series| row(*series).offsets.backlog()).max().unwrap_or(0);
    let mut chart = Chart::new("lag-by-partition", title, x, Axis::amounts(most as f64, cx.locale.lang));
    let half = (shown.len() as f64 * 0.06).min(0.38);
    for (place, series) in shown.into_iter().enumerate() {
        let offsets = row(series).offsets;
        let (middle, top) = (place as f64 + 0.5, offsets.backlog() as f64);
        let colour = bar_colour(cx, &mut chart, flagged.contains(&series));
        if offsets.lag().is_some_and(|lag| lag >= 0) {
            chart.draw(colour, Shape::Box((middle - half, top), (middle + half, 0.0)));
        } else {
            chart.draw(Colour::Event, Shape::Dot((middle, 0.0)));
            chart.key(Colour::Event, cx.word("Unknown or negative", "未知或为负"));
        }
        let label = lag_label(cx, cx.partition_name(series), offsets.lag().map(Into::into));
        chart.readouts.push(Readout { at: (middle, top), label, period: None });
    }
    let topic = cx.topic_name(row(series[0]).topic);
    chart.note = match width {
        1 => topic,
        _ => cx.say(say!(
            "{topic}; each column is the worst of {width} partitions",
            "{topic}；每根柱取{width}个分区中的最大值",
            topic = topic,
            width = width
        )),
    };
    chart
}

pub fn lag_by_member(cx: &ReportContext, group: u32) -> Option<Chart> {
    let members = &cx.group(group).members;
    members.iter().find(|member| member.lag.get().is_some())?;
    let warnings = cx.findings_of(group).filter(|finding| finding.severity > Severity::Info);
    let flagged: HashSet<_> = warnings.map(|finding| finding.owner).collect();
    let mut bars: Vec<Bar> = (cx.member_names(group).into_iter().zip(members))
        .map(|(name, member)| Bar { name, lag: member.lag.get(), is_flagged: flagged.contains(&member.owner) })
        .collect();
    bars.order_by_key(|bar| Reverse(bar.lag));
    Some(bar_chart(
        cx,
        "lag-by-member",
        cx.word("Lag by member", "各消费者实例积压量"),
        bars.into_iter(),
        members.len(),
    ))
}

/// Dead groups would dwarf the rest, so they are left out unless there is nothing else.
pub fn lag_by_group(cx: &ReportContext, ranked: &[Triaged]) -> Option<Chart> {
    let has_live = !ranked.first()?.standing.is_folded();
    let shown = ranked.iter().filter(|triaged| !(has_live && triaged.standing.is_folded()));
    let mut lags: Vec<_> = shown.map(|triaged| (triaged.group, cx.group(triaged.group).lag.get())).collect();
    lags.order_by_key(|(_, lag)| Reverse(*lag));
    let title = match lags.len() < ranked.len() {
        true => cx.word("Lag by group, without dead groups", "各消费组积压量（不含已停用的）"),
        false => cx.word("Lag by group", "各消费组积压量"),
    };
    group_bars(cx, title, &lags)
}

pub fn lag_by_reader(cx: &ReportContext, topic: &TopicMetrics) -> Option<Chart> {
    let lags: Vec<_> = readers(cx, topic).iter().map(|reader| (reader.0, cx.topic_load(*reader).lag.get())).collect();
    group_bars(cx, cx.word("Lag by group", "各消费组积压量"), &lags)
}

fn group_bars(cx: &ReportContext, title: String, lags: &[(u32, Option<i128>)]) -> Option<Chart> {
    lags.iter().find(|(_, lag)| lag.is_some())?;
    let bars = lags.iter().map(|(group, lag)| Bar {
        name: cx.group_name(*group),
        lag: *lag,
        is_flagged: cx.severity_of(*group) > Some(Severity::Info),
    });
    Some(bar_chart(cx, "lag-by-group", title, bars, lags.len()))
}

/// Each name stands above its bar, where it has the whole width even on a phone.
fn bar_chart(
    cx: &ReportContext,
    name: &'static str,
    title: String,
    bars: impl Iterator<Item = Bar>,
    all: usize,
) -> Chart {
    let bars: Vec<Bar> = bars.take(MOST_BARS).collect();
    let most = bars.iter().filter_map(|bar| bar.lag).max().unwrap_or(0).max(1) as f64;
    let mut chart = Chart::new(name, title, Axis::bare(0.0..most), Axis::bare(0.0..bars.len() as f64));
    chart.rows = Some(bars.len());
    if all > bars.len() {
        chart.note = cx.say(say!(
            "The {most} largest of {all}",
            "共{all}个，只显示最大的{most}个",
            most = bars.len(),
            all = all
        ));
    }
    for (floor, bar) in bars.iter().rev().enumerate().rev() {
        let (floor, length) = (floor as f64, bar.lag.unwrap_or(0).max(0) as f64);
        let figure = bar.lag.map_or_else(|| cx.word("unknown", "未知"), grouped);
        let colour = bar_colour(cx, &mut chart, bar.is_flagged);
        chart.draw(Colour::Blank, Shape::Box((0.0, floor + 0.4), (most, floor + 0.12)));
        chart.draw(colour, Shape::Box((0.0, floor + 0.4), (length, floor + 0.12)));
        chart.draw(
            Colour::Text,
            Shape::TextAfter((0.0, floor + 0.68), elided(&bar.name, ROW_LETTERS.saturating_sub(figure.width()))),
        );
        chart.draw(Colour::Text, Shape::TextBefore((most, floor + 0.68), figure));
        let label = lag_label(cx, bar.name.clone(), bar.lag);
        chart.readouts.push(Readout { at: (length, floor + 0.26), label, period: None });
    }
    chart
}

fn bar_colour(cx: &ReportContext, chart: &mut Chart, is_flagged: bool) -> Colour {
    if !is_flagged {
        return Colour::Main;
    }
    chart.key(Colour::Flagged, cx.word("Named in a finding", "诊断结论涉及"));
    Colour::Flagged
}

pub fn lag_label(cx: &ReportContext, subject: String, lag: Option<i128>) -> String {
    let lag = lag.map_or(say!("unknown", "未知").into(), Fact::from);
    cx.say(say!("{subject}: lag {lag}", "{subject}：积压量{lag}", subject = subject, lag = lag))
}

/// Cuts the middle out of a long name, since names that are alike differ at their ends.
pub fn elided(name: &str, letters: usize) -> String {
    if name.width() <= letters {
        return name.to_owned();
    }
    fn fitting(chars: impl Iterator<Item = char>, mut room: usize) -> Vec<char> {
        let fits = |c: &char| room.checked_sub(if c.is_ascii() { 1 } else { 2 }).map(|left| room = left).is_some();
        chars.take_while(fits).collect()
    }
    let (head, tail) = (fitting(name.chars(), letters / 3), fitting(name.chars().rev(), letters - letters / 3 - 1));
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}
