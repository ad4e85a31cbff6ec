//! The state that formats share while one source is read, and the ways in which they hand over what they find.

use super::ledger::Fate;
use crate::error::Error;
use crate::formats::Reading;
use crate::ingest::{Lines, RawLine};
use crate::model::{Block, Evidence, Line, Moment, Name, Seen};
use crate::notice::{Issue, Notice};
use crate::settings::Settings;

/// Is offered a line, raw and cleaned, and says whether it took it. It may read on through `Reader::lines`.
pub type Format = for<'a> fn(&mut Reader<'a>, RawLine<'a>, &str) -> Result<bool, Error>;

/// What the latest command or notice named.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub group: Name,
    pub topic: Name,
    pub partition: Option<u32>,
    pub server: Name,
    pub cluster: Name,
}

pub struct Reader<'a> {
    pub out: &'a mut Reading,
    pub settings: &'a Settings,
    pub lines: Lines<'a>,
    pub context: Context,
}

impl<'a> Reader<'a> {
    pub fn new(out: &'a mut Reading, settings: &'a Settings, lines: Lines<'a>) -> Reader<'a> {
        Reader { out, settings, lines, context: Context::default() }
    }

    pub fn name(&mut self, text: &str) -> Name {
        self.out.records.names.intern(text)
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

    /// Marks the lines from `first` to the cursor as read.
    pub fn accept(&mut self, first: Line) {
        self.out.ledger.mark(first..=self.lines.last_number(), Fate::Read);
    }

    pub fn notice(&mut self, line: Line, issue: Issue) {
        self.out.ledger.mark(line..=line, Fate::Flagged(issue));
        self.out.notices.push(Notice::at(line, issue));
    }
}
