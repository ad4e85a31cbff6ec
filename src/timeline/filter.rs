//! Keeps only the groups, topics and times that the user asked for.

use foldhash::HashSet;

use super::Timeline;
use crate::error::Error;
use crate::locale::{Fact, SpelledTime, say};
use crate::model::{Moment, Name, Names, Records};
use crate::settings::Settings;
use crate::sorting::Sorting;

pub fn by_name(records: &mut Records, settings: &Settings) -> Result<(), Error> {
    if !settings.groups.is_empty() {
        let known =
            records.representative_positions().map(|row| row.group).chain(records.evidence.iter().map(|it| it.group));
        let groups = choose(&settings.groups, known, &records.names, say!("group", "消费组").into())?;
        records.retain_positions(|group, _| groups.contains(&group));
        let topics: HashSet<Name> = records.representative_positions().map(|row| row.topic).collect();
        records.evidence.retain(|item| match item.group.is_none() {
            true => item.topic.is_none() || topics.contains(&item.topic),
            false => groups.contains(&item.group),
        });
    }
    if !settings.topics.is_empty() {
        let known =
            records.representative_positions().map(|row| row.topic).chain(records.evidence.iter().map(|it| it.topic));
        let topics = choose(&settings.topics, known, &records.names, say!("topic", "主题").into())?;
        let had_rows: HashSet<Name> = records.representative_positions().map(|row| row.group).collect();
        records.retain_positions(|_, topic| topics.contains(&topic));
        let has_rows: HashSet<Name> = records.representative_positions().map(|row| row.group).collect();
        records.evidence.retain(|item| match item.topic.is_none() {
            true => item.group.is_none() || has_rows.contains(&item.group) || !had_rows.contains(&item.group),
            false => topics.contains(&item.topic),
        });
    }
    Ok(())
}

fn choose(
    wanted: &[String],
    known: impl Iterator<Item = Name>,
    names: &Names,
    kind: Fact,
) -> Result<HashSet<Name>, Error> {
    let known: HashSet<Name> = known.filter(|name| !name.is_none()).collect();
    let find = |text: &String| {
        names.find(text).filter(|name| known.contains(name)).ok_or_else(|| {
            let mut choices: Vec<&str> = known.iter().map(|name| names.text(*name)).collect();
            choices.order();
            let choices = if choices.is_empty() { say!("none", "无").into() } else { Fact::list(choices) };
            Error::request(say!(
                "The input has no {kind} “{name}”. It has: {choices}.",
                "输入中没有{kind}“{name}”。现有：{choices}。",
                kind = kind.clone(),
                name = text.as_str(),
                choices = choices
            ))
        })
    };
    wanted.iter().map(find).collect()
}

pub fn by_time(timeline: &mut Timeline, settings: &Settings) -> Result<(), Error> {
    if settings.from.is_none() && settings.until.is_none() {
        return Ok(());
    }
    let bound = |time: &Option<SpelledTime>| {
        time.as_ref().and_then(|time| settings.moment(time)).map(|time| timeline.on_capture_day(time))
    };
    // Bounds are typed in whole seconds.
    let range = bound(&settings.from).unwrap_or(Moment(i64::MIN))
        ..bound(&settings.until).map_or(Moment(i64::MAX), |time| time.plus(1.0));
    let is_inside =
        |snapshot: &u32| timeline.snapshots[*snapshot as usize].time.is_some_and(|time| range.contains(&time));
    let kept: Vec<u32> = (0..timeline.snapshots.len() as u32).filter(is_inside).collect();
    if kept.is_empty() {
        let times = || timeline.snapshots.iter().filter_map(|snapshot| snapshot.time);
        return Err(Error::request(match times().min().zip(times().max()) {
            Some((first, last)) => say!(
                "No snapshot lies in that time range. The input runs from {first} to {last} UTC.",
                "该时间范围内没有快照。输入的时间范围是{first}至{last}（UTC）。",
                first = first,
                last = last
            ),
            None => say!("A time range needs times, and the input has none.", "输入中没有时间，无法按时间范围筛选。"),
        }));
    }
    timeline.keep_snapshots(&kept);
    drop_empty_groups(timeline);
    timeline
        .evidence
        .retain(|item| !item.seen.describes_a_moment() || item.time.is_none_or(|time| range.contains(&time)));
    Ok(())
}

fn drop_empty_groups(timeline: &mut Timeline) {
    let mut is_used = vec![false; timeline.groups.len()];
    timeline.store.keys().for_each(|(group, ..)| is_used[group as usize] = true);
    let used: Vec<u32> = (0..is_used.len() as u32).filter(|group| is_used[*group as usize]).collect();
    if used.len() == timeline.groups.len() {
        return;
    }
    let renumber = |group: u32| used.partition_point(|other| *other < group) as u32;
    timeline.groups = used.iter().map(|group| timeline.groups[*group as usize].clone()).collect();
    timeline.store.rows.iter_mut().for_each(|sample| sample.group = renumber(sample.group));
    timeline.store.packed.iter_mut().for_each(|series| series.key.0 = renumber(series.key.0));
}
