//! Draws a chart to SVG with plotters.
//!
//! Nothing here may ask plotters to measure text: on wasm32 it does so through the DOM, which a worker lacks.

mod ink;

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

pub use ink::class;

use crate::report::charts::{Axis, Band, Chart, Colour, Mark, Point, Shape};
use crate::report::printable;

/// plotters rounds to whole units, so the drawing is about twice its size on screen.
const WIDTH: u32 = 880;
const HEIGHT: u32 = 430;
const ROW_HEIGHT: u32 = 76;
/// 12 px on a phone. plotters divides the size by 1.24.
const FONT_SIZE: f64 = 30.0 * 1.24;
const LETTER_WIDTH: u32 = 18;

#[derive(Default)]
pub struct Drawing {
    pub svg: String,
    /// Left, top, right and bottom of the plotting area.
    pub plot: [i32; 4],
    /// Where each of the chart's readings lies.
    pub places: Vec<(i32, i32)>,
    /// The left and right edge of each of its bands.
    pub bands: Vec<[i32; 2]>,
}

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Scale, Scale>>;
type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub fn draw(chart: &Chart) -> Drawing {
    let mut svg = String::new();
    // Drawing to a string cannot fail.
    let layout = paint(chart, &mut svg).unwrap_or_default();
    Drawing { svg: ink::classify(&svg), ..layout }
}

/// Draws into `svg`, and gives the rest of the drawing.
fn paint(chart: &Chart, svg: &mut String) -> Drawn<Drawing> {
    let height = chart.rows.map_or(HEIGHT, |rows| (rows as u32 * ROW_HEIGHT).min(HEIGHT + 100));
    let root = SVGBackend::with_string(svg, (WIDTH, height)).into_drawing_area();
    let widest =
        |axis: &Axis| axis.ticks.iter().map(|(_, label)| label.width() as u32).max().unwrap_or(0) * LETTER_WIDTH;
    let mut builder = ChartBuilder::on(&root);
    builder.margin(2);
    let mut x = chart.x.clone();
    if chart.rows.is_none() {
        // The first and last labels of the x axis may overhang by half their width.
        let overhang = (widest(&chart.x) / 2).max(12);
        let left = (widest(&chart.y) + 16).max(overhang).min(WIDTH / 3);
        builder.margin_top(18).margin_right(overhang).x_label_area_size(46).y_label_area_size(left);
        x.ticks = spaced(&x, f64::from(widest(&x) + LETTER_WIDTH / 2) / f64::from(WIDTH - left - overhang));
    }
    let mut plot = builder.build_cartesian_2d(Scale(x), Scale(chart.y.clone()))?;
    let (under, over): (Vec<&Mark>, Vec<&Mark>) = chart.marks.iter().partition(|mark| mark.0.is_background());
    under.into_iter().try_for_each(|mark| draw_mark(&plot, mark))?;
    if chart.rows.is_none() {
        draw_axes(&mut plot, chart.y.has_grid)?;
    }
    over.into_iter().try_for_each(|mark| draw_mark(&plot, mark))?;
    let (across, down) = plot.plotting_area().get_pixel_range();
    let places = chart.readings.iter().map(|reading| plot.backend_coord(&reading.at)).collect();
    let edges = |band: &Band| [band.across.start, band.across.end].map(|x| plot.backend_coord(&(x, 0.0)).0);
    let bands = chart.bands.iter().map(edges).collect();
    root.present()?;
    Ok(Drawing { plot: [across.start, down.start, across.end, down.end], places, bands, ..Drawing::default() })
}

/// The ticks that leave each label its `share` of the axis.
fn spaced(axis: &Axis, share: f64) -> Vec<(f64, String)> {
    let room = share * (axis.range.end - axis.range.start);
    let mut ticks = axis.ticks.clone();
    ticks.dedup_by(|next, kept| next.0 - kept.0 < room);
    ticks
}

fn draw_axes(plot: &mut Plot, has_grid: bool) -> Drawn<()> {
    let mut mesh = plot.configure_mesh();
    if !has_grid {
        mesh.disable_y_mesh();
    }
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(ink::GRID.stroke_width(1))
        .axis_style(ink::GRID.stroke_width(2))
        .label_style(("sans-serif", FONT_SIZE).into_font().color(&ink::LABEL))
        .draw()
}

fn draw_mark(plot: &Plot, Mark(ink, shape): &Mark) -> Drawn<()> {
    let (area, colour) = (plot.plotting_area(), ink::colour(*ink));
    let write = |at: Point, text: &str, side: HPos| {
        let style = ("sans-serif", FONT_SIZE).into_font().color(&colour).pos(Pos::new(side, VPos::Center));
        area.draw(&Text::new(printable(text).into_owned(), at, style))
    };
    match shape {
        Shape::Line(points) => {
            area.draw(&PathElement::new(points.clone(), colour.stroke_width(if *ink == Colour::Main { 4 } else { 3 })))
        }
        Shape::Area(points) => area.draw(&Polygon::new(points.clone(), colour.filled())),
        Shape::Box(corner, opposite) => area.draw(&Rectangle::new([*corner, *opposite], colour.filled())),
        Shape::Dot(at) => area.draw(&Circle::new(*at, 6, colour.filled())),
        Shape::TextAfter(at, text) => write(*at, text, HPos::Left),
        Shape::TextBefore(at, text) => write(*at, text, HPos::Right),
    }
}

/// A linear scale with the report's own ticks. Those of plotters use logarithms, which differ between platforms.
struct Scale(Axis);

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let Range { start, end } = self.0.range;
        from + (((value - start) / (end - start)).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.0.ticks.iter().map(|(value, _)| *value).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.0.ticks.iter().find(|(at, _)| at == value);
        tick.map(|(_, label)| printable(label).into_owned()).unwrap_or_default()
    }
}
