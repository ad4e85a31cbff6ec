//! The jobs of `src/report` import one way, as the table in its `mod.rs` says.

use std::collections::BTreeMap;
use std::path::Path;

use crate::sources::{rust_files, source_code};

#[test]
fn no_job_of_the_report_imports_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/report");
    let heading = std::fs::read_to_string(root.join("mod.rs")).unwrap();
    let rows = heading.lines().filter_map(|line| line.strip_prefix("//! | ")).enumerate();
    let layers: BTreeMap<&str, usize> =
        rows.flat_map(|(layer, row)| row.split('`').skip(1).step_by(2).map(move |job| (job, layer))).collect();
    let mut checked = 0;
    for path in rust_files(&root) {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let job = inside.iter().next().unwrap().to_str().unwrap();
        if ["mod", "schemas"].contains(&job) {
            continue;
        }
        // In a job's folder, `super` is the job itself.
        let is_top = inside.iter().count() == 1 || inside.ends_with("mod");
        let code = source_code(&path);
        let code = if is_top { code.replace("super::", "crate::report::") } else { code };
        for path in code.split("crate::report::").skip(1).map(|rest| rest.split(';').next().unwrap()) {
            let listed = path.strip_prefix('{').map_or(vec![path], |list| list.split(',').collect());
            for import in listed.iter().filter_map(|path| path.trim().split([':', '}']).next()) {
                assert!(layers.get(import) <= Some(&layers[job]), "{} imports {import}", inside.display());
                checked += usize::from(layers.contains_key(import));
            }
        }
    }
    assert!(checked > 100, "{checked}");
}
