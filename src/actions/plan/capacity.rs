//! What each member can process. A member that keeps up shows only its traffic, which is no more than a floor.

use std::collections::BTreeMap;

use super::workload::{Load, Workload, consume_error};
use crate::actions::Target;
use crate::metrics::thresholds::TYPED_ERROR;

/// Who holds each partition now.
pub struct Crew {
    /// With idle members.
    pub members: usize,
    /// In the order of `Target::rows`. Members are numbered as the range assignor sorts them, by id.
    pub assignment: Vec<usize>,
    /// The input has no owners, so the range assignor's shares stand in for them.
    pub is_assumed: bool,
}

impl Crew {
    /// `None` when the number of members is unknown or zero.
    pub fn of(target: Target, workload: &Workload, typed_members: Option<usize>) -> Option<Crew> {
        let timeline = target.timeline;
        let counted = target.metrics.member_count.map(|count| count as usize).filter(|count| *count > 0);
        if target.rows().all(|(_, row)| row.owner.is_member()) {
            let id = |owner| (timeline.names.text(timeline.owners.get(owner).member), owner);
            let mut ids: Vec<_> = target.metrics.members.iter().map(|member| id(member.owner)).collect();
            ids.sort_unstable();
            let numbers: BTreeMap<_, usize> = ids.iter().enumerate().map(|(number, id)| (id.1, number)).collect();
            let assignment = target.rows().map(|(_, row)| numbers[&row.owner]).collect();
            return Some(Crew { members: counted.unwrap_or(ids.len()), assignment, is_assumed: false });
        }
        let members = typed_members.or(counted)?;
        Some(Crew { members, assignment: workload.range_assignment(members), is_assumed: true })
    }
}

/// Offsets per second and member.
pub struct Capacity {
    /// Of each present member that holds a partition.
    present: Vec<f64>,
    /// Of a new member.
    pub typical: f64,
    pub least: f64,
    pub most: f64,
    /// `most` is only the traffic of a member that keeps up, which may be able to do more.
    pub is_most_a_floor: bool,
    /// Relative error of these rates.
    pub error: f64,
    /// How many backlogged members revealed it; zero when it was typed in.
    pub witnesses: usize,
}

/// What was seen of one member.
#[derive(Clone, Copy, Default)]
struct Witness {
    consume: f64,
    is_behind: bool,
    /// A stalled or unmeasured partition hides what the member could do.
    is_spoiled: bool,
    error: f64,
}

impl Capacity {
    pub fn of(&self, member: usize) -> f64 {
        self.present.get(member).copied().unwrap_or(self.typical)
    }

    /// A typed rate is the whole group's, and is taken as that of members working flat out.
    pub fn typed(group_rate: f64, loads: &[Load]) -> Option<Capacity> {
        let each = group_rate / loads.len() as f64;
        let capacity = Capacity {
            present: Vec::new(),
            typical: each,
            least: each,
            most: each,
            is_most_a_floor: false,
            error: TYPED_ERROR,
            witnesses: 0,
        };
        (each > 0.0).then_some(capacity)
    }

    pub fn measured(target: Target, crew: &Crew, loads: &[Load]) -> Option<Capacity> {
        let trend = target.trend().filter(|trend| trend.is_timed)?;
        let mut seen = vec![Witness::default(); loads.len()];
        for ((series, _), member) in target.rows().zip(&crew.assignment) {
            let Some(track) = trend.track(series) else { continue };
            let (unit, witness) = (&trend.units[track.unit], &mut seen[*member]);
            let consume = unit.rates.consume.map(|rate| rate / unit.tracks.len() as f64);
            witness.consume += consume.unwrap_or(0.0);
            witness.is_behind |= unit.is_behind;
            witness.is_spoiled |= consume.is_none() || target.is_stalled(series);
            witness.error = witness.error.max(consume_error(trend, unit.steady_since));
        }
        let reveals = |witness: &Witness| witness.is_behind && !witness.is_spoiled && witness.consume > 0.0;
        let mut rates: Vec<f64> = seen.iter().filter(|one| reveals(one)).map(|one| one.consume).collect();
        let (witnesses, revealed) = (rates.len(), median(&mut rates)?);
        let most_revealed = rates[witnesses - 1];
        // A member that keeps up with more than the backlogged ones manage is faster than they are.
        let floor = |(one, load): (&Witness, &Load)| if one.is_behind { one.consume } else { load.produce };
        let others = seen.iter().zip(loads).filter(|(one, _)| !reveals(one));
        rates.extend(others.map(floor).filter(|rate| *rate > revealed));
        let typical = median(&mut rates)?;
        let own = |pair: (&Witness, &Load)| if reveals(pair.0) { pair.0.consume } else { floor(pair).max(typical) };
        Some(Capacity {
            present: seen.iter().zip(loads).map(own).collect(),
            typical,
            least: rates[0],
            most: rates[rates.len() - 1],
            is_most_a_floor: rates[rates.len() - 1] > most_revealed,
            error: seen.iter().filter(|one| reveals(one)).map(|one| one.error).fold(0.0, f64::max),
            witnesses,
        })
    }
}

/// Sorts `values`.
fn median(values: &mut [f64]) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
}
