//! The one table reader. A header opens a table, and lines are tried as its rows until another opens or a command runs.

mod assignments;
mod delimited;
mod fast;
mod grammar;
mod headerless;
mod headings;
mod labelled;
mod logged;
mod names;
mod opening;
mod owner;
mod reading;
mod record;
mod roster;
mod row;
mod sentence;
mod spaced;
mod state;
mod stray;
mod taking;
mod vertical;
mod wrap;

pub use fast::read_clean_rows;
pub use headerless::{is_header_of_next, read as headerless};
pub use headings::{has_first_heading, has_parted_headings};
pub use labelled::read as labelled_row;
pub use logged::read as logged_piece;
pub use opening::{header, lacks_topic, split_at_header, text_before_header};
pub use reading::row;
pub use roster::state;
pub use sentence::numbers_of_sentence;
pub use state::name_rows_above;
pub use stray::{noise, unread_row};
pub use vertical::{MOST_COLUMNS as MOST_VERTICAL_COLUMNS, header as vertical_header};
pub use wrap::{next_piece, next_text};
