//! The members of a plan: who holds what, and how fast each is.

use std::collections::BTreeMap;

use super::workload::{Workload, track_index};
use crate::actions::Target;
use crate::metrics::Speeds;
use crate::metrics::thresholds::TYPED_ERROR;
use crate::sorting::Sorting;

/// The present members, and which of them holds each partition.
pub struct PresentMembers {
    /// With idle members.
    pub members: usize,
    /// In the order of `Target::rows`. Members are numbered as the range assignor sorts them, by id.
    pub assignment: Vec<usize>,
    /// The input has no owners, so the range assignor's shares stand in for them.
    pub is_assumed: bool,
}

impl PresentMembers {
    /// `None` when the number of members is unknown or zero.
    pub fn of(target: Target, workload: &Workload, typed_members: Option<usize>) -> Option<PresentMembers> {
        let timeline = target.timeline;
        let counted = target.metrics.member_count.map(|count| count as usize).filter(|count| *count > 0);
        if target.rows().all(|(_, row)| row.owner.is_member()) {
            let id = |owner| (timeline.names.text(timeline.owners.get(owner).member), owner);
            let mut ids: Vec<_> = target.metrics.members.iter().map(|member| id(member.owner)).collect();
            ids.order();
            let numbers: BTreeMap<_, usize> = ids.iter().enumerate().map(|(number, id)| (id.1, number)).collect();
            let assignment = target.rows().map(|(_, row)| numbers[&row.owner]).collect();
            return Some(PresentMembers { members: counted.unwrap_or(ids.len()), assignment, is_assumed: false });
        }
        let members = typed_members.or(counted)?;
        Some(PresentMembers { members, assignment: workload.range_assignment(members), is_assumed: true })
    }

    /// The members that hold a partition.
    pub fn holders(&self) -> usize {
        self.assignment.iter().max().map_or(0, |last| last + 1)
    }
}

/// Offsets per second and member, as measured or typed.
pub struct MemberSpeeds {
    /// Of each present member that holds a partition.
    each: Vec<f64>,
    /// Of a new member.
    pub typical: f64,
    pub least: f64,
    pub most: f64,
    /// Relative error of these rates.
    pub error: f64,
    /// `None` when it was typed in.
    pub measured: Option<Speeds>,
}

impl MemberSpeeds {
    pub fn of(&self, member: usize) -> f64 {
        self.each.get(member).copied().unwrap_or(self.typical)
    }

    /// `most` is only the traffic of a member that keeps up, which may be able to do more.
    pub fn is_most_a_floor(&self) -> bool {
        self.measured.as_ref().is_some_and(|speeds| speeds.is_most_a_floor)
    }

    /// A typed rate is the whole group's, and is taken as that of members working flat out.
    pub fn typed(group_rate: f64, present: &PresentMembers) -> Option<MemberSpeeds> {
        let rate = group_rate / present.holders() as f64;
        let speeds = MemberSpeeds {
            each: Vec::new(),
            typical: rate,
            least: rate,
            most: rate,
            error: TYPED_ERROR,
            measured: None,
        };
        (rate > 0.0).then_some(speeds)
    }

    pub fn measured(speeds: Speeds, target: Target, present: Option<&PresentMembers>) -> MemberSpeeds {
        let Speeds { typical, least, most, error, .. } = speeds;
        let mut each = vec![typical; present.map_or(0, PresentMembers::holders)];
        for ((series, _), member) in target.rows().zip(present.iter().flat_map(|present| &present.assignment)) {
            if let Some(track) = track_index(target, series) {
                each[*member] = speeds.of_holder(track);
            }
        }
        MemberSpeeds { each, typical, least, most, error, measured: Some(speeds) }
    }
}
