//! When an entry was written, and by which consumer.

use super::above::Above;
use super::text::{Message, unescaped};
use super::wrapping;
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::ingest::clean;
use crate::locale::{SpelledTime, find_time};
use crate::model::Moment;

const TIME_KEYS: [&str; 8] = ["timestamp", "time", "ts", "asctime", "timemillis", "epochsecond", "@t", "date"];
/// A time further in than this is part of the message.
const LONGEST_PREFIX: usize = 100;

/// The line's own time, or else that of its wrapping.
pub fn time(line: &str) -> Option<SpelledTime> {
    let inner = wrapping::unwrap(line);
    let outer = || match &line[..line.len() - inner.len()] {
        prefix if prefix.starts_with('{') => field_time(line.rsplit_once("\"stream\"")?.1),
        // A file's name may hold a date.
        prefix => find_time(prefix.rsplit(".log").next()?).map(|(_, time)| time),
    };
    let own = epoch(inner).or_else(|| match inner.starts_with('{') {
        true => field_time(inner),
        false => find_time(head(inner, LONGEST_PREFIX)).map(|(_, time)| time),
    });
    match own {
        // A bare clock reading cannot be set beside dated offsets.
        Some(time) if time.date.is_none() => outer().or(own),
        _ => own.or_else(outer),
    }
}

/// librdkafka's `%4|1772442900.123|`.
fn epoch(line: &str) -> Option<SpelledTime> {
    let mut cells = head(line, 2 * LONGEST_PREFIX).split_once('%')?.1.split('|');
    cells.next().filter(|level| level.len() == 1)?;
    cell_time(cells.next()?)
}

fn field_time(line: &str) -> Option<SpelledTime> {
    let line = unescaped(line);
    let text = Message::new(&line);
    TIME_KEYS.iter().find_map(|key| {
        let value = text.after(&format!("\"{key}\":")).or_else(|| text.after(&format!("\"@{key}\":")))?.trim_start();
        cell_time(value.strip_prefix('"').map_or(value.split([',', '}']).next(), |quoted| quoted.split('"').next())?)
    })
}

/// The time of the open entry.
pub fn moment(reader: &mut Reader<'_>) -> Option<Moment> {
    let opening = reader.log.entry?.opening;
    reader.moment(&time(&clean(opening.text))?, opening.number)
}

/// The group and the client of `[Consumer clientId=app-1, groupId=billing]`.
pub fn consumer(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once("groupId=")?;
    let group = after.split_once(']')?.0.split(", ").next()?;
    let client = before.rsplit_once("clientId=").and_then(|(_, rest)| rest.split_once(", ")).map_or("", |(id, _)| id);
    let is_name = |name: &str| name != "null" && name.len() <= 255;
    (is_name(group) && is_name(client) && !before.contains("[Worker ")).then_some((group, client))
}

/// Frameworks do not name their consumer. The lines above do, as far as they agree.
pub fn consumer_above(above: Above<'_>) -> Option<(&str, &str)> {
    let mut named = above.near_lines().filter_map(consumer);
    let nearest = named.next()?;
    named.try_fold(nearest, |(group, client), other| {
        (group == other.0).then_some((group, if client == other.1 { client } else { "" }))
    })
}

/// A producer's or an admin client's trouble is not the group's.
pub fn is_another_clients(line: &str) -> bool {
    ["[Producer ", "[AdminClient ", "kafka-producer-network-thread", "ProducerListener", "#producer-"]
        .iter()
        .any(|mark| line.contains(mark))
}
