//! A duration against a count, such as drain time against the number of members.

use crate::locale::Locale;
use crate::report::document::chart::{Axis, Chart, Colour, Point, Readout, Shape};

pub struct CurvePoint {
    pub count: usize,
    /// Low, likely and high; `None` where the work never ends.
    pub seconds: Option<[f64; 3]>,
    /// The exact values in words.
    pub label: String,
}

impl Chart {
    /// `points` are ordered by count. The title or the note must say what is counted.
    pub fn curve(name: &'static str, title: String, points: &[CurvePoint], locale: Locale) -> Chart {
        let x = |point: &CurvePoint| point.count as f64;
        let range = points.first().map_or(0.0, x) - 0.5..points.last().map_or(0.0, x) + 0.5;
        let most = points.iter().filter_map(|point| point.seconds).fold(0.0, |most, [_, likely, _]| likely.max(most));
        let mut chart = Chart::new(name, title, Axis::counts(range), Axis::durations(most * 1.1, locale));
        let top = chart.y.range.end;
        let at = |point: &CurvePoint, bound: usize| (x(point), point.seconds.map_or(top, |it| it[bound].min(top)));
        for run in points.split(|point| point.seconds.is_none()).filter(|run| !run.is_empty()) {
            let line = |bound| run.iter().map(|point| at(point, bound)).collect::<Vec<Point>>();
            if line(0) != line(2) {
                chart.draw(
                    Colour::Shade(1),
                    Shape::Area(line(0).into_iter().chain(line(2).into_iter().rev()).collect()),
                );
                chart.key(Colour::Shade(1), locale.word("Likely range", "可能范围"));
            }
            chart.trace(Colour::Main, line(1));
        }
        for point in points {
            if point.seconds.is_none() {
                chart.draw(Colour::Flagged, Shape::Dot(at(point, 1)));
                chart.key(Colour::Flagged, locale.word("Never clears", "无法追平"));
            }
            chart.readouts.push(Readout { at: at(point, 1), label: point.label.clone(), period: None });
        }
        chart
    }
}
