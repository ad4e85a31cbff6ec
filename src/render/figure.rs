//! A chart as an HTML figure. Title and legend are HTML, because plotters would have to measure them.

use std::borrow::Cow;

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::chart::{self, Drawing};
use crate::report::charts::Chart;
use crate::report::document::Zoom;
use crate::report::printable;

/// What the page needs to answer the pointer and the keyboard, in the units of the `viewBox`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Points<'a> {
    plot: [i32; 4],
    /// The points lie in rows, as bars and cells do, so the height chooses among them.
    has_rows: bool,
    points: Vec<Place<'a>>,
    bands: Vec<Stretch<'a>>,
}

#[derive(Serialize)]
struct Stretch<'a> {
    left: i32,
    right: i32,
    label: Cow<'a, str>,
    zoom: Option<&'a Zoom>,
}

#[derive(Serialize)]
struct Place<'a> {
    x: i32,
    y: i32,
    label: Cow<'a, str>,
    time: Option<&'a str>,
    /// Where the point stands for a stretch that begins at `time`.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<&'a str>,
}

pub fn figure(chart: &Chart, is_interactive: bool) -> Markup {
    let drawing = chart::draw(chart);
    let label = html! { (printable(&chart.title)) }.into_string();
    let svg = drawing.svg.replacen("<svg ", &format!("<svg role=\"img\" aria-label=\"{label}\" "), 1);
    html! {
        figure.chart data-chart=(chart.name) data-points=[is_interactive.then(|| points(chart, &drawing))] {
            figcaption { strong { (printable(&chart.title)) } " " span { (printable(&chart.note)) } }
            (PreEscaped(svg))
            @if !chart.legend.is_empty() {
                ul.legend { @for (ink, meaning) in &chart.legend {
                    li { span class=(chart::class(*ink)) {} (printable(meaning)) }
                } }
            }
        }
    }
}

fn points(chart: &Chart, drawing: &Drawing) -> String {
    let places = chart.readings.iter().zip(&drawing.places);
    let points = places.map(|(reading, &(x, y))| Place {
        x,
        y,
        label: printable(&reading.label),
        time: reading.period.as_ref().map(|[from, _]| from.as_str()),
        until: reading.period.as_ref().filter(|[from, until]| from != until).map(|[_, until]| until.as_str()),
    });
    let bands = chart.bands.iter().zip(&drawing.bands).map(|(band, &[left, right])| Stretch {
        left,
        right,
        label: printable(&band.label),
        zoom: band.zoom.as_ref(),
    });
    let has_rows = chart.is_grid || chart.rows.is_some();
    serde_json::to_string(&Points { plot: drawing.plot, has_rows, points: points.collect(), bands: bands.collect() })
        .unwrap_or_default()
}
