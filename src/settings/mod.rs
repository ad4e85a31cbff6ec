//! The user's settings, their defaults and the input limits. The page and the command line set them by one set of names.

mod column;
mod headings;
mod limits;
mod values;

use encoding_rs::Encoding;

pub use column::Column;
pub use limits::{Limit, MAX_ARCHIVE_DEPTH, MAX_ARCHIVE_ENTRIES, MAX_INPUT_BYTES, MAX_JSON_DEPTH};
pub use values::{choice, duration, flag, number, time, whole};

use crate::error::Error;
use crate::locale::{DateOrder, Fact, Phrase, SpelledTime, TimeZone, find_time, say};
use crate::model::{Moment, Side};
use crate::secrets::mask_secrets;

/// Stands among the settings of a saved case whose names are pseudonyms.
pub const ANONYMIZED: &str = "anonymized";

/// Settings that a saved case keeps. The others were applied before it was saved.
const SAVED: [&str; 12] = [
    "interval",
    "sla",
    "expect-members",
    "commit-interval",
    "stall-after",
    "skew-ratio",
    "skew-floor",
    "produce-rate",
    "consume-rate",
    "zone",
    "title",
    "notes",
];

/// How to read and judge a case. Each setting has the name of its command-line option.
///
/// ```
/// let mut settings = laglens::Settings::default();
/// settings.set("sla", "5m")?;
/// assert!(settings.set("sla", "soon").is_err());
/// # Ok::<(), laglens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    given: Vec<(String, String)>,
    pub(crate) interval: Option<f64>,
    pub(crate) sla: Option<f64>,
    pub(crate) expect_members: Option<usize>,
    pub(crate) commit_interval: Option<f64>,
    pub(crate) stall_after: f64,
    pub(crate) skew_ratio: f64,
    pub(crate) skew_floor: f64,
    pub(crate) produce_rate: Option<f64>,
    pub(crate) consume_rate: Option<f64>,
    pub(crate) groups: Vec<String>,
    /// Patterns of group names, with `*` and `?`.
    pub(crate) excluded: Vec<String>,
    pub(crate) topics: Vec<String>,
    pub(crate) from: Option<SpelledTime>,
    pub(crate) until: Option<SpelledTime>,
    /// Snapshots are numbered from 1, as they stand before any time is corrected.
    pub(crate) snapshot_times: Vec<(usize, SpelledTime)>,
    pub(crate) file_times: bool,
    pub(crate) zone: Option<TimeZone>,
    pub(crate) date_order: Option<DateOrder>,
    pub(crate) encoding: &'static Encoding,
    pub(crate) columns: Vec<Column>,
    pub(crate) bare_offsets: Side,
    /// Pairs of source name and cluster label.
    pub(crate) clusters: Vec<(String, String)>,
    pub(crate) anonymize: bool,
    /// A source is a saved case that holds pseudonyms.
    pub(crate) was_anonymized: bool,
    /// Pairs of option and value that actions will be given, so that the names in them can be hidden too.
    pub(crate) action_options: Vec<(String, String)>,
    /// Names of settings that are not taken from a saved case.
    forgotten: Vec<String>,
    pub(crate) title: String,
    pub(crate) notes: String,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            given: Vec::new(),
            interval: None,
            sla: None,
            expect_members: None,
            commit_interval: None,
            stall_after: 300.0,
            skew_ratio: 5.0,
            skew_floor: 1000.0,
            produce_rate: None,
            consume_rate: None,
            groups: Vec::new(),
            excluded: Vec::new(),
            topics: Vec::new(),
            from: None,
            until: None,
            snapshot_times: Vec::new(),
            file_times: false,
            zone: None,
            date_order: None,
            encoding: encoding_rs::UTF_8,
            columns: Vec::new(),
            bare_offsets: Side::Unstated,
            clusters: Vec::new(),
            anonymize: false,
            was_anonymized: false,
            action_options: Vec::new(),
            forgotten: Vec::new(),
            title: String::new(),
            notes: String::new(),
        }
    }
}

