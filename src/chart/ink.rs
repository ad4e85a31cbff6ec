//! Colours. The SVG holds those of the light theme, so a saved chart stands alone; classes let a theme replace them.

use plotters::style::RGBColor;

use crate::report::charts::Colour;

pub const GRID: RGBColor = RGBColor(0xdd, 0xe1, 0xe8);
pub const LABEL: RGBColor = RGBColor(0x56, 0x60, 0x72);

const DASHED: &str = " stroke-dasharray=\"10 7\"";

/// Each colour occurs once, since it is all that tells one ink from another in the output of plotters.
const INKS: [(Colour, RGBColor, &str, &str); 12 + Colour::SHADES + Colour::MEMBERS] = [
    (Colour::Main, RGBColor(0x3d, 0x6a, 0xa8), "ink-main", ""),
    (Colour::Second, RGBColor(0x3b, 0x44, 0x54), "ink-second", DASHED),
    (Colour::Forecast, RGBColor(0x3d, 0x6a, 0xa9), "ink-forecast", DASHED),
    (Colour::Flagged, RGBColor(0xc4, 0x7a, 0x08), "ink-flagged", ""),
    (Colour::Break, RGBColor(0xb3, 0x26, 0x1e), "ink-break", ""),
    (Colour::Event, RGBColor(0x56, 0x60, 0x73), "ink-event", ""),
    (Colour::Blank, RGBColor(0xec, 0xef, 0xf4), "ink-blank", ""),
    (Colour::Incident, RGBColor(0xf9, 0xdf, 0xae), "ink-incident", ""),
    (Colour::Recovery, RGBColor(0xfd, 0xf2, 0xdc), "ink-recovery", ""),
    (Colour::Text, RGBColor(0x1b, 0x22, 0x30), "ink-text", ""),
    (Colour::Shade(1), RGBColor(0xd8, 0xe3, 0xf3), "ink-shade-1", ""),
    (Colour::Shade(2), RGBColor(0xab, 0xc2, 0xe3), "ink-shade-2", ""),
    (Colour::Shade(3), RGBColor(0x79, 0x9d, 0xd0), "ink-shade-3", ""),
    (Colour::Shade(4), RGBColor(0x48, 0x74, 0xb3), "ink-shade-4", ""),
    (Colour::Shade(5), RGBColor(0x22, 0x46, 0x7c), "ink-shade-5", ""),
    (Colour::Member(1), RGBColor(0x8f, 0xbc, 0xf0), "ink-member-1", ""),
    (Colour::Member(2), RGBColor(0x8f, 0xd6, 0x94), "ink-member-2", ""),
    (Colour::Member(3), RGBColor(0xf7, 0xa8, 0xdc), "ink-member-3", ""),
    (Colour::Member(4), RGBColor(0xf2, 0xe0, 0x70), "ink-member-4", ""),
    (Colour::Member(5), RGBColor(0x92, 0x96, 0xe8), "ink-member-5", ""),
    (Colour::Member(6), RGBColor(0x6f, 0xd6, 0xd0), "ink-member-6", ""),
    (Colour::Member(7), RGBColor(0xc3, 0xa5, 0x8a), "ink-member-7", ""),
    (Colour::Member(8), RGBColor(0xc5, 0xdd, 0x5a), "ink-member-8", ""),
    (Colour::Member(9), RGBColor(0xc9, 0xa7, 0xf0), "ink-member-9", ""),
    (Colour::Member(10), RGBColor(0x5f, 0xb8, 0x90), "ink-member-10", ""),
    (Colour::Member(11), RGBColor(0xff, 0xbe, 0x85), "ink-member-11", ""),
    (Colour::Member(12), RGBColor(0xf5, 0xa3, 0xa3), "ink-member-12", ""),
    (Colour::OtherMember, RGBColor(0xc8, 0xcc, 0xd4), "ink-member-other", ""),
    (Colour::MemberText, RGBColor(0x14, 0x17, 0x1c), "ink-member-text", ""),
];

fn entry(ink: Colour) -> &'static (Colour, RGBColor, &'static str, &'static str) {
    INKS.iter().find(|entry| entry.0 == ink).unwrap_or(&INKS[0])
}

pub fn colour(ink: Colour) -> RGBColor {
    entry(ink).1
}

pub fn class(ink: Colour) -> &'static str {
    entry(ink).2
}

/// plotters writes no classes. It escapes quotes in text, so a name cannot pass for a colour.
pub fn classify(svg: &str) -> String {
    let inks = INKS.iter().map(|(_, colour, class, dashes)| (*colour, *class, *dashes));
    let inks = inks.chain([(GRID, "ink-grid", ""), (LABEL, "ink-label", "")]);
    inks.fold(svg.to_owned(), |svg, (RGBColor(red, green, blue), class, dashes)| {
        let value = format!("\"#{red:02X}{green:02X}{blue:02X}\"");
        svg.replace(&value, &format!("{value} class=\"{class}\"{dashes}"))
    })
}
