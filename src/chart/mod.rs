//! Draws a chart to SVG. The report has chosen its ticks and marks; this only gives them their places.

mod colour;
mod layout;

use maud::{Markup, html};

pub use colour::class;
pub use layout::ChartLayout;

use crate::report::document::chart::{Chart, Colour, Mark, Point, Shape};
use crate::report::printable;
use layout::WIDTH;

/// 12 px on a phone.
const FONT_SIZE: i32 = 30;
const TICK_LENGTH: i32 = 5;
/// From an axis to its labels.
const LABEL_GAP: i32 = 10;
const DOT_RADIUS: i32 = 6;

type Pixel = (i32, i32);

pub fn draw(chart: &Chart, layout: &ChartLayout) -> Markup {
    let marks = |is_background: bool| chart.marks.iter().filter(move |mark| mark.0.is_background() == is_background);
    html! {
        svg role="img" aria-label=(printable(&chart.title)) width=(WIDTH) height=(layout.height)
            viewBox={ "0 0 " (WIDTH) " " (layout.height) } xmlns="http://www.w3.org/2000/svg"
        {
            @for mark in marks(true) { (draw_mark(layout, mark)) }
            @if chart.rows.is_none() { (axes(chart, layout)) }
            @for mark in marks(false) { (draw_mark(layout, mark)) }
        }
    }
}

fn axes(chart: &Chart, layout: &ChartLayout) -> Markup {
    let [left, top, right, bottom] = layout.plot;
    let rule = |from: Pixel, to: Pixel, width| line(Colour::Grid, &[from, to], width);
    html! {
        @for (value, label) in &chart.y.ticks {
            @let y = layout.y(*value);
            @if chart.y.has_grid { (rule((left, y), (right, y), 1)) }
            (rule((left - 1 - TICK_LENGTH, y), (left - 1, y), 2))
            (text(Colour::Label, (left - LABEL_GAP, y), "end", label))
        }
        (rule((left - 1, top), (left - 1, bottom), 2))
        @for (value, label) in &layout.x_ticks {
            @let x = layout.x(*value);
            (rule((x, bottom + 1), (x, bottom + 1 + TICK_LENGTH), 2))
            (text(Colour::Label, (x, bottom + LABEL_GAP + FONT_SIZE / 2), "middle", label))
        }
        (rule((left, bottom + 1), (right, bottom + 1), 2))
    }
}

fn draw_mark(layout: &ChartLayout, Mark(colour, shape): &Mark) -> Markup {
    let (colour, fill, class) = (*colour, colour::rgb(*colour), class(*colour));
    let pixels = |points: &[Point]| points.iter().map(|point| layout.pixel(*point)).collect::<Vec<_>>();
    match shape {
        Shape::Line(points) => line(colour, &pixels(points), if colour == Colour::Main { 4 } else { 3 }),
        Shape::Area(points) => html! { polygon class=(class) fill=(fill) points=(listed(&pixels(points))) {} },
        Shape::Box(top_left, bottom_right) => {
            let [(left, top), (right, bottom)] = [top_left, bottom_right].map(|corner| layout.pixel(*corner));
            let (x, y, width, height) = (left.min(right), top.min(bottom), right.abs_diff(left), bottom.abs_diff(top));
            html! { rect class=(class) fill=(fill) x=(x) y=(y) width=(width) height=(height) {} }
        }
        Shape::Dot(at) => {
            let (x, y) = layout.pixel(*at);
            html! { circle class=(class) fill=(fill) cx=(x) cy=(y) r=(DOT_RADIUS) {} }
        }
        Shape::TextAfter(at, words) => text(colour, layout.pixel(*at), "start", words),
        Shape::TextBefore(at, words) => text(colour, layout.pixel(*at), "end", words),
    }
}

fn line(colour: Colour, pixels: &[Pixel], width: i32) -> Markup {
    let dashes = matches!(colour, Colour::Second | Colour::Forecast).then_some("10 7");
    html! {
        polyline class=(class(colour)) stroke-dasharray=[dashes] stroke=(colour::rgb(colour)) stroke-width=(width)
            fill="none" points=(listed(pixels)) {}
    }
}

/// `y` is the middle of the letters.
fn text(colour: Colour, (x, y): Pixel, anchor: &str, words: &str) -> Markup {
    html! {
        text class=(class(colour)) fill=(colour::rgb(colour)) x=(x) y=(y) dy="0.5ex" text-anchor=(anchor)
            font-family="sans-serif" font-size=(FONT_SIZE) { (printable(words)) }
    }
}

fn listed(pixels: &[Pixel]) -> String {
    pixels.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
