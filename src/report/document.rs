//! The one document model that HTML, Markdown and text are rendered from. Its strings are plain text, never markup.

use super::charts::Chart;
use super::{Severity, Target};

/// Stands in a cell that has no value.
pub const UNKNOWN: &str = "–";

pub struct Document {
    pub title: String,
    /// What was analysed, in one line.
    pub subtitle: String,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub id: &'static str,
    pub title: String,
    /// The view that this part stands for in a static report, where links to that view lead here.
    pub anchor: Option<Target>,
    pub blocks: Vec<Block>,
}

pub enum Block {
    /// The verdict, with the finding behind it.
    Lead {
        severity: Option<Severity>,
        sentence: String,
        detail: Text,
    },
    Figures(Vec<Figure>),
    /// What could change the figures above it.
    Doubts {
        title: String,
        items: Vec<Text>,
    },
    Heading(String),
    Paragraph(Text),
    /// Small print.
    Note(Text),
    List(List),
    /// Commands or a file, kept byte for byte but for control codes.
    Code(String),
    Table(Table),
    /// A table whose rows each stand alone. Where it is too wide, each row becomes a block of labelled values.
    Records(Table),
    Card(Card),
    /// Only HTML shows them.
    Charts(Vec<Chart>),
}

pub struct List {
    pub is_numbered: bool,
    pub items: Vec<Text>,
}

pub struct Figure {
    pub label: String,
    pub value: String,
    pub severity: Option<Severity>,
    pub notes: Vec<String>,
}

/// One finding, or several of one kind.
pub struct Card {
    pub severity: Severity,
    pub title: Text,
    pub body: Vec<Block>,
    pub advice_title: String,
    pub advice: Vec<(String, List)>,
    /// Whether the advice is shown without being asked for.
    pub is_open: bool,
}

pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Text>>,
}

pub struct Column {
    pub heading: String,
    pub is_numeric: bool,
}

#[derive(Clone, Default)]
pub struct Text(pub Vec<Span>);

#[derive(Clone)]
pub enum Span {
    Plain(String),
    /// From the runbook, never from the input.
    Code(&'static str),
    Link(String, Link),
    Badge(String, Severity),
    /// Only the page can act on it.
    Zoom(String, Zoom),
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

#[derive(Clone, Copy)]
pub enum Link {
    View(Target),
    Line(u32),
    Runbook(&'static str),
}

impl Part {
    pub fn new(id: &'static str, title: String, blocks: Vec<Block>) -> Part {
        Part { id, title, anchor: None, blocks }
    }
}

impl Document {
    /// The parts, each with its blocks, for an output that cannot show charts.
    pub fn without_charts(&self) -> impl Iterator<Item = (&Part, Vec<&Block>)> {
        let is_text = |block: &&Block| !matches!(block, Block::Charts(_));
        let parts = self.parts.iter().map(move |part| (part, part.blocks.iter().filter(is_text).collect::<Vec<_>>()));
        parts.filter(|(_, blocks)| !blocks.is_empty())
    }
}

impl Block {
    pub fn bullets<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Block {
        Block::List(List { is_numbered: false, items: items.into_iter().map(Into::into).collect() })
    }

    pub fn note(text: String) -> Block {
        Block::Note(text.into())
    }
}

impl Table {
    /// Leaves out each column that is empty in every row, and marks the other empty cells as unknown.
    pub fn new(title: String, mut columns: Vec<Column>, mut rows: Vec<Vec<Text>>) -> Table {
        let is_used: Vec<bool> = (0..columns.len()).map(|at| rows.iter().any(|row| !row[at].is_empty())).collect();
        fn keep<T>(cells: &mut Vec<T>, is_used: &[bool]) {
            let mut is_used = is_used.iter();
            cells.retain(|_| is_used.next() == Some(&true));
        }
        keep(&mut columns, &is_used);
        for row in &mut rows {
            keep(row, &is_used);
            row.iter_mut().filter(|cell| cell.is_empty()).for_each(|cell| *cell = UNKNOWN.into());
        }
        Table { title, columns, rows }
    }
}

impl Text {
    pub fn link(text: String, target: Target) -> Text {
        Span::Link(text, Link::View(target)).into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.as_str().is_empty())
    }

    pub fn then(mut self, next: impl Into<Text>) -> Text {
        self.0.extend(next.into().0);
        self
    }

    /// Joins the pieces that are not empty.
    pub fn join(pieces: impl IntoIterator<Item = Text>, separator: &str) -> Text {
        let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
        pieces.reduce(|joined, piece| joined.then(separator).then(piece)).unwrap_or_default()
    }

    pub fn plain(&self) -> String {
        self.0.iter().map(Span::as_str).collect()
    }
}

impl Span {
    pub fn as_str(&self) -> &str {
        match self {
            Span::Plain(text) | Span::Link(text, _) | Span::Badge(text, _) | Span::Zoom(text, _) => text,
            Span::Code(code) => code,
        }
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Text {
        Text(vec![span])
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Span::Plain(text).into()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Text {
        text.map(Into::into).unwrap_or_default()
    }
}
