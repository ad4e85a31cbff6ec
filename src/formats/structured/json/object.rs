//! The fields of one JSON object, gathered as its values stream past.

use super::field::{Field, partition_in};
use crate::formats::shared::group_state;
use crate::formats::shared::number::{Figure, figure};
use crate::locale::{SpelledTime, parse_time};
use crate::model::{GroupState, Line, Moment, Name, Names, Offset, Seen};
use crate::notice::Issue;

const NAMES: usize = Field::Partition as usize;
const NUMBERS: usize = Field::Time as usize - NAMES;

#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    Null,
    Flag(bool),
    Whole(i64),
    Real(f64),
    Text(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeValue {
    Epoch(Moment),
    Spelled(SpelledTime),
    Unreadable,
}

#[derive(Default)]
pub struct Object {
    pub line: Line,
    /// A bit for each field whose key was there, even with null.
    present: u32,
    names: [Name; NAMES],
    numbers: [Offset; NUMBERS],
    pub stamp: Option<TimeValue>,
    pub state: Option<Box<Seen>>,
    /// Why this cannot be used as a row.
    pub fault: Option<Issue>,
    pub has_error: bool,
    /// Burrow's commits, as time, offset and the lag at that time.
    pub commits: Vec<(Option<i64>, i64, Option<i64>)>,
}

/// Neighbouring rows mostly repeat their names and time.
#[derive(Default)]
pub struct Recent {
    names: [Name; NAMES],
    time: (String, Option<SpelledTime>),
}

impl Object {
    pub fn has(&self, field: Field) -> bool {
        self.present & (1 << field as u32) != 0
    }

    pub fn has_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| self.has(*field))
    }

    pub fn name(&self, field: Field) -> Name {
        self.names[field as usize]
    }

    pub fn number(&self, field: Field) -> Option<i64> {
        self.numbers[field as usize - NAMES].get()
    }

    pub fn count(&self, field: Field) -> Option<u32> {
        self.number(field)?.try_into().ok()
    }

    pub fn note(&mut self, field: Field) {
        self.present |= 1 << field as u32;
    }

    pub fn set_number(&mut self, field: Field, number: Option<i64>) {
        self.note(field);
        self.numbers[field as usize - NAMES] = Offset::signed(number);
    }

    #[inline]
    pub fn set(&mut self, field: Field, value: Scalar, names: &mut Names, recent: &mut Recent) {
        self.note(field);
        match (field, value) {
            (_, Scalar::Text(text)) if (field as usize) < NAMES => self.set_name(field, text, names, recent),
            (Field::Cluster | Field::Group | Field::Topic | Field::Member, Scalar::Whole(number)) => {
                self.set_name(field, &number.to_string(), names, recent);
            }
            _ if (field as usize) < NAMES => {}
            (Field::Time, _) => self.set_time(value, recent),
            (Field::State, Scalar::Text(text)) => self.state = state(text).map(Box::new),
            (Field::Error, _) => self.has_error |= is_error(value),
            (Field::Url, Scalar::Text(url)) => {
                if let [.., "kafka", cluster, "consumer", group] = url.split('/').collect::<Vec<_>>()[..] {
                    self.set_name(Field::Cluster, cluster, names, recent);
                    self.set_name(Field::Group, group, names, recent);
                }
            }
            (Field::State | Field::Url | Field::Message, _) => {}
            (Field::Partition, Scalar::Text(text)) if let Some((topic @ 1.., partition)) = partition_in(text) => {
                self.set_name(Field::Topic, &text[..topic], names, recent);
                self.set_number(field, Some(partition.into()));
            }
            _ => match whole(value) {
                Ok(number) => self.set_number(field, number),
                Err(issue) if field as usize <= Field::Lag as usize => self.fault = Some(issue),
                Err(_) => {}
            },
        }
    }

    fn set_name(&mut self, field: Field, text: &str, names: &mut Names, recent: &mut Recent) {
        let text = field.tidy(text);
        let last = &mut recent.names[field as usize];
        if names.text(*last) != text {
            *last = names.intern(text);
        }
        self.names[field as usize] = last.or(self.names[field as usize]);
    }

    fn set_time(&mut self, value: Scalar, recent: &mut Recent) {
        let epoch = |count: f64| Moment::from_epoch(count).map(TimeValue::Epoch);
        let stamp = match value {
            Scalar::Null | Scalar::Text("") | Scalar::Whole(..=0) => return,
            Scalar::Whole(count) => epoch(count as f64),
            Scalar::Real(count) => epoch(count),
            Scalar::Text(text) if let Ok(count) = text.parse() => epoch(count),
            Scalar::Text(text) => {
                if recent.time.0 != text {
                    recent.time = (text.to_owned(), parse_time(text));
                }
                recent.time.1.map(TimeValue::Spelled)
            }
            Scalar::Flag(_) => None,
        };
        self.stamp = Some(match (self.stamp, stamp) {
            // The date and the clock may have a key each.
            (Some(TimeValue::Spelled(one)), Some(TimeValue::Spelled(other))) => {
                let clock = if one.millisecond_of_day > 0 { one } else { other };
                TimeValue::Spelled(SpelledTime { date: one.date.or(other.date), ..clock })
            }
            (Some(exact @ TimeValue::Epoch(_)), _) | (_, Some(exact)) | (Some(exact), None) => exact,
            (None, None) => TimeValue::Unreadable,
        });
    }

    /// Takes over the fields of an object such as `"committed": {"offset": 120}` or `"group": {"name": "a"}`.
    pub fn adopt(&mut self, inner: &mut Object, holder: Option<Field>) {
        match holder {
            Some(field @ (Field::Group | Field::Topic | Field::Cluster)) => {
                self.names[field as usize] = inner.name(Field::Name).or(inner.name(field));
                self.note(field);
            }
            Some(field @ (Field::Offset | Field::Committed | Field::End | Field::Start))
                if inner.has(Field::Offset) =>
            {
                self.set_number(field, inner.number(Field::Offset));
            }
            _ => {
                // Where `id` is the group's, a member's own `id` is not.
                if holder == Some(Field::Member) {
                    let id = std::mem::replace(&mut inner.names[Field::Group as usize], Name::NONE);
                    inner.names[Field::Member as usize] = inner.name(Field::Member).or(id);
                }
                for (own, given) in self.names.iter_mut().zip(inner.names) {
                    *own = own.or(given);
                }
                for (own, given) in self.numbers.iter_mut().zip(inner.numbers) {
                    *own = own.or(given);
                }
                self.present |= inner.present;
                self.state = self.state.take().or(inner.state.take());
            }
        }
        self.fault = self.fault.or(inner.fault);
    }
}

