//! What becomes of JSON that held no offsets, and of the text that follows a document on its line.

use crate::formats::shared::clock::Role;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::formats::structured::account::Problems;
use crate::ingest::{Lines, RawLine, clean};
use crate::locale::find_time;
use crate::model::Line;
use crate::notice::Issue;

/// More than this after a document is not a prompt or a remark.
const LONGEST_REST: usize = 2048;
/// Settings in braces are left to the reader of settings, if they are no longer than this many lines.
const LONGEST_SETTINGS: u32 = 200;
const SETTINGS: [&str; 4] = ["group.id", "max.poll.", "bootstrap.servers", "retention.ms"];

/// What the documents that start on one line amount to.
#[derive(Default)]
pub struct Outcome {
    pub has_data: bool,
    pub is_log_record: bool,
    pub is_unrelated: bool,
    pub problems: Problems,
}

impl Outcome {
    /// Says why the lines from `raw` to the cursor gave nothing, or returns false if another format should see them.
    pub fn explain(&mut self, raw: RawLine, cursor: Lines, prefix: &str) -> bool {
        let (first, last, text) = (raw.number, cursor.last_number(), &cursor.source()[raw.offset..cursor.offset()]);
        let is_aside = !clean(prefix).trim().is_empty();
        let is_settings = last.0 - first.0 < LONGEST_SETTINGS && SETTINGS.iter().any(|key| text.contains(key));
        if is_settings || (last == first && (is_aside || self.is_log_record)) {
            return false;
        }
        if is_aside || self.is_unrelated {
            self.problems = Problems::default();
            self.problems.ignore(first, last);
            return true;
        }
        // What had to be mended no longer matters.
        self.problems.keep(&[Issue::BrokenJson, Issue::JsonCollapsed, Issue::RoundedOffset, Issue::LineSkipped]);
        if self.problems.is_empty() {
            self.problems.add(first, Issue::UnknownJson);
        }
        true
    }
}

/// Servers end their answer without a line break, so the next prompt or date stands on the document's last line.
/// Says whether there was one.
pub fn hand_back(reader: &mut Reader, end: usize) -> bool {
    let text = reader.lines.source()[end..reader.lines.offset()].trim_end();
    if text.is_empty() {
        return false;
    }
    if text.len() > LONGEST_REST {
        reader.notice(reader.lines.last_number(), Issue::BrokenJson);
        return false;
    }
    let (number, time) = (reader.lines.last_number(), find_time(head(text, 120)));
    let first_block = reader.out.records.blocks.get(reader.first.block);
    let times_lead = reader.stamps.first().zip(first_block).is_some_and(|(stamp, block)| stamp.line < block.line);
    match time {
        Some((_, time)) if times_lead && !text.contains(['$', '#']) => {
            reader.stamp(Line(number.0 + 1), time, Role::Bare)
        }
        None if !text.contains(['$', '#']) => return false,
        _ => reader.unread = Some((RawLine { text, number, offset: end }, clean(text).len())),
    }
    true
}
