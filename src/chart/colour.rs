//! Colours. The SVG holds those of the light theme, so a saved chart stands alone; classes let a theme replace them.

use plotters::style::RGBColor;

use crate::report::document::chart::Colour;

/// How a colour is drawn.
pub struct Paint {
    colour: Colour,
    /// No two are alike, since this is all that plotters tells its backend.
    rgb: u32,
    name: &'static str,
}

const PAINTS: [Paint; 14 + Colour::SHADES + Colour::MEMBERS] = [
    Paint { colour: Colour::Main, rgb: 0x3d6aa8, name: "main" },
    Paint { colour: Colour::Second, rgb: 0x3b4454, name: "second" },
    Paint { colour: Colour::Forecast, rgb: 0x3d6aa9, name: "forecast" },
    Paint { colour: Colour::Flagged, rgb: 0xc47a08, name: "flagged" },
    Paint { colour: Colour::Break, rgb: 0xb3261e, name: "break" },
    Paint { colour: Colour::Event, rgb: 0x566073, name: "event" },
    Paint { colour: Colour::Blank, rgb: 0xeceff4, name: "blank" },
    Paint { colour: Colour::Incident, rgb: 0xf9dfae, name: "incident" },
    Paint { colour: Colour::Recovery, rgb: 0xfdf2dc, name: "recovery" },
    Paint { colour: Colour::Text, rgb: 0x1b2230, name: "text" },
    Paint { colour: Colour::Grid, rgb: 0xdde1e8, name: "grid" },
    Paint { colour: Colour::Label, rgb: 0x566072, name: "label" },
    Paint { colour: Colour::Shade(1), rgb: 0xd8e3f3, name: "shade-1" },
    Paint { colour: Colour::Shade(2), rgb: 0xabc2e3, name: "shade-2" },
    Paint { colour: Colour::Shade(3), rgb: 0x799dd0, name: "shade-3" },
    Paint { colour: Colour::Shade(4), rgb: 0x4874b3, name: "shade-4" },
    Paint { colour: Colour::Shade(5), rgb: 0x22467c, name: "shade-5" },
    Paint { colour: Colour::Member(1), rgb: 0x8fbcf0, name: "member-1" },
    Paint { colour: Colour::Member(2), rgb: 0x8fd694, name: "member-2" },
    Paint { colour: Colour::Member(3), rgb: 0xf7a8dc, name: "member-3" },
    Paint { colour: Colour::Member(4), rgb: 0xf2e070, name: "member-4" },
    Paint { colour: Colour::Member(5), rgb: 0x9296e8, name: "member-5" },
    Paint { colour: Colour::Member(6), rgb: 0x6fd6d0, name: "member-6" },
    Paint { colour: Colour::Member(7), rgb: 0xc3a58a, name: "member-7" },
    Paint { colour: Colour::Member(8), rgb: 0xc5dd5a, name: "member-8" },
    Paint { colour: Colour::Member(9), rgb: 0xc9a7f0, name: "member-9" },
    Paint { colour: Colour::Member(10), rgb: 0x5fb890, name: "member-10" },
    Paint { colour: Colour::Member(11), rgb: 0xffbe85, name: "member-11" },
    Paint { colour: Colour::Member(12), rgb: 0xf5a3a3, name: "member-12" },
    Paint { colour: Colour::OtherMember, rgb: 0xc8ccd4, name: "member-other" },
    Paint { colour: Colour::MemberText, rgb: 0x14171c, name: "member-text" },
];

impl Paint {
    pub fn of(colour: Colour) -> &'static Paint {
        PAINTS.iter().find(|paint| paint.colour == colour).unwrap_or(&PAINTS[0])
    }

    pub fn with_rgb((red, green, blue): (u8, u8, u8)) -> &'static Paint {
        PAINTS.iter().find(|paint| paint.rgb() == RGBColor(red, green, blue)).unwrap_or(&PAINTS[0])
    }

    pub fn rgb(&self) -> RGBColor {
        let [_, red, green, blue] = self.rgb.to_be_bytes();
        RGBColor(red, green, blue)
    }

    pub fn hex(&self) -> String {
        format!("#{:06x}", self.rgb)
    }

    /// Its class in `report.css`.
    pub fn class(&self) -> String {
        format!("colour-{}", self.name)
    }

    pub fn dashes(&self) -> Option<&'static str> {
        matches!(self.colour, Colour::Second | Colour::Forecast).then_some("10 7")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_keeps_its_class_on_the_way_through_plotters() {
        for paint in &PAINTS {
            let RGBColor(red, green, blue) = Paint::of(paint.colour).rgb();
            assert_eq!(Paint::with_rgb((red, green, blue)).name, paint.name);
        }
    }
}
