//! A chart before it is drawn.

use std::ops::Range;

use crate::report::Zoom;

pub type Point = (f64, f64);

pub struct Chart {
    /// Stable, for the page and for tests.
    pub name: &'static str,
    pub title: String,
    /// Units, and what was left out or merged.
    pub note: String,
    pub legend: Vec<(Colour, String)>,
    pub x: Axis,
    pub y: Axis,
    /// A list of labelled bars takes its height from their number.
    pub rows: Option<usize>,
    /// Its readouts are cells, row by row from the top.
    pub is_grid: bool,
    /// Drawn in order.
    pub marks: Vec<Mark>,
    pub readouts: Vec<Readout>,
    pub bands: Vec<Band>,
}

#[derive(Clone)]
pub struct Axis {
    /// Finite and not empty.
    pub range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
    pub has_grid: bool,
}

pub struct Mark(pub Colour, pub Shape);

pub enum Shape {
    Line(Vec<Point>),
    Area(Vec<Point>),
    Box(Point, Point),
    Dot(Point),
    TextAfter(Point, String),
    TextBefore(Point, String),
}

/// What a mark means. Only `Flagged`, `Break` and `Incident` take a severity's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Main,
    Second,
    Forecast,
    Flagged,
    Break,
    Event,
    /// Where there is no lag to show.
    Blank,
    Incident,
    Recovery,
    Text,
    Grid,
    /// Of an axis.
    Label,
    /// From 1, the lightest, to [`Colour::SHADES`].
    Shade(usize),
    /// From 1 to [`Colour::MEMBERS`], each of another colour.
    Member(usize),
    /// Any further member.
    OtherMember,
    /// Text on a member's colour, which is light in every theme.
    MemberText,
}

/// The exact values that the page shows for a place in the chart.
pub struct Readout {
    pub at: Point,
    pub label: String,
    /// The first and last time that it stands for, as the `from` and `until` settings accept them.
    pub period: Option<[String; 2]>,
}

/// A stretch of the time axis that the page names, and can zoom to.
pub struct Band {
    pub across: Range<f64>,
    pub label: String,
    pub zoom: Option<Zoom>,
}

impl Colour {
    pub const SHADES: usize = 5;
    pub const MEMBERS: usize = 12;

    /// It is drawn under the grid.
    pub fn is_background(self) -> bool {
        matches!(self, Colour::Incident | Colour::Recovery)
    }
}

impl Chart {
    pub fn new(name: &'static str, title: String, x: Axis, y: Axis) -> Chart {
        let (legend, marks, readouts) = (Vec::new(), Vec::new(), Vec::new());
        Chart {
            name,
            title,
            note: String::new(),
            legend,
            x,
            y,
            rows: None,
            is_grid: false,
            marks,
            readouts,
            bands: Vec::new(),
        }
    }

    pub fn draw(&mut self, colour: Colour, shape: Shape) {
        self.marks.push(Mark(colour, shape));
    }

    /// Adds a legend entry, unless the colour has one.
    pub fn key(&mut self, colour: Colour, meaning: String) {
        if self.legend.iter().all(|(known, _)| *known != colour) {
            self.legend.push((colour, meaning));
        }
    }

    /// A line, with its points marked when they are few.
    pub fn trace(&mut self, colour: Colour, points: Vec<Point>) {
        if points.len() <= 12 {
            points.iter().for_each(|point| self.draw(colour, Shape::Dot(*point)));
        }
        self.draw(colour, Shape::Line(points));
    }
}
