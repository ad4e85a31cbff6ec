//! Each consumer thread, followed through the dumps that hold it.

use std::collections::BTreeMap;

use crate::model::{Evidence, Line, Seen, Thread};
use crate::sorting::Sorting;

/// Oldest first, and never empty.
pub struct Sightings<'a>(Vec<(&'a Thread, Line)>);

/// A thread that is only guessed to be a consumer's is kept when there is no surer one.
pub fn of(evidence: &[Evidence]) -> Vec<Sightings<'_>> {
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    for item in evidence {
        if let Seen::Thread(thread) = &item.seen {
            // A header that was cut short has no id to follow.
            let key = (thread.id, if thread.id == 0 { threads.len() } else { 0 });
            threads.entry(key).or_default().push((&**thread, item.line));
        }
    }
    let mut all: Vec<Sightings> = threads.into_values().map(Sightings).collect();
    for Sightings(seen) in &mut all {
        seen.order_by_key(|(thread, line)| (thread.taken_ms, *line));
        // A dump that was both pasted and attached is one moment.
        seen.dedup_by(|(a, _), (b, _)| a.taken_ms.is_some() && a.taken_ms == b.taken_ms);
    }
    if !all.iter().all(Sightings::is_guess) {
        all.retain(|thread| !thread.is_guess());
    }
    all
}

impl<'a> Sightings<'a> {
    pub fn last(&self) -> &'a Thread {
        self.0[self.0.len() - 1].0
    }

    pub fn line(&self) -> Line {
        self.0[self.0.len() - 1].1
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_guess(&self) -> bool {
        self.0.iter().all(|(thread, _)| thread.is_guess)
    }

    pub fn ever_waits(&self) -> bool {
        self.0.iter().any(|(thread, _)| thread.activity.waits_in_application())
    }

    /// Several dumps, all with the same place.
    pub fn stays(&self) -> bool {
        let last = self.last();
        self.count() > 1 && self.0.iter().all(|(it, _)| (it.activity, &it.frame) == (last.activity, &last.frame))
    }

    /// For how many seconds it used no processor time. A busy thread may be found in one place again and again.
    pub fn frozen_seconds(&self) -> Option<f64> {
        let (first, last) = (self.0[0].0, self.last());
        let span = last.taken_ms?.saturating_sub(first.taken_ms?);
        (self.stays() && span > 0 && first.cpu_us? == last.cpu_us?).then_some(span as f64 / 1e3)
    }
}
