//! A linear scale with the report's own ticks. Those of plotters use logarithms, which differ between platforms.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::report::document::chart::Axis;

pub struct Scale(pub Axis);

impl Scale {
    /// Keeps the ticks that leave each label its `share` of the axis.
    pub fn thin_out(&mut self, share: f64) {
        let room = share * (self.0.range.end - self.0.range.start);
        self.0.ticks.dedup_by(|next, kept| next.0 - kept.0 < room);
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// A value outside the range stays on the edge.
    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let Range { start, end } = self.0.range;
        from + (((value - start) / (end - start)).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = if hint.weight().allow_light_points() { &[] } else { self.0.ticks.as_slice() };
        ticks.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.0.ticks.iter().find(|(at, _)| at == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
