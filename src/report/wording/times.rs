//! Ranges of time, periods and clock times.

use crate::locale::{Locale, Phrase, say};
use crate::metrics::Drain;
use crate::metrics::thresholds::DAY;
use crate::model::Moment;
use crate::report::ReportContext;

pub fn likely(locale: Locale, low: f64, high: f64) -> Phrase {
    say!("Likely {range}", "可能范围：{range}", range = time_range(locale, low, high))
}

/// Names a unit that both ends share only once.
pub fn time_range(locale: Locale, low: f64, high: f64) -> Phrase {
    let [low, high] = [low, high].map(|seconds| locale.duration(seconds));
    let low = match low.split_once(' ') {
        _ if low == high => return say!("about {high}", "约{high}", high = high),
        Some((figure, unit)) if high.ends_with(&format!(" {unit}")) => figure,
        _ => &low,
    };
    say!("{low} to {high}", "{low}至{high}", low = low, high = high)
}

/// With the zone, and with the date once where one is enough.
pub fn time_span(locale: Locale, from: Moment, to: Moment) -> Phrase {
    let zone = locale.zone_name();
    if from == to {
        return say!("{from} {zone}", "{from} {zone}", from = from, zone = zone);
    }
    let is_one_day = locale.spell(from, "%F") == locale.spell(to, "%F");
    let to = if is_one_day { locale.spell(to, "%H:%M:%S") } else { locale.time(to) };
    say!("{from} to {to} {zone}", "{from}至{to}（{zone}）", from = from, to = to, zone = zone)
}

/// The low, likely and high end of the drain time by the clock, when the last snapshot has one.
pub fn clear_times(cx: &ReportContext, group: u32, drain: Drain) -> Option<(Moment, [Moment; 3])> {
    let Drain::In { seconds, low, high } = drain else { return None };
    let snapshot = cx.group(group).last_snapshot.filter(|last| !cx.timeline.snapshots[*last as usize].is_spaced)?;
    let now = cx.timeline.time_of(group, snapshot)?;
    Some((now, [low, seconds, high].map(|seconds| now.plus(seconds))))
}

/// To the minute, with its date when that is not the last snapshot's.
fn clock(locale: Locale, now: Moment, time: Moment) -> String {
    let is_today = locale.spell(now, "%F") == locale.spell(time, "%F");
    locale.spell(time.plus(30.0), if is_today || !now.is_dated() { "%H:%M" } else { "%Y-%m-%d %H:%M" })
}

pub fn clock_note(cx: &ReportContext, group: u32) -> Option<Phrase> {
    let (now, [low, likely, high]) = clear_times(cx, group, cx.group(group).drain())?;
    // Without a date, a clock time a day or more ahead would be ambiguous.
    (now.is_dated() || high.seconds_since(now) < DAY).then(|| {
        say!(
            "It should be clear by about {likely} {zone}, likely {low} to {high}",
            "预计{likely}（{zone}）前后追平，可能在{low}至{high}之间",
            likely = clock(cx.locale, now, likely),
            zone = cx.locale.zone_name(),
            low = clock(cx.locale, now, low),
            high = clock(cx.locale, now, high)
        )
    })
}
