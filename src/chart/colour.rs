//! Colours. The SVG holds those of the light theme, so a saved chart stands alone; classes let a theme replace them.

use crate::report::document::chart::Colour;

const SHADES: [&str; Colour::SHADES] = ["#d8e3f3", "#abc2e3", "#799dd0", "#4874b3", "#22467c"];
const MEMBERS: [&str; Colour::MEMBERS] = [
    "#8fbcf0", "#8fd694", "#f7a8dc", "#f2e070", "#9296e8", "#6fd6d0", "#c3a58a", "#c5dd5a", "#c9a7f0", "#5fb890",
    "#ffbe85", "#f5a3a3",
];

pub fn rgb(colour: Colour) -> &'static str {
    match colour {
        Colour::Main | Colour::Forecast => "#3d6aa8",
        Colour::Second => "#3b4454",
        Colour::Flagged => "#c47a08",
        Colour::Break => "#b3261e",
        Colour::Event | Colour::Label => "#566072",
        Colour::Blank => "#eceff4",
        Colour::Incident => "#f9dfae",
        Colour::Recovery => "#fdf2dc",
        Colour::Text => "#1b2230",
        Colour::Grid => "#dde1e8",
        Colour::Shade(number) => SHADES[number.clamp(1, Colour::SHADES) - 1],
        Colour::Member(number) => MEMBERS[number.clamp(1, Colour::MEMBERS) - 1],
        Colour::OtherMember => "#c8ccd4",
        Colour::MemberText => "#14171c",
    }
}

/// Its class in `report.css`.
pub fn class(colour: Colour) -> String {
    let name = match colour {
        Colour::Main => "main",
        Colour::Second => "second",
        Colour::Forecast => "forecast",
        Colour::Flagged => "flagged",
        Colour::Break => "break",
        Colour::Event => "event",
        Colour::Blank => "blank",
        Colour::Incident => "incident",
        Colour::Recovery => "recovery",
        Colour::Text => "text",
        Colour::Grid => "grid",
        Colour::Label => "label",
        Colour::Shade(number) => &format!("shade-{number}"),
        Colour::Member(number) => &format!("member-{number}"),
        Colour::OtherMember => "member-other",
        Colour::MemberText => "member-text",
    };
    format!("colour-{name}")
}
