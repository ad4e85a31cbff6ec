//! The settings that a diagnosis used, with private values hidden.

use super::SettingUsed;
use crate::report::ReportContext;

pub fn settings_used(cx: &ReportContext) -> Vec<SettingUsed> {
    let settings = cx.settings;
    let is_private = |name: &str| match name {
        "group" | "topic" | "columns" => settings.anonymize,
        "cluster" | "exclude" => settings.anonymize || !settings.groups.is_empty(),
        _ => false,
    };
    let given = settings.given().filter(|(name, _)| !["title", "notes"].contains(name)).map(|(name, value)| {
        let value = if is_private(name) { cx.word("(hidden)", "（已隐藏）") } else { value.to_owned() };
        SettingUsed { name: name.to_owned(), value, default: false }
    });
    let has_times = cx.metrics.groups.iter().any(|group| group.trend.as_ref().is_some_and(|trend| trend.is_timed));
    let thresholds = [
        Some(("skew-ratio", settings.skew_ratio.to_string())),
        Some(("skew-floor", settings.skew_floor.to_string())),
        has_times.then(|| ("stall-after", format!("{}s", settings.stall_after))),
    ];
    let defaults = thresholds.into_iter().flatten().filter(|(name, _)| settings.given().all(|(set, _)| set != *name));
    given.chain(defaults.map(|(name, value)| SettingUsed { name: name.to_owned(), value, default: true })).collect()
}
