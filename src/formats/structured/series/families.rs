//! The fast path of Prometheus text. Lines that differ only in their partition and value are a family, whose labels
//! are parsed once.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::metric::{SeriesId, SeriesSubject, is_partition_label};
use super::selector::SelectorLabel;
use crate::model::Moment;

/// A family's lines stand close together, so older ones may be forgotten.
const MOST_FAMILIES: usize = 4096;

/// Tells one series from another, with the partition kept apart.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    others: u64,
    partition: Option<u32>,
}

impl Fingerprint {
    pub fn of(labels: &[SelectorLabel]) -> Fingerprint {
        let (mut hasher, mut partition) = (FixedState::default().build_hasher(), None);
        for (key, value) in labels {
            let number = (partition.is_none() && is_partition_label(key)).then(|| plain_number(value)).flatten();
            (key, number.is_none().then_some(value)).hash(&mut hasher);
            partition = partition.or(number);
        }
        Fingerprint { others: hasher.finish(), partition }
    }
}

/// The series and times that have come so far, with a bit for each partition.
#[derive(Default)]
pub struct SeenSeries(HashMap<u64, u64>);

impl SeenSeries {
    /// Says whether it is new.
    #[inline]
    pub fn insert(&mut self, Fingerprint { others, partition }: Fingerprint, time: Moment) -> bool {
        let key = FixedState::default().hash_one((others, time, partition.map(|number| number / 64)));
        let (bits, bit) = (self.0.entry(key).or_default(), 1 << (partition.unwrap_or(0) % 64));
        std::mem::replace(bits, *bits | bit) & bit == 0
    }
}

/// A line cut around the number of its partition.
#[derive(Clone, Copy)]
pub struct CutLine<'a> {
    /// The series before and after the number.
    family: (&'a str, &'a str),
    digits: &'a str,
    partition: u32,
    /// The value, and perhaps a time.
    pub figures: &'a str,
}

impl<'a> CutLine<'a> {
    /// `None` unless the line ends in figures that no repair would change.
    #[inline]
    pub fn of(line: &'a str) -> Option<CutLine<'a>> {
        let is_figure = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b'e' | b'+' | b'-');
        let (series, figures) = line.split_at_checked(line.bytes().rposition(|byte| !is_figure(byte))? + 1)?;
        let is_partition = |at: &usize| series[..*at].ends_with("partition") || series[..*at].ends_with("partition_id");
        let equals = memchr::memchr_iter(b'=', series.as_bytes()).find(is_partition)?;
        let (before, rest) = series.split_at_checked(equals + "=\"".len())?;
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let partition = plain_number(digits).filter(|_| after.ends_with('}'))?;
        Some(CutLine { family: (before, after), digits, partition, figures })
    }
}

#[derive(Default)]
pub struct Families<'a>(HashMap<(&'a str, &'a str), (SeriesId, Fingerprint)>);

impl<'a> Families<'a> {
    /// Remembers what the parser made of a whole line, if it found the partition where the line was cut.
    pub fn learn(&mut self, line: CutLine<'a>, labels: &[SelectorLabel], id: SeriesId, fingerprint: Fingerprint) {
        let mut partitions = labels.iter().filter(|(key, _)| is_partition_label(key));
        if partitions.next().is_some_and(|(_, value)| std::ptr::eq(&**value, line.digits))
            && partitions.next().is_none()
        {
            if self.0.len() == MOST_FAMILIES {
                self.0.clear();
            }
            self.0.insert(line.family, (id, fingerprint));
        }
    }

    #[inline]
    pub fn recall(&self, line: CutLine<'a>) -> Option<(SeriesId, Fingerprint)> {
        let ((id, fingerprint), partition) = (*self.0.get(&line.family)?, line.partition);
        let id = SeriesId { subject: SeriesSubject { partition, ..id.subject }, ..id };
        Some((id, Fingerprint { partition: Some(partition), ..fingerprint }))
    }
}

/// A number in its only usual spelling, so that equal numbers mean equal text.
#[inline]
fn plain_number(text: &str) -> Option<u32> {
    let is_plain = text == "0" || (text.len() < 10 && text.starts_with(|c| matches!(c, '1'..='9')));
    text.parse().ok().filter(|_| is_plain)
}
