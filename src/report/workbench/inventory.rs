//! The lists of what was read: sources and snapshots.

use super::Workbench;
use super::column::{Cell, Column, Key, Kind};
use super::table::Table;
use crate::locale::fields::{pieces, unlinked};
use crate::locale::say;
use crate::model::Line;
use crate::notice::Location;
use crate::timeline::Sample;

impl<'a> Workbench<'a> {
    pub(super) fn sources(self) -> Table<'a> {
        let (locale, sources) = (self.locale, &self.report.timeline.sources);
        let name = Column::names("source", locale.word("Source", "来源"), |row| Some(&sources.names[row as usize]));
        let mut remarks: Vec<(&str, String)> = Vec::new();
        for notice in self.report.notices {
            if let Location::Named { source, line: None } = &notice.place {
                remarks.push((source, locale.on_page().say(&notice.message())));
            }
        }
        remarks.sort();
        let has_remarks = !remarks.is_empty();
        let remark = move |row: u32| {
            let name = sources.names[row as usize].as_str();
            let own = remarks[remarks.partition_point(|(source, _)| *source < name)..].iter();
            locale.paragraph(own.take_while(|(source, _)| *source == name).map(|(_, remark)| remark.clone()))
        };
        let columns = vec![
            self.numbers(|row| row + 1),
            name,
            self.row_counts(sources.names.len(), |sample| sources.of(sample.line)),
            Column::new(
                ("remark", Kind::Sentence, locale.word("Remarks", "说明")),
                move |_| has_remarks.then_some(Key::Number(0)),
                move |row| {
                    let remark = remark(row);
                    Cell::new(unlinked(&remark)).linked(pieces(&remark).into_iter().find_map(|piece| piece.href))
                },
            ),
        ];
        Table::plain(sources.names.len(), columns)
    }

    pub(super) fn snapshots(self) -> Table<'a> {
        let (locale, snapshots) = (self.locale, &self.report.timeline.snapshots);
        let time = move |row: u32| snapshots[row as usize].time;
        let gap = move |row: u32| Some(time(row)?.seconds_since(time(row.checked_sub(1)?)?));
        let line = move |row: u32| snapshots[row as usize].line;
        let columns = vec![
            self.numbers(|row| snapshots[row as usize].number),
            Column::new(
                ("time", Kind::Word, locale.word("Time", "时间")),
                move |row| Some(Key::Number(time(row).map_or(i64::MAX, |time| time.0))),
                move |row| Cell::new(self.snapshot_time(row)),
            ),
            Column::new(
                ("gap", Kind::Amount, locale.word("Since the one before", "距上一次")),
                move |row| gap(row).map(Key::real),
                move |row| Cell::maybe(gap(row).map(|seconds| locale.duration(seconds))),
            ),
            self.row_counts(snapshots.len(), |sample| sample.snapshot as usize),
            Column::new(
                ("line", Kind::Word, locale.word("Starts at", "起始位置")),
                move |row| Some(Key::Number(line(row).0.into())),
                move |row| self.place(line(row)),
            ),
        ];
        Table::plain(snapshots.len(), columns)
    }

    pub fn snapshot_name(self, index: u32) -> String {
        let number = self.report.timeline.snapshots.get(index as usize).map_or(0, |snapshot| snapshot.number);
        let time = self.snapshot_time(index);
        self.locale.say(&say!(
            "snapshot {number}, {time}",
            "快照{number}，{time}",
            number = number.to_string(),
            time = time
        ))
    }

    fn snapshot_time(self, index: u32) -> String {
        let snapshot = self.report.timeline.snapshots.get(index as usize);
        self.locale.say(&match snapshot.and_then(|snapshot| Some((snapshot.time?, snapshot.is_spaced))) {
            None => say!("no time", "无时间"),
            Some((time, true)) => say!("{time}, from the stated gap", "{time}（按所填间隔推算）", time = time),
            Some((time, false)) => say!("{time} {zone}", "{time} {zone}", time = time, zone = self.locale.zone_name()),
        })
    }

    fn numbers(self, number: impl Fn(u32) -> u32 + 'a) -> Column<'a> {
        let heading = ("number", Kind::Ordinal, self.locale.word("No.", "序号"));
        Column::new(heading, |row| Some(Key::Number(row.into())), move |row| Cell::new(number(row).to_string()))
    }

    fn row_counts(self, places: usize, place_of: impl Fn(&Sample) -> usize) -> Column<'a> {
        let mut counts = vec![0; places];
        let timeline = self.report.timeline;
        timeline.samples(timeline.all_series()).for_each(|sample| counts[place_of(&sample)] += 1);
        let counts = std::rc::Rc::<[i64]>::from(counts);
        Column::amounts("rows", self.locale.word("Rows used", "采用的行数"), move |row| Some(counts[row as usize]))
    }

    fn place(self, line: Line) -> Cell {
        let (source, number) = self.report.timeline.sources.locate(line);
        Cell::new(format!("{source}:{number}")).linked(format!("#line/{}", line.0))
    }
}
