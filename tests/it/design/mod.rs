//! The rules of docs/architecture.md that can be read off the source.

mod imports;

use std::path::{Path, PathBuf};

use crate::sources::{rust_files, source_code};

/// What each module may import. All may use `error`, `secrets` and `sorting`.
const IMPORTS: [(&str, &str); 17] = [
    ("sorting", ""),
    ("secrets", ""),
    ("model", ""),
    ("locale", "model"),
    ("error", "locale"),
    ("notice", "model locale"),
    ("settings", "model locale"),
    ("ingest", "model locale notice settings"),
    ("formats", "model locale notice settings ingest"),
    ("timeline", "model locale notice settings"),
    ("kinds", "locale"),
    ("metrics", "model settings timeline kinds"),
    ("rules", "model locale settings timeline kinds metrics"),
    ("actions", "model locale settings timeline metrics"),
    ("report", "model locale notice settings ingest formats timeline kinds metrics rules actions"),
    ("chart", "locale report"),
    ("render", "locale ingest report chart"),
];

/// Each Rust file's path below `src`, and its code without comments and unit tests.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (name, source_code(&path).split("#[cfg(test)]\nmod tests").next().unwrap().to_owned())
    };
    let sources: Vec<_> = rust_files(&root).into_iter().filter(|path| !is_test_only(path)).map(read).collect();
    assert!(sources.len() > 300, "the sources are missing");
    sources
}

/// The word after each `prefix`.
fn words_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

fn module(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap()
}

