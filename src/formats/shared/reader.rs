//! The state that formats share while one source is read, and the ways in which they hand over what they find.

use super::ledger::Fate;
use super::log_state::LogState;
use super::reading::Reading;
use super::stamp::{Role, Stamp};
use super::table_state::Table;
use crate::error::Error;
use crate::ingest::{Lines, RawLine};
use crate::locale::{DateOrder, SpelledTime, TimeZone, Zone};
use crate::model::{Block, ClockZone, Evidence, Line, Moment, Name, Position, Seen, Side};
use crate::notice::{Effect, Issue, Notice};
use crate::settings::{Limit, Settings};

/// Past this many notices of one issue in one source, the last one counts the rest.
const MOST_NOTICES: u32 = 50;

/// Is offered a line, raw and cleaned, and says whether it took it. It may read on through `Reader::lines`.
pub type LineFormat = for<'a> fn(&mut Reader<'a>, RawLine<'a>, &str) -> Result<bool, Error>;

/// What the latest command or notice named.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub group: Name,
    pub topic: Name,
    pub partition: Option<u32>,
    pub server: Name,
    pub cluster: Name,
    pub asked: Asked,
    /// The commands are typed in a broker's own shell.
    pub on_broker: bool,
    /// The last line of a system tool's command or output.
    pub system_line: Option<Line>,
    /// The index of the first row below the last summary's group.
    pub first_of_group: Option<usize>,
    /// The group of the last summary that had no table under it.
    pub summarised: Name,
}

/// What the latest command asked for, where the answer does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asked {
    #[default]
    Unknown,
    LogOffsets(Side),
    /// The first offsets at or after a time, in epoch milliseconds.
    OffsetsAt(i64),
    /// Offsets that are neither end of the log, such as those of the newest timestamp.
    OtherOffsets,
    GroupList,
    /// A reset to the current offsets, which is how commits are exported.
    Commits,
    Reset,
}

/// Where one source's records begin.
#[derive(Clone, Copy, Debug)]
pub struct First {
    pub block: usize,
    pub position: usize,
    pub evidence: usize,
}

/// The notices of one issue in this source.
#[derive(Clone, Copy, Default)]
struct NoticeCount {
    notices: u32,
    latest_index: usize,
    latest_line: Line,
}

pub struct Reader<'a> {
    pub out: &'a mut Reading,
    pub settings: &'a Settings,
    pub lines: Lines<'a>,
    pub context: Context,
    pub first: First,
    /// The table whose header was seen last. Stray lines do not end it.
    pub table: Option<Box<Table<'a>>>,
    pub stamps: Vec<Stamp>,
    /// A line that was read only in part, and how many bytes of its cleaned text are left.
    pub unread: Option<(RawLine<'a>, usize)>,
    /// The last line that a diff marked as removed.
    pub removed_line: Option<Line>,
    pub log: LogState<'a>,
    /// How many lines every format has declined.
    pub unwanted_lines: u32,
    notice_counts: [NoticeCount; Issue::ALL.len()],
}

