//! The one table reader. A header opens a table, and lines are tried as its rows until another opens or a command runs.

mod assignment;
mod delimited;
mod disguised;
mod fast;
mod header;
mod headerless;
mod headings;
mod labelled;
mod names;
mod opening;
mod owner;
mod reading;
mod record;
mod roster;
mod row;
mod spaced;
mod state;
mod stray;
mod taking;
mod vertical;
mod wrap;

pub use assignment::Assignments;
pub use disguised::{coloured_row, logged_piece};
pub use fast::read_clean_rows;
pub use headerless::read as headerless;
pub use labelled::read as labelled_row;
pub use opening::{header, lacks_topic, split_at_header, text_before_header};
pub use reading::row;
pub use roster::state;
pub use state::{Table, name_rows_above};
pub use stray::{noise, unread_row};
pub use vertical::header as vertical_header;
pub use wrap::{next_piece, next_text};
