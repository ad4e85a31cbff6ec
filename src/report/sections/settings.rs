//! The settings that a diagnosis used, so that it can be repeated.

use crate::locale::{Fact, fields, say};
use crate::report::Reporter;
use crate::report::document::{Block, Part, Text};
use crate::report::json::SettingUsed;

impl Reporter<'_> {
    pub(in crate::report) fn settings_used(&self) -> Vec<SettingUsed> {
        let settings = self.settings;
        let is_private = |name: &str| match name {
            "group" | "topic" | "columns" => settings.anonymize,
            "cluster" | "exclude" => settings.anonymize || !settings.groups.is_empty(),
            _ => false,
        };
        let given = settings.given().filter(|(name, _)| !["title", "notes"].contains(name)).map(|(name, value)| {
            let value = if is_private(name) { self.word("(hidden)", "（已隐藏）") } else { value.to_owned() };
            SettingUsed { name: name.to_owned(), value, default: false }
        });
        let has_times =
            self.metrics.groups.iter().any(|group| group.trend.as_ref().is_some_and(|trend| trend.is_timed));
        let thresholds = [
            Some(("skew-ratio", settings.skew_ratio.to_string())),
            Some(("skew-floor", settings.skew_floor.to_string())),
            has_times.then(|| ("stall-after", format!("{}s", settings.stall_after))),
        ];
        let defaults =
            thresholds.into_iter().flatten().filter(|(name, _)| settings.given().all(|(set, _)| set != *name));
        given.chain(defaults.map(|(name, value)| SettingUsed { name: name.to_owned(), value, default: true })).collect()
    }

    fn spell_setting(&self, SettingUsed { name, value, .. }: &SettingUsed) -> String {
        let field = self.locale.fact(&Fact::Field(name.clone()));
        match name.as_str() {
            "anonymize" | "file-times" if self.locale.is_on_page => field,
            "date-order" | "bare-offsets" if self.locale.is_on_page => {
                format!("{field} = {}", fields::choice(value, self.locale.lang))
            }
            _ => format!("{field} = {value}"),
        }
    }

    pub(in crate::report) fn settings_part(&self) -> Part {
        let used = self.settings_used();
        let line = |label: String, default: bool| {
            let listed = used.iter().filter(|setting| setting.default == default);
            let listed = Text::join(listed.map(|setting| self.spell_setting(setting).into()), ", ");
            (!listed.is_empty()).then(|| Text::from(label).then(self.colon()).then(listed))
        };
        let zone = self.say(say!("Time zone: {zone}", "时区：{zone}", zone = self.locale.zone_name()));
        let lines =
            [line(self.word("Set", "已设置"), false), line(self.word("Defaults", "默认值"), true), Some(zone.into())];
        Part::new(
            "settings",
            self.word("Settings used", "使用的设置"),
            vec![Block::bullets(lines.into_iter().flatten())],
        )
    }
}
