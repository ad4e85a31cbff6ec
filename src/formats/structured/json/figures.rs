//! What the numbers of one row mean, and which of them are a tool's way of writing "unknown".

use super::dialects::Treatment;
use super::field::Field;
use super::object::Object;
use super::scope::RowKind;
use crate::formats::structured::account::Problems;
use crate::model::{Offset, Offsets, WHOLE_TOPIC};
use crate::notice::Issue;

pub fn offsets(object: &Object, partition: u32, treatment: Treatment, problems: &mut Problems) -> Offsets {
    if object.has_error {
        problems.add(object.line, Issue::RowError);
        return Offsets::default();
    }
    let commit = if object.has(Field::Committed) { Field::Committed } else { Field::Offset };
    let [committed, mut end, start] = [commit, Field::End, Field::Start].map(|field| Offset::at(object.number(field)));
    let mut lag = object.number(Field::Lag).or(object.number(Field::TotalLag).filter(|_| partition == WHOLE_TOPIC));
    if let (None, Some((.., Some(lag_then)))) = (lag, object.commits.last()) {
        problems.add(object.line, Issue::LagAtCommit);
        lag = Some(*lag_then);
    }
    if matches!(treatment, Treatment::ZeroForUnknown)
        && (end.get(), lag) == (Some(0), Some(0))
        && committed.get() > Some(0)
    {
        (end, lag) = (Offset::UNKNOWN, None);
    }
    // Tools print a lag even without a commit or an end to measure it from.
    let is_baseless = (object.has(commit) && !committed.is_known())
        || object.number(Field::End).is_some_and(|end| end < 0)
        || (lag == Some(-1) && !committed.is_known());
    let offsets = Offsets { committed, end, start, printed_lag: Offset::signed(lag.filter(|_| !is_baseless)) };
    let is_clamped = lag == Some(0) && offsets.computed_lag().is_some_and(|computed| computed < 0);
    if matches!(treatment, Treatment::Script | Treatment::Typed(_)) && !is_clamped {
        problems.check_lag(object.line, &offsets);
    }
    offsets
}

pub fn kind(object: &Object, partition: u32, is_keyed: bool) -> RowKind {
    let has_position = object.has_any(&[Field::Committed, Field::Lag]);
    let is_anonymous = !object.has_any(&[Field::Group, Field::Topic]);
    match (object.has(Field::Offset), object.has_any(&[Field::End, Field::Start])) {
        _ if partition == WHOLE_TOPIC => RowKind::Sum,
        _ if has_position => RowKind::Row,
        (true, false) => RowKind::Offset { is_echoed: is_keyed && object.has(Field::Partition) },
        (true, true)
            if is_anonymous
                && object.has(Field::Start)
                && object.number(Field::Offset) == object.number(Field::End) =>
        {
            RowKind::RepeatedEnd
        }
        (false, true) => RowKind::Log,
        _ => RowKind::Row,
    }
}