impl Settings {
    /// Sets one setting from its text. `group`, `exclude`, `topic`, `cluster` and `snapshot-time` add to a list.
    ///
    /// Two more lists have no command-line option. `forget` names a setting that is not taken from a saved report.
    /// `action-option` is an `OPTION=VALUE` of an action, whose names `anonymize` then maps and hides in the notes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Settings, Error> {
        self.assign(name, value).map_err(|expected| invalid(name, value, expected))?;
        if !["forget", "action-option"].contains(&name) {
            // Reports list the settings.
            self.given.push((name.to_owned(), mask_secrets(value)));
        }
        Ok(self)
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), Phrase> {
        use values::{choice, flag, pair, whole};
        match name {
            "interval" => self.interval = Some(duration(value)?),
            "sla" => self.sla = Some(duration(value)?),
            "expect-members" => self.expect_members = Some(whole(value)?),
            "commit-interval" => self.commit_interval = Some(duration(value)?),
            "stall-after" => self.stall_after = duration(value)?,
            "skew-ratio" => self.skew_ratio = number(value, 1.1)?,
            "skew-floor" => self.skew_floor = number(value, 0.0)?,
            "produce-rate" => self.produce_rate = Some(number(value, 0.0)?),
            "consume-rate" => self.consume_rate = Some(number(value, 0.0)?),
            "group" => self.groups.push(value.to_owned()),
            "exclude" => self.excluded.push(value.to_owned()),
            "topic" => self.topics.push(value.to_owned()),
            "from" => self.from = Some(time(value)?),
            "until" => self.until = Some(time(value)?),
            "snapshot-time" => {
                let (number, spelled) = pair(value, "2=2026-03-02T09:15:00Z")?;
                self.snapshot_times.push((whole(number)?, time(spelled)?));
            }
            "file-times" => self.file_times = flag(value)?,
            "zone" => {
                self.zone = Some(TimeZone::parse(value).ok_or(say!(
                    "a zone such as UTC, +08:00 or Asia/Shanghai",
                    "时区，如 UTC、+08:00 或 Asia/Shanghai"
                ))?)
            }
            "date-order" => {
                self.date_order =
                    Some(choice(value, [("day-first", DateOrder::DayFirst), ("month-first", DateOrder::MonthFirst)])?)
            }
            "encoding" => {
                self.encoding = Encoding::for_label_no_replacement(value.as_bytes())
                    .ok_or(say!("an encoding such as utf-8, gbk or utf-16le", "编码，如 utf-8、gbk 或 utf-16le"))?
            }
            "columns" => self.columns = Column::parse_list(value)?,
            "bare-offsets" => self.bare_offsets = choice(value, [("start", Side::Start), ("end", Side::End)])?,
            "cluster" => {
                let (source, label) = pair(value, "mirror.txt=standby")?;
                self.clusters.push((source.to_owned(), label.to_owned()));
            }
            "anonymize" => self.anonymize = flag(value)?,
            "action-option" => {
                let (option, value) = value.split_once('=').unwrap_or((value, ""));
                self.action_options.push((option.to_owned(), mask_secrets(value)));
            }
            "forget" => self.forgotten.push(value.to_owned()),
            "title" => self.title = mask_secrets(value),
            "notes" => self.notes = mask_secrets(value),
            _ => return Err(say!("the name of a setting", "有效的设置名")),
        }
        Ok(())
    }

    /// The settings that were set, in order.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        self.given.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn saved(&self) -> impl Iterator<Item = (&str, &str)> {
        let mark = (self.anonymize || self.was_anonymized).then_some((ANONYMIZED, "true"));
        self.given().filter(|(name, _)| SAVED.contains(name)).chain(mark)
    }

    /// Takes a setting from a saved case, unless the user has set or emptied it since.
    pub(crate) fn inherit(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.was_anonymized |= name == ANONYMIZED;
        let is_settled = self.given().any(|(given, _)| given == name) || self.forgotten.iter().any(|it| it == name);
        if SAVED.contains(&name) && !is_settled {
            self.set(name, value)?;
        }
        Ok(())
    }

    /// Rewrites the engineer's own words, which are the only saved settings that can hold a name.
    pub(crate) fn reword(&mut self, reword: impl Fn(&str) -> String) {
        (self.title, self.notes) = (reword(&self.title), reword(&self.notes));
        for (_, value) in self.given.iter_mut().filter(|(name, _)| name == "title" || name == "notes") {
            *value = reword(value);
        }
    }

    /// A time may be pasted with the rest of its line, which is not read but would be printed.
    pub(crate) fn drop_text_after_times(&mut self) {
        let times = self.given.iter_mut().filter(|(name, _)| ["from", "until", "snapshot-time"].contains(&&**name));
        for (_, value) in times {
            value.truncate(find_time(value).map_or(value.len(), |(span, _)| span.end));
        }
    }

    pub(crate) fn moment(&self, time: &SpelledTime) -> Option<Moment> {
        time.moment(self.zone, self.date_order.unwrap_or(DateOrder::MonthFirst))
    }
}

/// The error for an option whose value is not of the `expected` kind.
pub fn invalid(name: &str, value: &str, expected: Phrase) -> Error {
    Error::request(say!(
        "“{value}” is not valid for {name}: expected {expected}.",
        "“{value}”不是{name}的有效值：应为{expected}。",
        name = Fact::Field(name.to_owned()),
        value = value,
        expected = expected
    ))
    .about(name)
}
