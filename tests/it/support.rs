//! Helpers that every test module shares.

use std::path::{Path, PathBuf};

use laglens::{Case, Format, Lang, Settings};
use serde_json::Value;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub fn case(input: impl Into<Vec<u8>>, options: &[(&str, &str)]) -> Case {
    let mut settings = Settings::default();
    for (name, value) in options {
        settings.set(name, value).unwrap();
    }
    let mut case = Case::new(settings);
    case.add("input", input).unwrap();
    case
}

/// What `laglens parse` prints.
pub fn dump(input: impl Into<Vec<u8>>, options: &[(&str, &str)]) -> Value {
    serde_json::from_str(&case(input, options).analyze().unwrap().dump(Lang::En)).unwrap()
}

/// What `laglens analyze --format json` prints.
pub fn report(input: impl Into<Vec<u8>>, options: &[(&str, &str)]) -> Value {
    serde_json::from_str(&case(input, options).analyze().unwrap().render(Format::Json, Lang::En)).unwrap()
}