/// `Ok(None)` is a value that the tool does not know.
#[inline]
pub fn whole(value: Scalar) -> Result<Option<i64>, Issue> {
    match value {
        Scalar::Whole(number) => Ok(Some(number)),
        Scalar::Null => Ok(None),
        Scalar::Real(number) if number.is_nan() => Ok(None),
        Scalar::Real(number) if number.fract() != 0.0 || number.abs() >= i64::MAX as f64 => Err(Issue::LineSkipped),
        Scalar::Real(number) if number.abs() > 9e15 => Err(Issue::RoundedOffset),
        Scalar::Real(number) => Ok(Some(number as i64)),
        Scalar::Text(text) => match figure(text.trim()) {
            Some(Figure::Rounded) => Err(Issue::RoundedOffset),
            figure => figure.map(Figure::exact).ok_or(Issue::LineSkipped),
        },
        Scalar::Flag(_) => Err(Issue::LineSkipped),
    }
}

fn state(text: &str) -> Option<Seen> {
    let is_rebalancing = || group_state::plain(text).contains("rebalanc");
    group_state::named(text).or_else(|| is_rebalancing().then_some(Seen::State { state: GroupState::Rebalancing }))
}

fn is_error(value: Scalar) -> bool {
    match value {
        Scalar::Null | Scalar::Real(_) => false,
        Scalar::Flag(is_error) => is_error,
        Scalar::Whole(code) => code != 0,
        Scalar::Text(text) => {
            !["", "0", "-", "none", "no_error", "ok"].iter().any(|word| word.eq_ignore_ascii_case(text))
        }
    }
}
