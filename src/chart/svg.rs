//! A backend for plotters that writes SVG. Unlike its own, it gives each element the class that themes need.

use std::convert::Infallible;

use maud::{Markup, html};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind};

use super::colour::Paint;
use crate::report::printable;

pub struct Svg<'a> {
    pub size: (u32, u32),
    pub elements: &'a mut String,
}

type Written = Result<(), DrawingErrorKind<Infallible>>;

impl Svg<'_> {
    fn write(&mut self, colour: BackendColor, element: impl FnOnce(&Paint) -> Markup) -> Written {
        self.elements.push_str(&element(Paint::with_rgb(colour.rgb)).0);
        Ok(())
    }
}

/// Closed shapes are always filled, since no chart outlines one.
impl DrawingBackend for Svg<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Written {
        Ok(())
    }

    fn present(&mut self) -> Written {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Written {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Written {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Written {
        self.write(style.color(), |paint| {
            html! {
                polyline class=(paint.class()) stroke-dasharray=[paint.dashes()] stroke=(paint.hex())
                    stroke-width=(style.stroke_width()) fill="none" points=(listed(path)) {}
            }
        })
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Written {
        self.write(style.color(), |paint| {
            html! { polygon class=(paint.class()) fill=(paint.hex()) points=(listed(path)) {} }
        })
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, _: bool) -> Written {
        self.write(style.color(), |paint| {
            html! {
                rect class=(paint.class()) fill=(paint.hex()) x=(from.0) y=(from.1)
                    width=(to.0 - from.0) height=(to.1 - from.1) {}
            }
        })
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, style: &S, _: bool) -> Written {
        self.write(style.color(), |paint| {
            html! { circle class=(paint.class()) fill=(paint.hex()) cx=(x) cy=(y) r=(radius) {} }
        })
    }

    fn draw_text<S: BackendTextStyle>(&mut self, words: &str, style: &S, (x, y): BackendCoord) -> Written {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        let size = style.size() as i32;
        let middle = match style.anchor().v_pos {
            VPos::Top => y + size / 2,
            VPos::Center => y,
            VPos::Bottom => y - size / 2,
        };
        self.write(style.color(), |paint| {
            html! {
                text class=(paint.class()) fill=(paint.hex()) x=(x) y=(middle) dy="0.5ex" text-anchor=(anchor)
                    font-family=(style.family().as_str()) font-size=(size) { (printable(words)) }
            }
        })
    }
}

fn listed(path: impl IntoIterator<Item = BackendCoord>) -> String {
    path.into_iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
