//! What holds for a whole file: its encoding, its cluster, the time in its name, and whether it is about lag at all.

use super::logs;
use super::shared::clock::{self, Role};
use super::shared::reader::Reader;
use super::shared::reading::Reading;
use crate::error::Error;
use crate::ingest::{File, Lines, decode, is_binary};
use crate::locale::find_time;
use crate::model::Line;
use crate::notice::{Effect, Issue, Notice};
use crate::settings::Settings;

pub struct Source<'a> {
    pub file: &'a File,
    pub lines_before: u32,
    /// It is the whole input, not one file of a bundle.
    pub is_alone: bool,
}

impl Source<'_> {
    /// Returns the number of the last line.
    pub fn read(
        &self,
        out: &mut Reading,
        settings: &Settings,
        read_lines: impl FnOnce(&mut Reader<'_>) -> Result<(), Error>,
    ) -> Result<u32, Error> {
        let name = &self.file.name;
        out.records.sources.names.push(name.clone());
        out.records.sources.lines_before.push(self.lines_before);
        out.notices.extend(self.file.issue.map(|issue| Notice::about_file(name, issue)));
        if is_binary(&self.file.bytes, settings.encoding) {
            out.notices.push(Notice::about_file(name, Issue::Binary));
            return Ok(self.lines_before);
        }
        let (text, has_bad_bytes) = decode(&self.file.bytes, settings.encoding);
        let (found_before, notices_before) = (found(out), out.notices.len());
        let mut reader = Reader::new(out, settings, Lines::new(&text, self.lines_before));
        if let Some((_, label)) = settings.clusters.iter().rfind(|(source, _)| names_file(source, name)) {
            reader.context.cluster = reader.name(label);
        }
        if has_bad_bytes {
            let garbled = reader.lines.filter(|raw| raw.text.contains(char::REPLACEMENT_CHARACTER));
            garbled.for_each(|raw| reader.notice(raw.number, Issue::Undecodable));
        }
        read_lines(&mut reader)?;
        let is_silent_log = logs::finish(&mut reader);
        self.settle_times(&mut reader);
        let last = reader.lines.last_number();
        let is_barren = found(out) == found_before && self.file.issue.is_none();
        if is_silent_log {
            out.notices.push(Notice::about_file(name, Issue::LogUnrecognised));
        } else if is_barren && !self.is_alone && !may_hold_lag(&text, &out.notices[notices_before..]) {
            out.notices.truncate(notices_before);
            out.notices.push(Notice::about_file(name, Issue::Unrelated));
            out.ledger.skip_from(Line(self.lines_before + 1));
        }
        Ok(last.0)
    }

    fn settle_times(&self, reader: &mut Reader<'_>) {
        clock::settle(reader);
        let base_name = self.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let Some((_, time)) = find_time(base_name).or_else(|| find_time(&self.file.name)) else { return };
        let blocks = &reader.out.records.blocks[reader.first.block..];
        if blocks.iter().any(|block| block.time.is_some()) {
            return;
        }
        if reader.settings.file_times {
            reader.stamp(Line(self.lines_before + 1), time, Role::Opens);
            clock::settle(reader);
        } else if !blocks.is_empty() {
            reader.out.notices.push(Notice::about_file(&self.file.name, Issue::TimeInName));
        }
    }
}

fn found(reading: &Reading) -> [usize; 3] {
    [reading.records.positions.len(), reading.records.evidence.len(), reading.saved_settings.len()]
}

/// A source may be named by its path, by the end of its path, or by the folder or archive that holds it.
fn names_file(source: &str, path: &str) -> bool {
    let slashed = |path: &str| format!("/{}/", path.replace('\\', "/").trim_start_matches("./").trim_matches('/'));
    slashed(path).contains(&slashed(source))
}

/// A file that speaks of offsets and could not be read keeps its notices: skipping it might change a total.
fn may_hold_lag(text: &str, notices: &[Notice]) -> bool {
    let head = text[..text.floor_char_boundary(4096)].to_lowercase();
    let mut words = head.split(|c: char| !c.is_ascii_alphabetic());
    notices.iter().any(|notice| notice.issue.effect() == Effect::Doubt)
        && (words.any(|word| word == "lag")
            || ["offset", "topic", "分区", "位点"].iter().any(|word| head.contains(word)))
}
