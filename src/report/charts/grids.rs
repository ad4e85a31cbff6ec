//! Partitions against time: where the lag was, and who owned what.

use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use unicode_width::UnicodeWidthStr;

use super::bars::elided;
use super::{Axis, Chart, Ink, Reading, Shape};
use crate::locale::{Fact, say};
use crate::metrics::Trend;
use crate::model::OwnerId;
use crate::report::Reporter;

const HEAT_ROWS: usize = 24;
const HEAT_COLUMNS: usize = 40;
const OWNER_ROWS: usize = 12;
const OWNER_COLUMNS: usize = 120;
const LABELLED_ROWS: usize = 12;
const NAMED_OWNERS: usize = 6;
/// About this many letters fit along a row.
const ROW_LETTERS: f64 = 44.0;
const NAME_LETTERS: usize = 38;

/// The frames of one column, and the seconds that it covers.
struct Column {
    frames: Range<usize>,
    from: f64,
    to: f64,
}

/// A stretch in which one row had one owner.
struct Tenure {
    row: usize,
    frame: usize,
    seconds: Range<f64>,
    owner: OwnerId,
}

impl Reporter<'_> {
    pub(in crate::report) fn heat_map(&self, group: u32, series: &[usize]) -> Option<Chart> {
        let trend = self.drawn_trend(group).filter(|trend| trend.frames.len() > 2 && series.len() > 1)?;
        let rows: Vec<&[usize]> = series.chunks(series.len().div_ceil(HEAT_ROWS)).collect();
        let columns = columns(trend, HEAT_COLUMNS);
        let worst = |row: &&[usize]| {
            let mut cells: Vec<Option<(i64, usize, usize)>> = vec![None; columns.len()];
            for series in *row {
                for (frame, sample) in self.framed(trend, *series) {
                    let cell = &mut cells[frame / columns[0].frames.len()];
                    *cell = sample.offsets.lag().map(|lag| (lag, *series, frame)).max(*cell);
                }
            }
            cells
        };
        let cells: Vec<_> = rows.iter().map(worst).collect();
        let most = cells.iter().flatten().flatten().map(|cell| cell.0).max().filter(|most| *most > 0)? as f64;
        let title = self.word("Lag by partition over time", "各分区积压量热力图");
        let mut chart = self.grid("heat-map", title, trend, &rows.iter().map(|row| row[0]).collect::<Vec<_>>());
        for (floor, cells) in cells.iter().rev().enumerate() {
            let floor = floor as f64;
            let shade = |cell: &Option<(i64, _, _)>| {
                cell.map(|cell| (cell.0.max(0) as f64 / most * Ink::SHADES as f64).ceil() as usize)
            };
            let shaded: Vec<_> = columns.iter().zip(cells.iter().map(shade)).collect();
            for run in shaded.chunk_by(|a, b| a.1 == b.1) {
                let Some(shade) = run[0].1 else { continue };
                let ink = if shade == 0 { Ink::Blank } else { Ink::Shade(shade) };
                chart.draw(ink, Shape::Box((run[0].0.from, floor + 0.95), (run[run.len() - 1].0.to, floor + 0.05)));
            }
            for (column, (lag, series, frame)) in
                columns.iter().zip(cells).filter_map(|(at, cell)| Some((at, (*cell)?)))
            {
                let words =
                    |time| self.lag_label(format!("{time} · {}", self.partition_name(series)), Some(lag.into()));
                let at = ((column.from + column.to) / 2.0, floor + 0.5);
                chart.readings.push(self.reading(group, &trend.frames[frame], at, words));
            }
        }
        for shade in [1, Ink::SHADES.div_ceil(2), Ink::SHADES] {
            let lag = Fact::about((most * shade as f64 / Ink::SHADES as f64).ceil());
            chart.key(Ink::Shade(shade), self.say(say!("up to {lag}", "不超过{lag}", lag = lag)));
        }
        if rows[0].len() > 1 {
            let (count, zone) = (rows[0].len(), chart.note);
            chart.note = self.say(say!(
                "Each row is the worst of {count} partitions · {zone}",
                "每行取{count}个分区中的最大值 · {zone}",
                count = count,
                zone = zone
            ));
        }
        Some(chart)
    }

    pub(super) fn ownership(&self, group: u32, series: &[usize]) -> Option<Chart> {
        let trend = self.drawn_trend(group).filter(|trend| trend.member_ids > 0)?;
        let changes = |series: usize| self.timeline.series(series).chunk_by(|a, b| a.owner == b.owner).count();
        let mut rows = self.most_behind(series.to_vec(), series.len());
        rows.sort_by_cached_key(|series| std::cmp::Reverse(changes(*series)));
        rows.truncate(OWNER_ROWS);
        rows.sort_unstable();
        rows.first()?;
        let mut chart = self.grid("ownership", self.word("Who owned each partition", "各分区归属变化"), trend, &rows);
        let (columns, mut owners) = (columns(trend, OWNER_COLUMNS), IndexSet::<_, RandomState>::default());
        let mut tenures: Vec<Tenure> =
            (0..rows.len()).flat_map(|row| self.tenures(trend, &columns, rows[row], row)).collect();
        // Members are numbered as they appear, so that the legend names the first ones.
        tenures.sort_by_key(|tenure| tenure.frame);
        for Tenure { row, frame, seconds, owner } in tenures {
            let floor = (rows.len() - 1 - row) as f64;
            let label = format!("{}{}{}", self.partition_name(rows[row]), self.colon(), self.owner_name(owner));
            let since = |time| format!("{time} · {label}");
            chart.readings.push(self.reading(group, &trend.frames[frame], (seconds.start, floor + 0.5), since));
            chart.readings.push(Reading { at: (seconds.start.midpoint(seconds.end), floor + 0.5), label, time: None });
            let member = owner.is_member().then(|| (owners.insert_full(owner).0 + 1, owner));
            self.draw_tenure(&mut chart, seconds, floor, member);
        }
        let named = owners.iter().zip(1..).take(NAMED_OWNERS);
        chart.legend.extend(named.map(|(owner, number)| (owner_ink(number), self.owner_tag(number, *owner))));
        let notes = [
            (rows.len() < series.len()).then(|| {
                say!("{shown} of {all} partitions", "{all}个分区中的{shown}个", shown = rows.len(), all = series.len())
            }),
            (owners.len() > NAMED_OWNERS)
                .then(|| say!("{count} member ids shown", "图中有{count}个成员 ID", count = owners.len())),
        ];
        chart.note = [self.say_all(notes), vec![chart.note]].concat().join(" · ");
        Some(chart)
    }

    fn tenures(&self, trend: &Trend, columns: &[Column], series: usize, row: usize) -> Vec<Tenure> {
        let mut cells: Vec<(&Column, OwnerId)> = columns.iter().map(|column| (column, OwnerId::UNKNOWN)).collect();
        self.framed(trend, series).for_each(|(frame, sample)| cells[frame / columns[0].frames.len()].1 = sample.owner);
        let tenure = |run: &[(&Column, OwnerId)]| {
            let ((first, owner), (last, _)) = (run[0], run[run.len() - 1]);
            Tenure { row, frame: first.frames.start, seconds: first.from..last.to, owner }
        };
        cells.chunk_by(|a, b| a.1 == b.1).map(tenure).filter(|tenure| tenure.owner != OwnerId::UNKNOWN).collect()
    }

    fn owner_tag(&self, number: usize, owner: OwnerId) -> String {
        format!("M{number} {}", elided(&self.owner_name(owner), NAME_LETTERS))
    }

    /// A thin gap parts one owner from the next. Its name or its number stands on it, where there is room.
    fn draw_tenure(&self, chart: &mut Chart, seconds: Range<f64>, floor: f64, member: Option<(usize, OwnerId)>) {
        let (span, ink) = (chart.x.range.end, member.map_or(Ink::Flagged, |(number, _)| owner_ink(number)));
        let end = (seconds.end - span * 0.003).max(seconds.start);
        chart.draw(ink, Shape::Box((seconds.start, floor + 0.92), (end, floor + 0.08)));
        let Some((number, owner)) = member else { return chart.key(ink, self.word("No owner", "无消费者实例")) };
        let fits = |label: &String| label.width() as f64 + 1.0 < (end - seconds.start) / span * ROW_LETTERS;
        if let Some(label) = [self.owner_tag(number, owner), format!("M{number}")].into_iter().find(fits) {
            chart.draw(Ink::Text, Shape::TextAfter((seconds.start + span * 0.01, floor + 0.5), label));
        }
    }

    /// `rows` are the series that label the rows, from the top.
    fn grid(&self, name: &'static str, title: String, trend: &Trend, rows: &[usize]) -> Chart {
        let row = |series: usize| self.timeline.latest(series);
        let is_one_topic = rows.iter().all(|series| row(*series).topic == row(rows[0]).topic);
        let label = |(place, series): (usize, &usize)| {
            let number = self.partition_number(row(*series).partition);
            let topic = || format!("{} {number}", elided(&self.topic_name(row(*series).topic), 11));
            ((rows.len() - place) as f64 - 0.5, if is_one_topic { number.clone() } else { topic() })
        };
        let ticks = rows.iter().enumerate().step_by(rows.len().div_ceil(LABELLED_ROWS)).map(label).collect();
        let y = Axis { ticks, ..Axis::bare(0.0..rows.len() as f64) };
        Chart { note: self.time_note(trend), ..Chart::new(name, title, self.time_axis(trend, 0.0), y) }
    }
}

/// Light shades only, so that the number on them can be read.
fn owner_ink(number: usize) -> Ink {
    [Ink::Shade(2), Ink::Shade(1)][number % 2]
}

/// Each column reaches halfway to its neighbours.
fn columns(trend: &Trend, most: usize) -> Vec<Column> {
    let (count, width) = (trend.frames.len(), trend.frames.len().div_ceil(most));
    let seconds = |frame: usize| trend.frames[frame.min(count - 1)].seconds;
    let edge = |frame: usize| (seconds(frame.saturating_sub(1)) + seconds(frame)) / 2.0;
    let column = |first: usize| Column { frames: first..first + width, from: edge(first), to: edge(first + width) };
    (0..count).step_by(width).map(column).collect()
}