#[test]
fn imports_flow_one_way() {
    let mut faults = Vec::new();
    for (path, text) in sources() {
        let own = module(&path);
        let is_allowed = |import: &&str| match IMPORTS.iter().find(|(module, _)| *module == own) {
            Some((_, allowed)) => {
                [own, "error", "secrets", "sorting"].contains(import)
                    || allowed.split(' ').any(|allowed| allowed == *import)
            }
            // The two front ends see only what the library exports.
            None if own == "wasm" => IMPORTS.iter().all(|(module, _)| module != import),
            None => ["case", "cli", "lib", "main"].contains(&own),
        };
        faults.extend(
            words_after(&text, "crate::")
                .filter(|import| !is_allowed(import))
                .map(|import| format!("{path} imports {import}")),
        );
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_rule_imports_a_rule_and_no_format_a_format() {
    let sources = sources();
    let families = [
        "rules/offsets/",
        "rules/evidence/",
        "rules/statuses/",
        "formats/text/",
        "formats/structured/",
        "formats/evidence/",
    ];
    let is_entry = |text: &str| {
        text.contains("pub const RULE:")
            || ["pub fn read(", "pub fn read<"].iter().any(|opening| text.contains(opening))
    };
    let entries =
        sources.iter().filter(|(path, text)| families.iter().any(|family| path.starts_with(family)) && is_entry(text));
    let entries: Vec<(&str, &str, &str)> = entries
        .map(|(path, text)| {
            (
                module(path),
                path.trim_end_matches(".rs").trim_end_matches("/mod").rsplit('/').next().unwrap(),
                text.as_str(),
            )
        })
        .collect();
    assert!(entries.len() > 50, "{}", entries.len());
    for (family, name, text) in &entries {
        let imports = || {
            ["super::", "text::", "structured::", "offsets::", "evidence::"]
                .into_iter()
                .flat_map(|prefix| words_after(text, prefix))
        };
        let sibling = entries.iter().find(|(other_family, other, _)| {
            other_family == family && other != name && imports().any(|import| import == *other)
        });
        assert_eq!(sibling.map(|sibling| sibling.1), None, "imported by {name}");
    }
}

#[test]
fn the_files_of_formats_import_in_no_circle() {
    let sources = sources();
    let graph = imports::graph(&sources, "formats");
    assert!(graph.len() > 90 && graph["formats/table/reading"].contains("formats/table/wrap"), "{graph:?}");
    assert_eq!(imports::circle(&graph), None);
}

#[test]
fn each_json_dialect_stands_alone() {
    let sources = sources();
    let dialects = json_dialects(&sources);
    assert!(dialects.len() >= 7 && dialects.contains(&"formats/structured/dump"), "{dialects:?}");
    assert_eq!(entanglements(&sources), [""; 0]);
}

/// The files that read a whole document by its types.
fn json_dialects(sources: &[(String, String)]) -> Vec<&str> {
    let is_reader = |line: &str| line.starts_with("pub fn read") && line.contains("(document: &mut Document) ->");
    let is_dialect = |text: &str| text.lines().any(is_reader);
    sources.iter().filter(|(_, text)| is_dialect(text)).map(|(path, _)| imports::module_of(path)).collect()
}

/// Where a dialect reaches another dialect or a format, or a format reaches a dialect, by way of any files.
fn entanglements(sources: &[(String, String)]) -> Vec<String> {
    let (graph, dialects) = (imports::graph(sources, "formats"), json_dialects(sources));
    let formats = sources.iter().filter(|(_, text)| text.contains("RawLine<'a>, line: &str) -> Result<bool, Error>"));
    let readers: Vec<&str> = formats.map(|(path, _)| imports::module_of(path)).chain(dialects.clone()).collect();
    let mut faults = Vec::new();
    for reader in readers.iter().filter(|reader| **reader != "formats/structured/json") {
        let barred = if dialects.contains(reader) { &readers } else { &dialects };
        let reached = imports::reached(&graph, reader).into_iter().filter(|other| barred.contains(other));
        faults.extend(reached.map(|other| format!("{reader} imports {other}")));
    }
    faults
}

#[test]
fn the_checks_of_formats_notice_an_import_however_it_is_spelled() {
    let sources = sources();
    let with = |path: &str, code: &str| {
        let mut sources = sources.clone();
        sources.iter_mut().find(|(own, _)| own == path).unwrap().1.push_str(code);
        sources
    };
    for (path, code) in [
        ("formats/shared/reader.rs", "\nuse crate::formats::table::next_text;"),
        ("formats/shared/ledger.rs", "\nuse crate::formats::{Reading as Whole};"),
        ("formats/structured/json/field.rs", "\nuse super::{keys::{self, Keys}, tokens};"),
        ("formats/table/row.rs", "\nfn f() { super::spaced::read() }"),
        ("formats/logs/text.rs", "\nuse super::LONGEST_MESSAGE;"),
    ] {
        let sources = with(path, code);
        let circle = imports::circle(&imports::graph(&sources, "formats")).unwrap_or_default();
        assert!(circle.contains(&imports::module_of(path)), "{path}: {code}");
    }
    for (path, code, reached) in [
        ("formats/structured/dump.rs", "\nuse super::arrays;", "dump imports formats/structured/arrays"),
        ("formats/structured/block.rs", "\nuse super::keda::read;", "arrays imports formats/structured/keda"),
        ("formats/structured/keda.rs", "\nuse super::dump::*;", "keda imports formats/structured/dump"),
    ] {
        assert!(entanglements(&with(path, code)).iter().any(|fault| fault.ends_with(reached)), "{path}: {code}");
    }
}

#[test]
fn only_the_front_ends_touch_the_outside_world() {
    let outside = [
        "std::fs",
        "std::env",
        "std::net",
        "std::process",
        "SystemTime",
        "time::Instant",
        "::now()",
        "TimeZone::system",
        "web_sys",
        "println!",
    ];
    for (path, text) in sources().iter().filter(|(path, _)| !["cli", "main", "wasm"].contains(&module(path))) {
        assert_eq!(outside.iter().find(|call| text.contains(**call)), None, "{path}");
    }
}

/// Its parent declares it under `#[cfg(test)]`.
fn is_test_only(path: &Path) -> bool {
    let declaration = format!("#[cfg(test)]\nmod {};", path.file_stem().unwrap().to_string_lossy());
    std::fs::read_to_string(path.with_file_name("mod.rs")).is_ok_and(|parent| parent.contains(&declaration))
}
