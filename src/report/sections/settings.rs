//! The settings that a diagnosis used, so that it can be repeated.

use crate::locale::{Fact, Locale, fields, say};
use crate::report::ReportContext;
use crate::report::document::{Element, Part, Text};
use crate::report::json::{SettingUsed, settings_used};

fn spell_setting(locale: Locale, SettingUsed { name, value, .. }: &SettingUsed) -> String {
    let field = locale.fact(&Fact::Field(name.clone()));
    match name.as_str() {
        "anonymize" | "file-times" if locale.is_on_page => field,
        "date-order" | "bare-offsets" if locale.is_on_page => {
            format!("{field} = {}", fields::choice(value, locale.lang))
        }
        _ => format!("{field} = {value}"),
    }
}

pub fn settings_part(cx: &ReportContext) -> Part {
    let used = settings_used(cx);
    let line = |label: String, default: bool| {
        let listed = used.iter().filter(|setting| setting.default == default);
        let listed = Text::join(listed.map(|setting| spell_setting(cx.locale, setting).into()), ", ");
        (!listed.is_empty()).then(|| Text::from(label).then(cx.colon()).then(listed))
    };
    let zone = cx.say(say!("Time zone: {zone}", "时区：{zone}", zone = cx.locale.zone_name()));
    let lines = [line(cx.word("Set", "已设置"), false), line(cx.word("Defaults", "默认值"), true), Some(zone.into())];
    Part::new("settings", cx.word("Settings used", "使用的设置"), vec![Element::bullets(lines.into_iter().flatten())])
}
