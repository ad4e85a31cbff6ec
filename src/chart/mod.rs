//! Draws a chart with plotters. The report has chosen its ticks and marks; this only gives them their places.
//!
//! Nothing here may ask plotters to measure text: on wasm32 it does so through the DOM, which a worker lacks.

mod colour;
mod scale;
mod svg;

use std::convert::Infallible;

use maud::{Markup, PreEscaped, html};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

pub use colour::Paint;

use crate::report::document::chart::{Axis, Band, Chart, Colour, Mark, Point, Shape};
use crate::report::printable;
use scale::Scale;
use svg::Svg;

/// plotters rounds to whole units, so the drawing is about twice its size on screen.
const WIDTH: u32 = 880;
const HEIGHT: u32 = 430;
const ROW_HEIGHT: u32 = 76;
/// 12 px on a phone.
const FONT: (&str, u32) = ("sans-serif", 30);
const LETTER_WIDTH: u32 = 18;
const DOT_RADIUS: u32 = 6;

/// Where the parts of a chart came to lie.
#[derive(Default)]
pub struct ChartLayout {
    /// Left, top, right and bottom of the plotting area.
    pub plot: [i32; 4],
    pub readouts: Vec<(i32, i32)>,
    /// The left and right edge of each.
    pub bands: Vec<[i32; 2]>,
}

type Plot<'a, 'b> = ChartContext<'a, Svg<'b>, Cartesian2d<Scale, Scale>>;
type Drawn<T> = Result<T, DrawingAreaErrorKind<Infallible>>;

pub fn draw(chart: &Chart) -> (Markup, ChartLayout) {
    let height = chart.rows.map_or(HEIGHT, |rows| (rows as u32 * ROW_HEIGHT).min(HEIGHT + 100));
    let mut elements = String::new();
    // Drawing to a string cannot fail.
    let layout = draw_on(Svg { size: (WIDTH, height), elements: &mut elements }, chart).unwrap_or_default();
    let svg = html! {
        svg role="img" aria-label=(printable(&chart.title)) width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) } xmlns="http://www.w3.org/2000/svg" { (PreEscaped(elements)) }
    };
    (svg, layout)
}

fn draw_on(backend: Svg, chart: &Chart) -> Drawn<ChartLayout> {
    let root = backend.into_drawing_area();
    let mut builder = ChartBuilder::on(&root);
    builder.margin(2);
    let mut x = Scale(chart.x.clone());
    if chart.rows.is_none() {
        // The first and last labels of the x axis may overhang by half their width.
        let overhang = (widest_label(&chart.x) / 2).max(12);
        let left = (widest_label(&chart.y) + 16).max(overhang).min(WIDTH / 3);
        builder.margin_top(18).margin_right(overhang).x_label_area_size(46).y_label_area_size(left);
        x.thin_out(f64::from(widest_label(&chart.x) + LETTER_WIDTH / 2) / f64::from(WIDTH - left - overhang));
    }
    let mut plot = builder.build_cartesian_2d(x, Scale(chart.y.clone()))?;

    let marks = |is_background: bool| chart.marks.iter().filter(move |mark| mark.0.is_background() == is_background);
    marks(true).try_for_each(|mark| draw_mark(&plot, mark))?;
    if chart.rows.is_none() {
        draw_axes(&mut plot, chart.y.has_grid)?;
    }
    marks(false).try_for_each(|mark| draw_mark(&plot, mark))?;

    let (across, down) = plot.plotting_area().get_pixel_range();
    let edges = |band: &Band| [band.across.start, band.across.end].map(|x| plot.backend_coord(&(x, 0.0)).0);
    Ok(ChartLayout {
        plot: [across.start, down.start, across.end - 1, down.end - 1],
        readouts: chart.readouts.iter().map(|readout| plot.backend_coord(&readout.at)).collect(),
        bands: chart.bands.iter().map(edges).collect(),
    })
}

fn widest_label(axis: &Axis) -> u32 {
    axis.ticks.iter().map(|(_, label)| label.width() as u32).max().unwrap_or(0) * LETTER_WIDTH
}

fn draw_axes(plot: &mut Plot, has_grid: bool) -> Drawn<()> {
    let [grid, label] = [Colour::Grid, Colour::Label].map(|colour| Paint::of(colour).rgb());
    let mut mesh = plot.configure_mesh();
    if !has_grid {
        mesh.disable_y_mesh();
    }
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(grid.stroke_width(1))
        .axis_style(grid.stroke_width(2))
        .label_style(FONT.into_font().color(&label))
        .draw()
}

fn draw_mark(plot: &Plot, Mark(colour, shape): &Mark) -> Drawn<()> {
    let (area, rgb) = (plot.plotting_area(), Paint::of(*colour).rgb());
    let write = |at: &Point, words: &str, side: HPos| {
        area.draw(&Text::new(words, *at, FONT.into_font().color(&rgb).pos(Pos::new(side, VPos::Center))))
    };
    let line_width = if *colour == Colour::Main { 4 } else { 3 };
    match shape {
        Shape::Line(points) => area.draw(&PathElement::new(points.clone(), rgb.stroke_width(line_width))),
        Shape::Area(points) => area.draw(&Polygon::new(points.clone(), rgb.filled())),
        Shape::Box(corner, opposite) => area.draw(&Rectangle::new([*corner, *opposite], rgb.filled())),
        Shape::Dot(at) => area.draw(&Circle::new(*at, DOT_RADIUS, rgb.filled())),
        Shape::TextAfter(at, words) => write(at, words, HPos::Left),
        Shape::TextBefore(at, words) => write(at, words, HPos::Right),
    }
}
