//! The page's binding and the command line use only the public API.
//!
//! The command is a crate of its own, so the compiler holds it to that unless it takes in the library's files.
//! `wasm.rs` is inside the library, where only these tests do.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sources::{rust_files, source_code};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names at the root of the library.
fn exports() -> BTreeSet<String> {
    let code = source_code(&source("lib.rs"));
    let used = code.split("\npub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let used = used.flat_map(|path| words(path.rsplit("::").next().unwrap()));
    let modules = code.split("\npub mod ").skip(1).map(|rest| words(rest).next().unwrap());
    used.chain(modules).map(str::to_owned).collect()
}

/// The first word of each path that starts with `root`, in a list or alone.
fn named_under<'a>(code: &'a str, root: &'a str) -> Vec<&'a str> {
    let paths = code.split(root).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| words(path).next()).collect()
}

/// The functions and the fields that only the library can use.
fn crate_only() -> [BTreeSet<String>; 2] {
    let code: String = rust_files(&source("")).iter().map(|path| source_code(path)).collect();
    let code = code.replace("pub(crate) const fn ", "pub(crate) fn ");
    ["pub(crate) fn ", "pub(crate) "].map(|before| named_under(&code, before).into_iter().map(str::to_owned).collect())
}

#[test]
fn the_front_ends_name_only_what_the_library_exports() {
    let exports = exports();
    assert!(exports.contains("Case") && exports.contains("workbench") && !exports.contains("case"), "{exports:?}");
    let command: String = rust_files(&source("cli")).iter().map(|path| source_code(path)).collect();
    let binding = source_code(&source("wasm.rs"));
    assert!(!binding.contains("super::"));
    for (code, root) in [(&binding, "crate::"), (&command, "laglens::")] {
        let named = named_under(code, root);
        assert!(named.contains(&"Case"), "{named:?}");
        assert_eq!(named.iter().find(|name| !exports.contains(**name)), None);
        assert!(!code.contains("#[path") && !code.contains("include!("));
    }
}

#[test]
fn a_case_and_its_analysis_have_nothing_that_only_the_library_can_use() {
    let files = rust_files(&source("case"));
    assert!(files.len() > 5);
    for path in &files {
        let code = fs::read_to_string(path).unwrap();
        // At the top of `case`, `pub(super)` is the whole crate too.
        let is_top = *path == source("case/mod.rs");
        assert!(!(code.contains("pub(crate)") || is_top && code.contains("pub(super)")), "{}", path.display());
    }
    let elsewhere = rust_files(&source("")).into_iter().filter(|path| !files.contains(path));
    for code in elsewhere.map(|path| source_code(&path)) {
        assert!(!code.contains("impl Case ") && !code.contains("impl Analysis "));
    }
}

#[test]
fn the_binding_uses_no_method_or_field_that_only_the_library_can() {
    let ([functions, fields], binding) = (crate_only(), source_code(&source("wasm.rs")));
    assert!(functions.contains("request") && fields.contains("anonymize"), "{functions:?} {fields:?}");
    let after_dots = binding.split('.').skip(1).filter_map(|rest| Some((rest, words(rest).next()?)));
    let (called, read): (Vec<_>, Vec<_>) = after_dots.partition(|(rest, name)| rest.starts_with(&format!("{name}(")));
    let of_types = ["Error::", "Lang::", "Settings::", "View::"].into_iter().flat_map(|it| named_under(&binding, it));
    let called: Vec<&str> = called.iter().map(|(_, name)| *name).chain(of_types).collect();
    assert!(called.contains(&"workbench") && called.contains(&"unreadable"), "{called:?}");
    assert_eq!(called.iter().find(|name| functions.contains(**name)), None);
    assert!(read.iter().any(|(_, name)| *name == "analysis"));
    assert_eq!(read.iter().map(|(_, name)| *name).find(|name| fields.contains(*name)), None);
}
