//! Where a time falls in a log: between the log ends that were seen before and after it.

use super::Bounded;
use crate::actions::Target;
use crate::error::Error;
use crate::locale::{SpelledTime, say};
use crate::metrics::thresholds::{DAY, SLOWEST_READING};
use crate::model::{Moment, Seen};
use crate::settings::Settings;
use crate::sorting::Sorting;

const DAY_MS: i64 = DAY as i64 * 1000;

/// The first offset written at or after a time.
#[derive(Clone, Copy)]
struct TimedOffset {
    time: Moment,
    offset: i64,
    /// Kafka looked it up by time, so no clock of ours is involved.
    is_exact: bool,
}

/// Oldest first, and none from before the log last went back.
fn timed_offsets(target: Target, series: usize) -> Vec<TimedOffset> {
    let (timeline, row) = (target.timeline, target.timeline.latest(series));
    let sampled =
        timeline.series(series).iter().filter(|sample| !timeline.snapshots[sample.snapshot as usize].is_spaced);
    let sampled = sampled.filter_map(|sample| {
        let time = timeline.time_of(sample.group, sample.snapshot).filter(|time| time.is_dated())?;
        Some(TimedOffset { time, offset: sample.offsets.end.get()?, is_exact: false })
    });
    let mut marks: Vec<TimedOffset> = sampled.collect();
    marks.drain(..marks.windows(2).rposition(|pair| pair[1].offset < pair[0].offset).map_or(0, |before| before + 1));
    let looked_up = timeline.log_evidence(target.group.cluster, row.topic, Some(row.partition)).iter();
    marks.extend(looked_up.filter_map(|item| match item.seen {
        Seen::OffsetAtTime { offset, epoch_ms } => Some(TimedOffset { time: Moment(epoch_ms), offset, is_exact: true }),
        _ => None,
    }));
    marks.order_by_key(|mark| mark.time);
    marks
}

/// A clock time without a date is taken on the last day of the data that has it.
pub fn within_data(target: Target, spelled: &SpelledTime, settings: &Settings) -> Result<Moment, Error> {
    let times = || target.rows().flat_map(|(series, _)| timed_offsets(target, series)).map(|mark| mark.time);
    let Some((first, last)) = times().min().zip(times().max()) else {
        return Err(Error::request(say!(
            "A reset to a time needs log ends with dates and times, and the input has none. Collect them with laglens capture --history 24h.",
            "按时间重置需要带日期和时间的最大位点，而输入中没有。请用 laglens capture --history 24h 采集。"
        )));
    };
    let on_last_day = |time: Moment| Moment(last.0 - (last.0 - time.0).rem_euclid(DAY_MS));
    let time = settings.moment(spelled).map(|time| if spelled.date.is_none() { on_last_day(time) } else { time });
    time.filter(|time| (first..=last).contains(time)).ok_or_else(|| {
        Error::request(say!(
            "That time is outside the data, which runs from {first} to {last} UTC, so its effect cannot be counted. laglens capture --history 24h collects earlier offsets.",
            "该时间不在数据范围内（{first}至{last} UTC），无法统计其影响。laglens capture --history 24h 可以采集更早的位点。",
            first = first,
            last = last
        ))
    })
}

/// `None` when this partition was not seen on both sides of `time`.
pub fn offset(target: Target, series: usize, time: Moment) -> Option<Bounded> {
    let marks = timed_offsets(target, series);
    let before = marks.iter().rfind(|mark| mark.time <= time)?;
    let after = marks.iter().find(|mark| mark.time >= time)?;
    let least = bound(marks.iter(), |mark| time.seconds_since(mark.time));
    let most = bound(marks.iter().rev(), |mark| mark.time.seconds_since(time));
    let part = if after.time > before.time {
        time.seconds_since(before.time) / after.time.seconds_since(before.time)
    } else {
        0.0
    };
    let likely = i128::from(before.offset) + ((after.offset - before.offset) as f64 * part).round() as i128;
    let (least, most) = (i128::from(least.min(most)), i128::from(least.max(most)));
    // Retention may have deleted that part of the log, and Kafka then picks the log start.
    let start = i128::from(target.timeline.latest(series).offsets.start.get().unwrap_or(0));
    Some(Bounded { likely: likely.clamp(least, most), least, most }.map(|offset| offset.max(start)))
}

/// Walks towards a time, and gives the last offset that was surely read on this side of it. `distance` is the
/// seconds still to go. A reading is over when the next one begins.
fn bound<'a>(marks: impl Iterator<Item = &'a TimedOffset> + Clone, distance: impl Fn(&TimedOffset) -> f64) -> i64 {
    let is_sure = |(mark, next): &(&TimedOffset, Option<&TimedOffset>)| {
        let is_over = next.is_some_and(|next| !next.is_exact && distance(next) >= 0.0);
        is_over || distance(mark) >= if mark.is_exact { 0.0 } else { SLOWEST_READING }
    };
    let followers = marks.clone().skip(1).map(Some).chain([None]);
    let sure = marks.clone().zip(followers).filter(is_sure).last().map(|(mark, _)| mark);
    sure.or(marks.clone().next()).map_or(0, |mark| mark.offset)
}
