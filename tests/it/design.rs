//! The rules of docs/architecture.md that can be read off the source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// What each module may import. All may use `error` and `secrets`.
const IMPORTS: [(&str, &str); 16] = [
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

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each Rust file's path below `src`, and its code without comments and unit tests.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let (name, text) = (
            path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
            fs::read_to_string(&path).unwrap(),
        );
        let code = text
            .split("#[cfg(test)]\nmod tests")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        (name, code.flat_map(|line| ["\n", line]).collect())
    };
    files(&root)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs") && !is_test_only(path))
        .map(read)
        .collect()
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
                [own, "error", "secrets"].contains(import) || allowed.split(' ').any(|allowed| allowed == *import)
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
fn the_files_of_the_table_reader_import_in_no_circle() {
    let sources = sources();
    let files = sources
        .iter()
        .filter_map(|(path, text)| Some((path.strip_prefix("formats/table/")?.strip_suffix(".rs")?, text)));
    let files: Vec<(&str, &String)> = files.filter(|(name, _)| *name != "mod").collect();
    let mut imports: BTreeMap<&str, Vec<&str>> = files.iter().map(|(name, text)| (*name, siblings(text))).collect();
    assert!(imports.len() > 15 && imports["reading"].contains(&"wrap"), "{imports:?}");
    // What `mod.rs` exports would hide a circle, so each file names the file that it imports from.
    for (name, text) in &files {
        assert!(!text.contains("formats::table"), "{name}");
        assert_eq!(imports[name].iter().find(|import| !imports.contains_key(*import)), None, "{name}");
    }
    while let Some(leaf) =
        imports.keys().copied().find(|name| imports[name].iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "these import in a circle, or from one: {imports:?}");
}

/// The first word of each path after `super::`.
fn siblings(text: &str) -> Vec<&str> {
    let lists = text.split("super::{").skip(1).flat_map(|rest| rest.split('}').next().unwrap().split(','));
    let listed = lists.map(|path| path.trim().split("::").next().unwrap());
    words_after(text, "super::").chain(listed).filter(|word| !word.is_empty()).collect()
}

#[test]
fn only_the_front_ends_touch_the_outside_world() {
    let outside = [
        "std::fs",
        "std::env",
        "std::net",
        "std::process",
        "SystemTime",
        "Instant::",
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
    fs::read_to_string(path.with_file_name("mod.rs")).is_ok_and(|parent| parent.contains(&declaration))
}
