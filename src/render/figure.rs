//! A chart as an HTML figure. Title and legend are HTML, so that the browser wraps them.

use std::borrow::Cow;

use maud::{Markup, html};
use serde::Serialize;

use crate::chart::{self, ChartLayout, Paint};
use crate::report::document::chart::{Band, Chart, Readout};
use crate::report::{Zoom, printable};

/// What the page needs to answer the pointer and the keyboard, in the units of the `viewBox`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReadoutsJson<'a> {
    plot: [i32; 4],
    /// The points lie in rows, as bars and cells do, so the height chooses among them.
    has_rows: bool,
    points: Vec<ReadoutJson<'a>>,
    bands: Vec<BandJson<'a>>,
}

#[derive(Serialize)]
struct BandJson<'a> {
    left: i32,
    right: i32,
    label: Cow<'a, str>,
    zoom: Option<&'a Zoom>,
}

#[derive(Serialize)]
struct ReadoutJson<'a> {
    x: i32,
    y: i32,
    label: Cow<'a, str>,
    time: Option<&'a str>,
    /// Where the point stands for a stretch that begins at `time`.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<&'a str>,
}

pub fn figure(chart: &Chart, is_interactive: bool) -> Markup {
    let (svg, layout) = chart::draw(chart);
    html! {
        figure.chart data-chart=(chart.name) data-points=[is_interactive.then(|| points(chart, &layout))] {
            figcaption { strong { (printable(&chart.title)) } " " span { (printable(&chart.note)) } }
            (svg)
            @if !chart.legend.is_empty() {
                ul.legend { @for (colour, meaning) in &chart.legend {
                    li { span class=(Paint::of(*colour).class()) {} (printable(meaning)) }
                } }
            }
        }
    }
}

fn points(chart: &Chart, layout: &ChartLayout) -> String {
    let points =
        chart.readouts.iter().zip(&layout.readouts).map(|(Readout { label, period, .. }, &(x, y))| ReadoutJson {
            x,
            y,
            label: printable(label),
            time: period.as_ref().map(|[from, _]| from.as_str()),
            until: period.as_ref().filter(|[from, until]| from != until).map(|[_, until]| until.as_str()),
        });
    let bands = chart.bands.iter().zip(&layout.bands).map(|(Band { label, zoom, .. }, &[left, right])| BandJson {
        left,
        right,
        label: printable(label),
        zoom: zoom.as_ref(),
    });
    let has_rows = chart.is_grid || chart.rows.is_some();
    serde_json::to_string(&ReadoutsJson {
        plot: layout.plot,
        has_rows,
        points: points.collect(),
        bands: bands.collect(),
    })
    .unwrap_or_default()
}
