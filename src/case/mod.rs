//! The public API. It drives the chain from bytes to findings.

mod actions;
mod analysis;
mod explain;
mod pseudonyms;
mod results;
pub mod workbench;

pub use actions::{Action, ActionFile};
pub use analysis::{Analysis, Format, Section};
pub use explain::explain;

use std::cmp::Ordering;

use crate::error::{Error, ErrorKind};
use crate::formats::{self, Reading};
use crate::ingest::{Budget, Bytes, File, name_order, set_aside_repeats, too_large, unpack};
use crate::locale::{Locale, say};
use crate::metrics::Metrics;
use crate::notice::Issue;
use crate::report::notice_kinds;
use crate::rules::{self, MeasuredCase};
use crate::settings::{ANONYMIZED, MAX_INPUT_BYTES, Settings};
use crate::timeline::Timeline;

/// Reading takes about this share of an analysis.
const READING_SHARE: f64 = 0.7;

/// The sources of one ticket and the settings to read them with.
///
/// ```
/// use laglens::{Case, Format, Lang, Settings};
///
/// let paste = "\
/// GROUP   TOPIC  PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG
/// billing orders 0         1000           50000          49000
/// billing orders 1         2000           48000          46000";
///
/// let mut case = Case::new(Settings::default());
/// case.add("ticket.txt", paste)?;
/// let report = case.analyze()?.render(Format::Text, Lang::En);
/// assert!(report.contains("billing has a lag of 95,000"));
/// # Ok::<(), laglens::Error>(())
/// ```
#[derive(Default)]
pub struct Case {
    files: Vec<File>,
    /// For each file, the name that it was added under: an archive gives many files.
    added_as: Vec<String>,
    settings: Settings,
}

impl Case {
    /// An empty case.
    pub fn new(settings: Settings) -> Case {
        Case { settings, ..Case::default() }
    }

    /// Adds a paste, a file, an archive, a workbook, a document, a mail or a saved report. The content decides the
    /// format; the name only labels it.
    ///
    /// Fails past the limit on size or on entries, and then leaves the case as it was.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        self.add_owned(name, bytes.into())
    }

    /// As [`Case::add`], but keeps the owner of the bytes, such as a mapped file, instead of a copy.
    pub fn add_owned(&mut self, name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), Error> {
        self.files.extend(unpack(name, Bytes::new(bytes), Budget::after(self.files.iter()))?);
        self.added_as.resize(self.files.len(), name.to_owned());
        set_aside_repeats(&mut self.files);
        Ok(())
    }

    /// Notes a file of a folder that could not be opened, so that the report says that it is left out.
    pub fn add_unreadable(&mut self, name: &str) {
        self.files.push(File::unread(name, Issue::Unopened));
        self.added_as.push(name.to_owned());
    }

    /// The order in which an archive's files are taken, and in which to add those of a folder.
    ///
    /// ```
    /// assert!(laglens::Case::name_order("lag2.txt", "lag10.txt").is_lt());
    /// ```
    pub fn name_order(a: &str, b: &str) -> Ordering {
        name_order(a, b)
    }

    /// Fails if `size` more bytes would pass the input limit, so that a caller need not read them to find out.
    ///
    /// ```
    /// assert!(laglens::Case::default().check_size("huge.txt", 1 << 30).is_err());
    /// ```
    pub fn check_size(&self, name: &str, size: u64) -> Result<(), Error> {
        let held: u64 = self.files.iter().map(|file| file.bytes.len() as u64).sum();
        if held.saturating_add(size) > MAX_INPUT_BYTES as u64 { Err(too_large(name)) } else { Ok(()) }
    }

    /// Removes what was added under `name`, or one entry of an archive by its path. Says whether there was any.
    ///
    /// ```
    /// let mut case = laglens::Case::default();
    /// case.add("ticket.txt", "Lag is high")?;
    /// assert!(case.remove("ticket.txt"));
    /// assert!(!case.remove("ticket.txt"));
    /// # Ok::<(), laglens::Error>(())
    /// ```
    pub fn remove(&mut self, name: &str) -> bool {
        let before = self.files.len();
        let sources = std::mem::take(&mut self.files).into_iter().zip(std::mem::take(&mut self.added_as));
        (self.files, self.added_as) = sources.filter(|(file, added_as)| file.name != name && added_as != name).unzip();
        set_aside_repeats(&mut self.files);
        self.files.len() < before
    }

    /// Replaces the settings and keeps the sources.
    pub fn configure(&mut self, settings: Settings) {
        self.settings = settings;
    }

    /// Reads the sources and diagnoses them. A bad line becomes a notice, and the rest is still analysed.
    ///
    /// Fails when nothing is recognised, when a limit is passed, or when a filter names what the input lacks.
    ///
    /// ```
    /// let error = laglens::Case::default().analyze().err().unwrap();
    /// assert_eq!(error.kind(), laglens::ErrorKind::Unrecognised);
    /// ```
    pub fn analyze(&self) -> Result<Analysis, Error> {
        self.analyze_with_progress(|_| {})
    }

    /// As [`Case::analyze`], telling `progress` the share of the work done so far, from 0 to 1.
    pub fn analyze_with_progress(&self, mut progress: impl FnMut(f64)) -> Result<Analysis, Error> {
        let reading = formats::read(&self.files, &self.settings, &mut |share| progress(share * READING_SHARE))?;
        if reading.records.positions.is_empty() && reading.records.evidence.is_empty() {
            return Err(self.unrecognised(&reading));
        }
        let Reading { records, mut notices, ledger, saved_settings, .. } = reading;
        let mut settings = self.settings.clone();
        for (name, value) in &saved_settings {
            settings.inherit(name, value)?;
        }
        let anonymized = saved_settings.iter().filter(|(name, _)| name == ANONYMIZED).count();
        pseudonyms::warn_of_mixture(&records, anonymized, &mut notices);
        let mut timeline = Timeline::build(records, &settings, &mut notices)?;
        let pseudonyms = pseudonyms::apply(&mut timeline, &mut notices, &mut settings);
        let metrics = Metrics::measure(&timeline, &settings);
        let findings = rules::diagnose(&MeasuredCase { timeline: &timeline, metrics: &metrics, settings: &settings });
        progress(1.0);
        Ok(Analysis { timeline, metrics, findings, notices, ledger, settings, pseudonyms })
    }

    fn unrecognised(&self, reading: &Reading) -> Error {
        let is_blank = |file: &File| file.issue.is_none() && file.bytes.trim_ascii().is_empty();
        let mut sentences = vec![match self.files.iter().all(is_blank) {
            true => say!("The input is empty.", "输入为空。"),
            false => say!("No Kafka offsets were found in the input.", "输入中没有找到 Kafka 位点。"),
        }];
        let seen = notice_kinds(&reading.notices, &reading.records.sources, "", Locale::default());
        sentences.extend(seen.into_iter().map(|(places, message)| {
            say!("{places}: {message}", "{places}：{message}", places = places.plain(), message = message)
        }));
        sentences.push(say!(
            "Paste the output of this command as text: kafka-consumer-groups.sh --bootstrap-server HOST:9092 --describe --group NAME",
            "请以文本形式粘贴此命令的输出：kafka-consumer-groups.sh --bootstrap-server HOST:9092 --describe --group NAME"
        ));
        let is_too_deep = self.files.iter().any(|file| file.issue == Some(Issue::TooDeep));
        Error::new(if is_too_deep { ErrorKind::Limit } else { ErrorKind::Unrecognised }, sentences)
    }
}
