//! What happened, where, when and why. Frames are named by their index in `Trend::frames`.

use crate::metrics::{Rates, StallGrade};
use crate::model::{Name, OwnerId};

/// One backlog, from when its cause began until it was cleared.
#[derive(Clone, Debug)]
pub struct Incident {
    pub scope: Scope,
    pub series: Vec<usize>,
    pub start: usize,
    /// It was under way at the first frame, so its start and its longest wait are only bounds.
    pub began_earlier: bool,
    /// Where its last cause ended and the recovery began.
    pub relieved: Option<usize>,
    /// The first frame without the backlog; `None` while it is open.
    pub end: Option<usize>,
    pub peak: usize,
    /// Summed over `series`.
    pub peak_lag: f64,
    /// Seconds. Lag alone cannot show it.
    pub longest_wait: Option<f64>,
    pub members_before: Option<u32>,
    /// At its end, or now while it is open.
    pub members_after: Option<u32>,
    /// The main one first. Never empty.
    pub causes: Vec<Attribution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Group,
    Topic(Name),
    Member(OwnerId),
    /// Those of `series`.
    Partitions,
}

/// One cause's part in an incident.
#[derive(Clone, Debug)]
pub struct Attribution {
    pub cause: Cause,
    pub scope: Scope,
    pub series: Vec<usize>,
    /// The members that hold `series`, where the input names them.
    pub owners: Vec<OwnerId>,
    pub from: usize,
    /// `None` while it goes on.
    pub until: Option<usize>,
    /// The offsets a second that it adds to the lag; per nominal second when there are no times.
    pub growth: f64,
    /// Its part of its incident's growth; in `Trend::causes`, of the group's present growth.
    pub share: f64,
    /// On `series`, while it lasted.
    pub rates: Rates,
    /// It rests on few samples, a short span, or a lag that slow commits could explain.
    pub is_tentative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    NoMembers(Standstill),
    StalledGroup(Standstill),
    StalledMember(Standstill),
    StuckPartition(Standstill),
    CrashLoop {
        standstill: Standstill,
        replacements: usize,
    },
    RebalanceLoop {
        standstill: Option<Standstill>,
        changes: usize,
    },
    Rewind,
    /// `ratio` is its traffic against its siblings'; `None` when they have next to none.
    HotPartition {
        ratio: Option<f64>,
    },
    /// `pace` is the share of what the other members get through.
    SlowMember {
        pace: f64,
    },
    /// It was as slow under the owner that it had until the frame `moved`.
    SlowPartition {
        pace: f64,
        moved: usize,
    },
    UnevenAssignment {
        held: usize,
        others_hold: usize,
    },
    Surge {
        before: Rates,
        during: Rates,
    },
    /// Unrelated groups that slowed at one moment have the same `shared` number.
    Slowdown {
        before: Rates,
        during: Rates,
        shared: Option<u32>,
    },
    MembersLeft {
        before: u32,
        after: u32,
        at: usize,
    },
    /// Members were added, and throughput did not rise.
    SharedBottleneck,
    TooFewMembers,
    PartitionLimit,
    /// Lag grew, and nothing sets these partitions apart.
    Unclear,
    /// The backlog neither grows nor shrinks, and its beginning was not captured.
    Standing,
    /// The backlog had formed before the capture.
    Unseen,
}

/// Commits that stand still while offsets wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standstill {
    pub grade: StallGrade,
    /// The log end moved meanwhile.
    pub has_traffic: bool,
}

/// Incidents of like cause that return at one time of day or at a fixed period.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// Indexes into `Trend::incidents`, oldest first.
    pub incidents: Vec<usize>,
    pub period: f64,
    /// The one whose start is typical of the others.
    pub typical: usize,
    /// Three periods have passed without one.
    pub has_ceased: bool,
}

impl Incident {
    pub fn main_cause(&self) -> &Attribution {
        &self.causes[0]
    }
}

impl Cause {
    /// The code of the finding that names it.
    pub fn code(&self) -> &'static str {
        match self {
            Cause::NoMembers(_) => "no-members",
            Cause::StalledGroup(_) => "stalled-group",
            Cause::StalledMember(_) => "stalled-member",
            Cause::StuckPartition(_) => "stuck-partition",
            Cause::CrashLoop { .. } => "crash-loop",
            Cause::RebalanceLoop { .. } => "rebalance-loop",
            Cause::Rewind => "offset-rewind",
            Cause::HotPartition { .. } => "hot-partition",
            Cause::SlowMember { .. } => "slow-member",
            Cause::SlowPartition { .. } => "slow-partition",
            Cause::UnevenAssignment { .. } => "uneven-assignment",
            Cause::Surge { .. } => "producer-surge",
            Cause::Slowdown { shared: None, .. } => "consumer-slowdown",
            Cause::Slowdown { .. } => "shared-slowdown",
            Cause::MembersLeft { .. } => "missing-members",
            Cause::SharedBottleneck => "shared-bottleneck",
            Cause::TooFewMembers => "too-few-members",
            Cause::PartitionLimit => "partition-limit",
            Cause::Unclear => "falling-behind",
            Cause::Standing => "standing-backlog",
            Cause::Unseen => "large-backlog",
        }
    }

    /// Members keep leaving and joining.
    pub fn is_loop(&self) -> bool {
        matches!(self, Cause::CrashLoop { .. } | Cause::RebalanceLoop { .. })
    }

    pub fn standstill(&self) -> Option<Standstill> {
        match *self {
            Cause::NoMembers(standstill)
            | Cause::StalledGroup(standstill)
            | Cause::StalledMember(standstill)
            | Cause::StuckPartition(standstill)
            | Cause::CrashLoop { standstill, .. } => Some(standstill),
            Cause::RebalanceLoop { standstill, .. } => standstill,
            _ => None,
        }
    }
}
