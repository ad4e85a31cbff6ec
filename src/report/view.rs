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
pub struct View(pub(crate) Target);

/// Indexes into `Timeline::groups`, `Metrics::topics`, a group's members and `Timeline::series`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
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
            [""] => Target::Overview,
            ["group", group] => Target::Group(index(group)?),
            ["topic", topic] => Target::Topic(index(topic)? as usize),
            ["member", group, member] => Target::Member(index(group)?, index(member)? as usize),
            ["partition", series] => Target::Partition(index(series)? as usize),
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
            Target::Overview => Ok(()),
            Target::Group(group) => write!(out, "group/{group}"),
            Target::Topic(topic) => write!(out, "topic/{topic}"),
            Target::Member(group, member) => write!(out, "member/{group}/{member}"),
            Target::Partition(series) => write!(out, "partition/{series}"),
        }
    }
}
