//! Tables of partitions, and of one partition's samples.

use crate::locale::{grouped, say};
use crate::model::{Offset, WHOLE_TOPIC};
use crate::report::document::{Block, Column, Part, Table, Text};
use crate::report::labels::{count_cell, signed};
use crate::report::{Reporter, Target};
use crate::timeline::Sample;

const MOST_SAMPLES: usize = 100;

impl Reporter<'_> {
    /// The `most` of `series` that are furthest behind, out of `all` that the view covers.
    pub(in crate::report) fn partitions_part(&self, series: Vec<usize>, most: usize, all: usize) -> Part {
        let is_sample = series.len() < all;
        let shown = self.most_behind(series, most);
        let is_total = |series: &usize| self.timeline.latest(*series).partition == WHOLE_TOPIC;
        let (title, rows_name) = match (shown.iter().any(is_total), shown.iter().all(is_total)) {
            (false, _) => (self.word("Partitions", "分区"), say!("partitions", "分区")),
            (true, true) => (self.word("Totals", "合计值"), say!("totals", "合计值")),
            (true, false) => {
                (self.word("Partitions and totals", "分区与合计值"), say!("partitions and totals", "分区与合计值"))
            }
        };
        let Some(first) = shown.first().map(|series| self.timeline.latest(*series).group) else {
            return Part::new("partitions", title, Vec::new());
        };
        let names_groups = shown.iter().any(|series| self.timeline.latest(*series).group != first);
        let mut columns = vec![
            self.text_column("Group", "消费组"),
            self.text_column("Topic", "主题"),
            self.number_column("Partition", "分区"),
        ];
        columns.extend(self.offset_columns());
        columns.extend([
            self.number_column("Change in capture", "采集期间变化"),
            self.number_column("Produce", "生产速率"),
            self.number_column("Consume", "消费速率"),
            self.text_column("Member", "消费者实例"),
        ]);
        let rows = shown.iter().map(|series| self.partition_row(*series, names_groups)).collect();
        let mut blocks = vec![Block::Table(Table::new(title.clone(), columns, rows))];
        let (most, scope) = (
            shown.len(),
            if is_sample { say!(" in the groups ranked first", "排名靠前的消费组中") } else { say!("", "") },
        );
        blocks.extend((all > most).then(|| {
            Block::note(self.say(say!(
                "The {most} furthest behind{scope}, of {all} {rows}. The CSV report has them all.",
                "共{all}个{rows}，只列出{scope}积压最多的{most}个。CSV 报告包含全部{rows}。",
                most = most,
                scope = scope,
                rows = rows_name,
                all = all
            )))
        }));
        Part::new("partitions", title, blocks)
    }

    fn partition_row(&self, series: usize, names_group: bool) -> Vec<Text> {
        let (row, track) = (self.timeline.latest(series), self.track(series));
        let change = track.map(|track| signed(track.lag_change, grouped(track.lag_change.round() as i128)));
        let mut cells = vec![
            names_group.then(|| self.group_link(row.group)).into(),
            self.topic_link(row.group, row.topic),
            Text::link(self.partition_number(row.partition), Target::Partition(series)),
        ];
        cells.extend(offset_cells(row));
        cells.extend([
            change.into(),
            self.rate_cell(track.and_then(|track| track.rates.produce)),
            self.rate_cell(track.and_then(|track| track.rates.consume)),
            self.owner_link(row.group, row.owner),
        ]);
        cells
    }

    pub(in crate::report) fn samples_part(&self, series: usize) -> Part {
        let (samples, title) = (self.timeline.series(series), self.word("Samples, latest first", "采样（最新的在前）"));
        let row = |sample: Sample| {
            let mut cells = vec![self.snapshot_name(sample.group, sample.snapshot).into()];
            cells.extend(offset_cells(&sample));
            cells.extend([self.owner_link(sample.group, sample.owner), self.source_lines(&[sample.line])]);
            cells
        };
        let mut columns = vec![self.text_column("Snapshot", "快照")];
        columns.extend(self.offset_columns());
        columns.extend([self.text_column("Member", "消费者实例"), self.text_column("Source", "来源")]);
        let table = Table::new(title.clone(), columns, samples.iter().rev().take(MOST_SAMPLES).map(row).collect());
        let cut = (samples.len() > MOST_SAMPLES).then(|| {
            say!(
                "The last {most} of {all} samples.",
                "共{all}次采样，只列出最后{most}次。",
                most = MOST_SAMPLES,
                all = samples.len()
            )
        });
        let blocks = [Block::Table(table)].into_iter().chain(cut.map(|cut| Block::note(self.say(cut))));
        Part::new("samples", title, blocks.collect())
    }

    /// Its time when the input gave one, and otherwise its number.
    pub(in crate::report) fn snapshot_name(&self, group: u32, snapshot: u32) -> String {
        match self.timeline.time_of(group, snapshot).filter(|_| !self.timeline.snapshots[snapshot as usize].is_spaced) {
            Some(time) => self.locale.time(time),
            None => self.say(say!(
                "Snapshot {number}",
                "快照{number}",
                number = self.timeline.snapshots[snapshot as usize].number
            )),
        }
    }

    fn offset_columns(&self) -> [Column; 4] {
        [
            self.number_column("Lag", "积压量"),
            self.number_column("Log start", "最小位点"),
            self.number_column("Committed", "消费位点"),
            self.number_column("Log end", "最大位点"),
        ]
    }
}

/// Offsets are not grouped, so that they can be searched for in a log.
fn offset_cells(Sample { offsets, .. }: &Sample) -> [Text; 4] {
    let offset = |offset: Offset| offset.get().map(|offset| offset.to_string()).into();
    [count_cell(offsets.lag()), offset(offsets.start), offset(offsets.committed), offset(offsets.end)]
}
