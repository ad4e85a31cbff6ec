//! Which file imports which. An import leads to the file that defines the name, whichever `mod.rs` passes it on.

use std::collections::{BTreeMap, BTreeSet};

/// By module, such as `formats/table/row`.
pub type Graph<'s> = BTreeMap<&'s str, BTreeSet<&'s str>>;
/// The paths that each module names.
type Modules<'s> = BTreeMap<&'s str, Vec<Vec<&'s str>>>;

pub fn module_of(path: &str) -> &str {
    path.trim_end_matches(".rs").trim_end_matches("/mod")
}

/// The imports among the files of `folder`. A module counts as importing all of its children.
pub fn graph<'s>(sources: &'s [(String, String)], folder: &str) -> Graph<'s> {
    let inside = sources.iter().filter(|(path, _)| path.starts_with(folder));
    let modules: Modules = inside.map(|(path, text)| (module_of(path), paths(text))).collect();
    let imports = |module: &'s str| {
        let named = modules[module].iter().filter(|path| ["crate", "super"].contains(&path[0]));
        let children = modules.keys().copied().filter(|other| parent(other) == module);
        named.filter_map(|path| definer(&modules, module, path)).chain(children).filter(|to| *to != module).collect()
    };
    modules.keys().map(|module| (*module, imports(module))).collect()
}

/// All that `start` imports, at first or second hand.
pub fn reached<'s>(graph: &Graph<'s>, start: &str) -> BTreeSet<&'s str> {
    let (mut reached, mut open) = (BTreeSet::new(), Vec::from_iter(graph[start].clone()));
    while let Some(module) = open.pop() {
        if reached.insert(module) {
            open.extend(&graph[module]);
        }
    }
    reached
}

/// The modules that import themselves by way of others.
pub fn circle<'s>(graph: &Graph<'s>) -> Option<Vec<&'s str>> {
    let members: Vec<&str> = graph.keys().copied().filter(|module| reached(graph, module).contains(module)).collect();
    (!members.is_empty()).then_some(members)
}

fn parent(module: &str) -> &str {
    module.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn definer<'s>(modules: &Modules<'s>, from: &'s str, path: &[&str]) -> Option<&'s str> {
    let mut module = from;
    for (index, segment) in path.iter().enumerate() {
        let child = modules.get_key_value(format!("{module}/{segment}").trim_start_matches('/'));
        module = match (*segment, child) {
            ("crate", _) => "",
            ("super", _) => parent(module),
            ("self", _) => module,
            (_, Some((child, _))) => child,
            (name, None) => {
                let passed_on = modules.get(module)?.iter().find(|path| path.last() == Some(&name));
                let is_passed_on = index > 0 && modules.keys().any(|other| parent(other) == module);
                return passed_on.filter(|_| is_passed_on).map_or(Some(module), |path| definer(modules, module, path));
            }
        };
    }
    Some(module)
}

/// Every path of two segments or more, with the lists in braces spelled out.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut rest) = (Vec::new(), code);
    while let Some(start) = rest.find(is_in_name) {
        rest = read_tree(&rest[start..], Vec::new(), &mut paths);
    }
    paths
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Returns the text after the tree.
fn read_tree<'c>(code: &'c str, mut path: Vec<&'c str>, paths: &mut Vec<Vec<&'c str>>) -> &'c str {
    if let Some(mut rest) = code.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_tree(rest.trim_start(), path.clone(), paths);
            rest = rest.trim_start_matches(|c| c != ',' && c != '}').trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (name, rest) = code.split_at(code.find(|c| !is_in_name(c)).unwrap_or(code.len()));
    path.push(name);
    match rest.strip_prefix("::") {
        Some(more) => read_tree(more, path, paths),
        None => {
            paths.extend((path.len() > 1).then_some(path));
            rest
        }
    }
}
