//! The crate's own source, for the tests of its design.

use std::path::{Path, PathBuf};

/// Every Rust file in `folder` or below it.
pub fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Without its comment lines.
pub fn source_code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| ["\n", line]).collect()
}
