//! Generates the JSON Schemas that ship in `schemas/`. A stale one is rewritten, and the test fails once.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::dump::Dump;
use super::json::Report;

fn check<T: JsonSchema>(name: &str) {
    let schema = SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<T>();
    let fresh = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = format!("{}/schemas/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&fresh) {
        std::fs::write(&path, fresh).unwrap();
        panic!("{path} was stale and has been rewritten; review and commit it");
    }
}

#[test]
fn the_dump_schema_is_current() {
    check::<Dump>("dump");
}

#[test]
fn the_report_schema_is_current() {
    check::<Report>("report");
}
