//! What a report can be about: the whole case, or one group, topic, member or partition in it.

use crate::error::Error;
use crate::locale::say;

/// The subject of `Analysis::sections`. The default is the whole case.
///
/// ```
/// assert_eq!(laglens::View::parse("")?, laglens::View::default());
/// assert_eq!(laglens::View::parse("member/3/0")?.to_string(), "member/3/0");
/// # Ok::<(), laglens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View(pub(crate) Focus);

/// Indexes into `Timeline::groups`, `Metrics::topics`, a group's members and `Timeline::series`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Overview,
    Group(u32),
    Topic(usize),
    Member(u32, usize),
    Partition(usize),
}

impl View {
    /// Reads the path of a link in a section, without its `#`: empty, `group/3`, `topic/2`, `member/3/0` or
    /// `partition/17`. The numbers hold only for the analysis that made the link.
    pub fn parse(path: &str) -> Result<View, Error> {
        let index = |text: &str| text.parse::<u32>().map_err(|_| View::missing(path));
        Ok(View(match path.split('/').collect::<Vec<_>>()[..] {
            [""] => Focus::Overview,
            ["group", group] => Focus::Group(index(group)?),
            ["topic", topic] => Focus::Topic(index(topic)? as usize),
            ["member", group, member] => Focus::Member(index(group)?, index(member)? as usize),
            ["partition", series] => Focus::Partition(index(series)? as usize),
            _ => return Err(View::missing(path)),
        }))
    }

    pub(crate) fn missing(path: &str) -> Error {
        Error::request(say!("This case has no view “{path}”.", "当前分析中没有视图“{path}”。", path = path))
    }
}

impl std::fmt::Display for View {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Focus::Overview => Ok(()),
            Focus::Group(group) => write!(out, "group/{group}"),
            Focus::Topic(topic) => write!(out, "topic/{topic}"),
            Focus::Member(group, member) => write!(out, "member/{group}/{member}"),
            Focus::Partition(series) => write!(out, "partition/{series}"),
        }
    }
}

/// A period to diagnose alone, as the `from` and `until` settings accept it.
#[derive(Clone, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Zoom {
    pub from: String,
    pub until: String,
    /// The path of a view that charts it, when the overview does not.
    pub view: Option<String>,
}
