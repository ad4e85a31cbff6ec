//! What the input said, as plain data. Knows nothing of formats, wording or analysis.

mod event;
mod evidence;
mod names;
mod position;
mod records;
mod time;

pub use event::{LogEvent, Reason, Speaker};
pub use evidence::{Evidence, Failure, GroupState, Origin, Scope, Seen, Side};
pub use names::{Name, Names, Owner, OwnerId, Owners};
pub use position::{Block, Offset, Offsets, Position, WHOLE_TOPIC};
pub use records::{Line, Records, Sources};
pub use time::Moment;
