//! The one document model that HTML, Markdown and text are rendered from. Its strings are plain text, never markup.

pub mod chart;

use super::{Focus, Severity, View, Zoom};
use chart::Chart;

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
    pub anchor: Option<Focus>,
    pub elements: Vec<Element>,
}

pub enum Element {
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
    pub body: Vec<Element>,
    pub advice_title: String,
    pub advice: Vec<(String, List)>,
    /// Whether the advice is shown without being asked for.
    pub is_open: bool,
}

pub struct Table {
    pub title: String,
    pub columns: Vec<ColumnHead>,
    pub rows: Vec<Vec<Text>>,
}

pub struct ColumnHead {
    pub heading: String,
    pub is_numeric: bool,
}

#[derive(Clone, Default)]
pub struct Text(pub Vec<Inline>);

#[derive(Clone)]
pub enum Inline {
    Plain(String),
    /// From the runbook, never from the input.
    Code(String),
    Link(String, Link),
    Badge(String, Severity),
    /// Only the page can act on it.
    Zoom(String, Zoom),
}

#[derive(Clone)]
pub enum Link {
    View(Focus),
    Line(u32),
    Runbook(&'static str),
    /// The address of one of the page's fields.
    Field(String),
}

impl Link {
    pub fn href(&self) -> String {
        match self {
            Link::View(focus) => format!("#{}", View(*focus)),
            Link::Line(line) => format!("#line/{line}"),
            Link::Runbook(code) => format!("#runbook/{code}"),
            Link::Field(href) => href.clone(),
        }
    }
}

impl Part {
    pub fn new(id: &'static str, title: String, elements: Vec<Element>) -> Part {
        Part { id, title, anchor: None, elements }
    }
}

impl Document {
    /// The parts, each with its elements, for an output that cannot show charts.
    pub fn without_charts(&self) -> impl Iterator<Item = (&Part, Vec<&Element>)> {
        let is_text = |element: &&Element| !matches!(element, Element::Charts(_));
        let parts = self.parts.iter().map(move |part| (part, part.elements.iter().filter(is_text).collect::<Vec<_>>()));
        parts.filter(|(_, elements)| !elements.is_empty())
    }
}

impl Element {
    pub fn bullets<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Element {
        Element::List(List { is_numbered: false, items: items.into_iter().map(Into::into).collect() })
    }

    pub fn note(text: String) -> Element {
        Element::Note(text.into())
    }
}

impl Table {
    /// Leaves out each column that is empty in every row, and marks the other empty cells as unknown.
    pub fn new(title: String, mut columns: Vec<ColumnHead>, mut rows: Vec<Vec<Text>>) -> Table {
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
    pub fn link(text: String, focus: Focus) -> Text {
        Inline::Link(text, Link::View(focus)).into()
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
        self.0.iter().map(Inline::as_str).collect()
    }
}

impl Inline {
    pub fn as_str(&self) -> &str {
        match self {
            Inline::Plain(text)
            | Inline::Code(text)
            | Inline::Link(text, _)
            | Inline::Badge(text, _)
            | Inline::Zoom(text, _) => text,
        }
    }
}

impl From<Inline> for Text {
    fn from(span: Inline) -> Text {
        Text(vec![span])
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Inline::Plain(text).into()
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
