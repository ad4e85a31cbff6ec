//! The input options that the commands share, and the reading of files, folders and standard input.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use laglens::{Analysis, Case, Lang, Settings};
use memmap2::MmapOptions;
use walkdir::WalkDir;

use super::error::CommandError;
use super::options::options;
use super::output::tell;

/// Less input than this is analysed before a progress bar could be read.
const LONG_INPUT_BYTES: u64 = 32 << 20;
const CHUNK_BYTES: u64 = 16 << 20;
const STDIN: &str = "stdin";

#[derive(Args)]
pub struct Input {
    /// Files, folders, archives, sheets, mails or saved reports; - or none reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    flags: SettingFlags,
    /// Replace groups, topics, members, hosts, brokers and file names with pseudonyms
    #[arg(long, help_heading = "Sharing")]
    anonymize: bool,
    /// Save each pseudonym with the name that it stands for, as CSV
    #[arg(long, value_name = "FILE", requires = "anonymize", help_heading = "Sharing")]
    mapping: Option<PathBuf>,
    /// Take each snapshot's time from the name of its file
    #[arg(long, help_heading = "Times")]
    file_times: bool,
}

options! {
    SettingFlags allow_negative_numbers
    "Filters" {
        group: Vec "NAME" "Keep only this group; repeatable"
        exclude: Vec "PATTERN" "Set aside the groups that match, with * and ? as wildcards; repeatable"
        topic: Vec "NAME" "Keep only this topic; repeatable"
        from: Option "TIME" "Leave out earlier snapshots"
        until: Option "TIME" "Leave out later snapshots"
    }
    "Diagnosis" {
        sla: Option "DURATION" "Longest acceptable delay, such as 5m"
        expect_members: Option "N" "Number of members that a group should have"
        commit_interval: Option "DURATION" "How often the consumers commit"
        produce_rate: Option "RATE" "Offsets written per second, when the input cannot show it"
        consume_rate: Option "RATE" "Offsets consumed per second, when the input cannot show it"
        stall_after: Option "DURATION" "How long commits must stand still to be a stall [default: 5m]"
        skew_ratio: Option "RATIO" "How many times the others' median counts as skew [default: 5]"
        skew_floor: Option "OFFSETS" "Lag below which skew is ignored [default: 1000]"
    }
    "Times" {
        interval: Option "DURATION" "Gap between snapshots that carry no time, such as 60s"
        snapshot_time: Vec "N=TIME" "Set the time of snapshot N, counted from 1; repeatable"
        zone: Option "ZONE" "Zone of the report, and of times that state none, such as +08:00 or Asia/Shanghai [default: UTC]"
        date_order: Option "ORDER" "How to read 01/02/2026: month-first or day-first"
    }
    "Reading" {
        encoding: Option "LABEL" "Text encoding, such as gbk or utf-16le [default: utf-8]"
        columns: Option "LIST" "Columns of an unrecognised table, such as group,topic,partition,committed,end"
        bare_offsets: Option "SIDE" "What unlabelled topic:partition:offset lines are: start or end"
        cluster: Vec "FILE=LABEL" "Keep a file apart as its own cluster; repeatable"
    }
    "Sharing" {
        title: Option "TEXT" "Title of the report"
        notes: Option "TEXT" "Your notes, shown under the verdict"
    }
}

impl Input {
    pub fn settings(&self) -> Result<Settings, CommandError> {
        let mut settings = Settings::default();
        for (name, value) in self.flags.given() {
            settings.set(&name, &value)?;
        }
        for (name, _) in [("anonymize", self.anonymize), ("file-times", self.file_times)].iter().filter(|flag| flag.1) {
            settings.set(name, "true")?;
        }
        Ok(settings)
    }

