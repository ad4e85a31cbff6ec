//! The live table of partitions, as each group's last snapshot has them.

use super::Workbench;
use super::column::{Cell, Column, Key, Kind, Tone};
use super::search::{Search, bits};
use super::table::Table;
use crate::model::{Offset, Offsets, OwnerId, WHOLE_TOPIC};
use crate::report::Target;
use crate::rules::Severity;

impl<'a> Workbench<'a> {
    pub(super) fn partitions(self, view: Target, search: Search<'a>) -> Table<'a> {
        let mut rows = self.series_in(view);
        rows.retain(|series| {
            let row = self.latest(*series);
            let group = self.report.group(row.group);
            // A monitor's sum over a topic is dropped when the topic's partitions are there too.
            let is_counted = || {
                let load = group.topics.partition_point(|load| load.series.end <= *series as usize);
                group.topics.get(load).is_some_and(|load| load.series.start <= *series as usize)
            };
            Some(row.snapshot) == group.last_snapshot && (row.partition != WHOLE_TOPIC || is_counted())
        });
        let mut columns = self.identity_columns(&rows);
        columns.extend(self.offset_columns(&rows));
        if self.report.timeline.snapshots.len() > 1 {
            columns.extend(self.trend_columns());
        }
        columns.extend(self.owner_columns());
        let flagged = self.flagged_series();
        let is_live: Vec<bool> = (0..self.report.metrics.groups.len() as u32)
            .map(|group| !self.report.assess(group).standing.is_folded())
            .collect();
        // Dead groups hold most of a cluster's lag, and would fill the first pages.
        let has_live = rows.iter().any(|series| is_live[self.latest(*series).group as usize]);
        let opens_with = if has_live && search.is_empty() { "live" } else { "all" };
        let word = |en, zh| self.locale.word(en, zh);
        let facets = vec![
            ("all", word("All", "全部")),
            ("live", word("Active groups", "活跃的消费组")),
            ("flagged", word("In a finding", "涉及诊断结论")),
            ("lagging", word("With lag", "有积压")),
            ("unknown", word("Lag unknown", "积压量未知")),
            ("negative", word("Negative lag", "积压量为负")),
            ("unowned", word("No owner", "无消费者实例")),
        ];
        let facets_of = Box::new(move |series: u32| {
            let row = self.latest(series);
            let (lag, is_unowned) = (row.offsets.lag(), row.owner == OwnerId::NOBODY);
            let is_negative = lag.is_some_and(i64::is_negative);
            let facets = bits([
                true,
                is_live[row.group as usize],
                flagged[series as usize],
                lag > Some(0),
                lag.is_none(),
                is_negative,
                is_unowned,
            ]);
            if search.finds_row(row) { facets } else { 0 }
        });
        Table {
            summary: String::new(),
            is_searchable: true,
            rows,
            columns,
            order: "lag",
            opens_with,
            facets,
            facets_of,
        }
    }

    fn flagged_series(self) -> Vec<bool> {
        let mut flagged = vec![false; self.report.timeline.series_count()];
        let findings = self.report.findings.ranked.iter().filter(|finding| finding.severity > Severity::Info);
        findings.flat_map(|finding| &finding.series).for_each(|series| flagged[*series] = true);
        flagged
    }

    fn offset_columns(self, rows: &[u32]) -> [Column<'a>; 4] {
        let word = |en, zh| self.locale.word(en, zh);
        // Offsets are not grouped, so that they can be copied into a search of a log.
        let offsets = |id, title, pick: fn(&Offsets) -> Offset| {
            let offset = move |series| pick(&self.latest(series).offsets).get();
            let cell = move |series| Cell::maybe(offset(series).map(|offset| offset.to_string()));
            Column::new((id, Kind::Amount, title), move |series| offset(series).map(Key::Number), cell)
        };
        let lag = move |series| self.latest(series).offsets.lag();
        let largest = rows.iter().filter_map(|series| lag(*series)).max().unwrap_or(0);
        let dress = move |series, cell: Cell| {
            let lag = lag(series).unwrap_or(0);
            cell.with_bar(lag.into(), largest.into()).toned((lag < 0).then_some(Tone::Warning))
        };
        [
            Column::amounts("lag", word("Lag", "积压量"), lag).dressed(dress),
            offsets("start", word("Log start", "最小位点"), |offsets| offsets.start),
            offsets("committed", word("Committed", "消费位点"), |offsets| offsets.committed),
            offsets("end", word("Log end", "最大位点"), |offsets| offsets.end),
        ]
    }

    fn trend_columns(self) -> [Column<'a>; 3] {
        let locale = self.locale;
        let track = move |series: u32| self.report.track(series as usize);
        let change = move |series| Some(track(series)?.lag_change.round() as i64);
        [
            Column::changes("change", locale.word("Lag change", "积压变化"), change),
            Column::rates("produce", locale.word("Produce", "生产速率"), locale, move |row| {
                track(row)?.rates.produce
            }),
            Column::rates("consume", locale.word("Consume", "消费速率"), locale, move |row| {
                track(row)?.rates.consume
            }),
        ]
    }

    fn owner_columns(self) -> [Column<'a>; 3] {
        let (locale, timeline) = (self.locale, self.report.timeline);
        let member = move |series| self.member_name(self.latest(series).owner);
        let host = move |series| self.name(timeline.owners.get(self.latest(series).owner).host);
        let line = move |series| self.latest(series).line;
        [
            Column::names("member", locale.word("Member", "消费者实例"), member)
                .dressed(move |series, cell| cell.linked(self.member_link(self.latest(series)))),
            Column::names("host", locale.word("Host", "主机"), host),
            Column::new(
                ("line", Kind::Ordinal, locale.word("Line", "行号")),
                move |series| Some(Key::Number(line(series).0.into())),
                move |series| {
                    Cell::new(timeline.sources.locate(line(series)).1.to_string())
                        .linked(format!("#line/{}", line(series).0))
                },
            ),
        ]
    }
}
