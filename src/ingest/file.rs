//! One source of text: a paste, a file, an archive's entry, a sheet or a message of a mail.

use std::cmp::Ordering;

use super::mail::Letter;
use crate::notice::Issue;

/// Bytes in any owner, such as a vector or a mapped file.
pub struct Bytes(Box<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Bytes {
        Bytes(Box::new(owner))
    }

    /// Text that is decoded already. Its byte-order mark keeps the encoding option from applying to it.
    pub(super) fn of_text(utf8: &[u8]) -> Bytes {
        Bytes::new(["\u{feff}".as_bytes(), utf8].concat())
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

pub struct File {
    pub name: String,
    pub bytes: Bytes,
    /// Why it cannot be read as text, or not wholly.
    pub issue: Option<Issue>,
    /// Set if it is one message of a mail thread.
    pub(super) letter: Option<Letter>,
}

impl File {
    pub(super) fn new(name: &str, bytes: Bytes) -> File {
        File { name: name.to_owned(), bytes, issue: None, letter: None }
    }

    pub fn unread(name: &str, issue: Issue) -> File {
        File { issue: Some(issue), ..File::new(name, Bytes::new([])) }
    }
}

/// `lag2.txt` comes before `Lag10.txt`, whichever system wrote the paths.
pub fn name_order(a: &str, b: &str) -> Ordering {
    let plain = |path: &str| path.to_lowercase().replace('\\', "/");
    alphanumeric_sort::compare_str(plain(a), plain(b)).then_with(|| a.cmp(b))
}