impl<'a> Reader<'a> {
    pub fn new(out: &'a mut Reading, settings: &'a Settings, lines: Lines<'a>) -> Reader<'a> {
        let records = &out.records;
        let first =
            First { block: records.blocks.len(), position: records.positions.len(), evidence: records.evidence.len() };
        let (context, notice_counts) = (Context::default(), [NoticeCount::default(); Issue::ALL.len()]);
        let log = LogState::default();
        Reader {
            out,
            settings,
            lines,
            context,
            first,
            table: None,
            stamps: Vec::new(),
            unread: None,
            removed_line: None,
            log,
            unwanted_lines: 0,
            notice_counts,
        }
    }

    /// Grows the rows once, to the size that the rest of the source promises: doubling would waste half the memory.
    #[inline(always)]
    pub fn push_position(&mut self, row: Position) {
        let rows = &mut self.out.records.positions;
        if rows.len() == rows.capacity() && rows.len() - self.first.position >= 1024 {
            let (done, left) = (self.lines.offset(), self.lines.source().len() - self.lines.offset());
            let expected = left / (done / (rows.len() - self.first.position)).max(8);
            let expected = expected.min(Limit::Rows.most().saturating_sub(rows.len()));
            rows.reserve_exact((expected + expected / 32).max(rows.len() / 4));
        }
        rows.push(row);
    }

    pub fn name(&mut self, text: &str) -> Name {
        self.out.records.names.intern(text)
    }

    pub fn knows_name(&self, text: &str) -> bool {
        !text.is_empty() && self.out.records.names.find(text).is_some()
    }

    /// Starts a block and returns its index. Without `time`, it takes the time of the lines around it.
    pub fn open_block(&mut self, kind: &'static str, line: Line, time: Option<Moment>) -> u32 {
        let Context { cluster, server, .. } = self.context;
        self.out.records.blocks.push(Block { kind, line, time, cluster, server, opens_snapshot: false });
        self.out.records.blocks.len() as u32 - 1
    }

    /// Records evidence, and returns it so that the caller can name its subject.
    pub fn evidence(&mut self, seen: Seen, line: Line) -> &mut Evidence {
        let records = &mut self.out.records;
        let (next_block, cluster) = (records.blocks.len() as u32, self.context.cluster);
        records.evidence.push_mut(Evidence { next_block, cluster, ..Evidence::new(seen, line) })
    }

    /// Records evidence about one partition.
    pub fn partition_evidence(&mut self, seen: Seen, line: Line, topic: Name, partition: u32) -> &mut Evidence {
        let evidence = self.evidence(seen, line);
        (evidence.topic, evidence.partition) = (topic, Some(partition));
        evidence
    }

    /// Notes a time. Which tables it belongs to is settled at the end of the source.
    pub fn stamp(&mut self, line: Line, time: SpelledTime, role: Role) {
        self.stamps.push(Stamp { line, time, role });
    }

    /// The moment of a time that is part of the data, under the user's zone and date order.
    pub fn moment(&mut self, time: &SpelledTime, line: Line) -> Option<Moment> {
        self.state_time_doubts(time, line, self.settings.date_order.is_some());
        self.settings.moment(time)
    }

    /// Says, once for the source, how a zone or a date that could be read two ways was read.
    pub fn state_time_doubts(&mut self, time: &SpelledTime, line: Line, is_order_sure: bool) {
        if !is_order_sure && time.date.is_some_and(|date| date.is_ambiguous) {
            self.notice_once(line, Issue::DateAmbiguous);
        }
        if time.has_implausible_year() {
            return self.notice_once(line, Issue::ImplausibleYear);
        }
        let named = self.settings.zone.filter(|zone| matches!(zone, TimeZone::Named(_)));
        if named.and_then(|_| time.moments(named, DateOrder::MonthFirst)).is_some_and(|[first, last]| first != last) {
            self.notice_once(line, Issue::HourRepeats);
        }
        self.out.records.zone.learn(match time.zone {
            Zone::Stated(east) | Zone::Ambiguous(east) => ClockZone::SecondsEast(east),
            Zone::Unstated => ClockZone::Unstated,
        });
        match time.zone {
            _ if self.settings.zone.is_some() => {}
            Zone::Ambiguous(_) => self.notice_once(line, Issue::ZoneAmbiguous),
            Zone::Unstated if time.date.is_some() => self.notice_once(line, Issue::ZoneAssumed),
            _ => {}
        }
    }

    /// Marks the lines from `first` to the cursor as read.
    pub fn accept(&mut self, first: Line) {
        self.out.ledger.mark(first..=self.lines.last_number(), Fate::Read);
    }

    /// Has `rest`, the end of the cleaned text of `line`, read next.
    pub fn leave(&mut self, line: RawLine<'a>, rest: &str) {
        self.unread = (!rest.is_empty()).then_some((line, rest.len()));
    }

    /// A doubt is merged with its like on the line before; any other issue gets one notice for the whole source.
    pub fn notice(&mut self, line: Line, issue: Issue) {
        self.notice_with_figures(line, issue, [0; 2]);
    }

    /// For what holds of the whole source.
    fn notice_once(&mut self, line: Line, issue: Issue) {
        if self.notice_counts[issue as usize].notices == 0 {
            self.notice(line, issue);
        }
    }

    pub fn notice_with_figures(&mut self, line: Line, issue: Issue, figures: [i64; 2]) {
        // A log's line that only resembles data leaves no total in doubt.
        let is_misfit = matches!(
            issue,
            Issue::LineSkipped | Issue::LineTooLong | Issue::UnknownColumns | Issue::UnknownJson | Issue::BrokenJson
        );
        let issue = if is_misfit && self.log.passed_on == Some(line) { Issue::OtherText } else { issue };
        self.out.ledger.mark_one(line, Fate::Flagged(issue));
        let (count, notices) = (&mut self.notice_counts[issue as usize], &mut self.out.notices);
        let gap = line.0.abs_diff(std::mem::replace(&mut count.latest_line, line).0);
        let latest = notices.get_mut(count.latest_index).filter(|latest| count.notices > 0 && latest.issue == issue);
        let stands_alone = |latest: &Notice| issue.effect() == Effect::Doubt && (gap > 1 || latest.figures != figures);
        match latest {
            Some(latest) if count.notices >= MOST_NOTICES || !stands_alone(latest) => latest.lines += gap.min(1),
            _ => {
                (count.notices, count.latest_index) = (count.notices + 1, notices.len());
                notices.push(Notice { figures, ..Notice::at(line, issue) });
            }
        }
    }
}
