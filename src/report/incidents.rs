//! Each incident with its group, and what every output derives from it.

use super::{Focus, ReportContext, View, Zoom};
use crate::locale::rfc3339;
use crate::metrics::{Frame, Incident, Trend};
use crate::sorting::Sorting;

/// A zoom keeps this share of the incident's length on either side, so that normal rates are seen too.
const MARGIN_SHARE: f64 = 0.25;
const FEWEST_MARGIN_FRAMES: usize = 10;
/// A zoom that keeps more of the capture than this would change nothing to the eye.
const WIDEST_ZOOM: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct GroupIncident<'a> {
    pub group: u32,
    pub trend: &'a Trend,
    pub incident: &'a Incident,
}

impl<'a> GroupIncident<'a> {
    pub fn frame(&self, frame: usize) -> &'a Frame {
        &self.trend.frames[frame]
    }

    pub fn is_open(&self) -> bool {
        self.incident.end.is_none()
    }

    /// Its end, or the capture's.
    pub fn last_frame(&self) -> usize {
        self.incident.end.unwrap_or(self.trend.frames.len() - 1)
    }

    /// From the end of its last cause to `last_frame`.
    pub fn recovery_seconds(&self) -> Option<f64> {
        let relieved = self.incident.relieved.filter(|_| self.trend.is_timed)?;
        Some((self.frame(self.last_frame()).seconds - self.frame(relieved).seconds).max(0.0))
    }

    pub fn longest_wait(&self) -> Option<f64> {
        self.incident.longest_wait.filter(|_| self.trend.is_timed)
    }

    /// Orders by the wait, or by the lag where no wait is known.
    pub fn harm(&self) -> (u64, u64) {
        (self.longest_wait().unwrap_or(0.0) as u64, self.incident.peak_lag as u64)
    }
}

/// Oldest first.
pub fn incidents_of<'a>(cx: &ReportContext<'a>, group: u32) -> impl Iterator<Item = GroupIncident<'a>> + use<'a> {
    let of_trend =
        move |trend: &'a Trend| trend.incidents.iter().map(move |incident| GroupIncident { group, trend, incident });
    cx.group(group).trend.as_deref().into_iter().flat_map(of_trend)
}

/// Those that touch any of `series`, which are sorted.
pub fn incidents_on<'a>(cx: &ReportContext<'a>, group: u32, series: &[usize]) -> Vec<GroupIncident<'a>> {
    let touches = |it: &GroupIncident| it.incident.series.iter().any(|one| series.binary_search(one).is_ok());
    incidents_of(cx, group).filter(touches).collect()
}

/// Of all groups, oldest first.
pub fn all_incidents<'a>(cx: &ReportContext<'a>) -> Vec<GroupIncident<'a>> {
    let groups = 0..cx.timeline.groups.len() as u32;
    let mut incidents: Vec<GroupIncident> = groups.flat_map(|group| incidents_of(cx, group)).collect();
    incidents.order_by_key(|it| (it.frame(it.incident.start).time, it.frame(it.incident.start).snapshot));
    incidents
}

/// The period to diagnose for a closer look. `None` without times, or when the incident fills the capture.
pub fn zoom(cx: &ReportContext, it: &GroupIncident) -> Option<Zoom> {
    let (start, end, frames) = (it.incident.start, it.last_frame(), &it.trend.frames);
    let margin = (((end - start) as f64 * MARGIN_SHARE) as usize).max(FEWEST_MARGIN_FRAMES);
    let (from, until) = (&frames[start.saturating_sub(margin)], &frames[(end + margin).min(frames.len() - 1)]);
    let is_closer = until.seconds - from.seconds <= WIDEST_ZOOM * it.trend.seconds_after(0);
    is_closer.then_some(Zoom {
        from: period_bound(cx, from)?,
        until: period_bound(cx, until)?,
        view: (cx.timeline.groups.len() > 1).then(|| View(Focus::Group(it.group)).to_string()),
    })
}

/// A frame's time as the `from` and `until` settings accept it.
pub fn period_bound(cx: &ReportContext, frame: &Frame) -> Option<String> {
    cx.clock_of(frame).map(|time| rfc3339(time).unwrap_or_else(|| cx.locale.time(time)))
}
