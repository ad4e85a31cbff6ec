//! What the input said, as plain data. Knows nothing of formats, wording or analysis.

mod access;
mod event;
mod evidence;
mod libraries;
mod names;
mod numbers;
mod packed;
mod position;
mod records;
mod status;
mod thread;
mod time;

pub use access::{Access, Call, CallPiece, Ending, pieces};
pub use event::{LogEvent, Reason, Speaker};
pub use evidence::{Evidence, Failure, GroupState, Origin, Scope, Seen, SettingSource, Side};
pub use libraries::is_library;
pub use names::{Name, Names, Owner, OwnerId, Owners, is_topic_name};
pub use numbers::{Floats, Integers};
pub use packed::{Observation, Observations, PackedEnds, PackedPositions};
pub use position::{Block, Offset, Offsets, Position, WHOLE_TOPIC};
pub use records::{Line, Records, Sources};
pub use status::{ConnectorState, MonitorStatus};
pub use thread::{Activity, Thread};
pub use time::{ClockZone, Moment};