    /// Reads and analyses the input, tells its notices on standard error and saves the mapping.
    pub fn analyze(&self, lang: Lang) -> Result<Analysis, CommandError> {
        let mut case = Case::new(self.settings()?);
        let mut size = 0;
        for path in self.paths(&case)? {
            match add(&mut case, &path, lang) {
                // One file does not keep the rest of its folder from being analysed.
                Err(CommandError::Read(name, _)) if !self.files.contains(&path) && path != *"-" => {
                    case.add_unreadable(&name)
                }
                added => size += added?,
            }
        }
        let bar = progress_bar(size);
        let analysis = case.analyze_with_progress(|share| bar.set_position((share * 100.0) as u64))?;
        drop(bar);
        analysis.notices(lang).iter().for_each(|notice| tell(notice));
        if let Some(path) = &self.mapping {
            std::fs::write(path, analysis.mapping()).map_err(|cause| CommandError::Write(name(path), cause))?;
        }
        Ok(analysis)
    }

    /// With folders opened, in natural name order. The sizes are checked before any file is read.
    fn paths(&self, case: &Case) -> Result<Vec<PathBuf>, CommandError> {
        let (mut paths, mut size) = (Vec::new(), 0u64);
        for given in &self.files {
            if given == "-" {
                paths.push(given.clone());
                continue;
            }
            let first = paths.len();
            for entry in WalkDir::new(given) {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(error) if error.depth() == 0 => return Err(unwalkable(given, error)),
                    Err(error) => {
                        paths.extend(error.path().map(Path::to_owned));
                        continue;
                    }
                };
                // A pipe is read when it is named, but not when it lies in a folder.
                let is_read = |found: &Metadata| found.is_file() || (entry.depth() == 0 && !found.is_dir());
                let metadata = entry.path().metadata().ok();
                if metadata.as_ref().is_none_or(is_read) {
                    size = size.saturating_add(metadata.map_or(0, |metadata| metadata.len()));
                    case.check_size(&name(given), size)?;
                    paths.push(entry.into_path());
                }
            }
            paths[first..].sort_by(|a, b| Case::name_order(&name(a), &name(b)));
        }
        Ok(if self.files.is_empty() { vec!["-".into()] } else { paths })
    }
}

fn unwalkable(given: &Path, error: walkdir::Error) -> CommandError {
    let path = name(error.path().unwrap_or(given));
    CommandError::Read(path, error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
}

fn name(path: &Path) -> String {
    if path == "-" { STDIN.to_owned() } else { path.display().to_string() }
}

/// Returns the number of bytes added.
fn add(case: &mut Case, path: &Path, lang: Lang) -> Result<u64, CommandError> {
    let unreadable = |cause| CommandError::Read(name(path), cause);
    if path == "-" {
        if io::stdin().is_terminal() {
            tell(match lang {
                Lang::En => "Paste the output, then press Ctrl-D (Ctrl-Z and Enter on Windows).",
                Lang::Zh => "请粘贴输出，然后按 Ctrl-D（Windows 上按 Ctrl-Z 再回车）。",
            });
        }
        return add_stream(case, path, io::stdin().lock());
    }
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size < LONG_INPUT_BYTES {
        return add_stream(case, path, file);
    }
    // Copying a large file would take longer than parsing it.
    // SAFETY: the map is only read. A file that is rewritten meanwhile can end the run, as with other tools that map.
    #[allow(unsafe_code)]
    let map = unsafe { MmapOptions::new().populate().map(&file) };
    case.add_owned(&name(path), map.map_err(unreadable)?)?;
    Ok(size)
}

/// Reads in chunks, because a stream has no size to check beforehand.
fn add_stream(case: &mut Case, path: &Path, mut stream: impl Read) -> Result<u64, CommandError> {
    let (name, mut bytes) = (name(path), Vec::new());
    let unreadable = |cause| CommandError::Read(name.clone(), cause);
    while stream.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes).map_err(unreadable)? as u64 == CHUNK_BYTES {
        case.check_size(&name, bytes.len() as u64)?;
    }
    let size = bytes.len() as u64;
    case.add(&name, bytes)?;
    Ok(size)
}

/// indicatif draws only on a terminal.
fn progress_bar(size: u64) -> ProgressBar {
    let bar = if size < LONG_INPUT_BYTES { ProgressBar::hidden() } else { ProgressBar::new(100) };
    let style = ProgressStyle::with_template("{bar:40} {percent}%").unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
