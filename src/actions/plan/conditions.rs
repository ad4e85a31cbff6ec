//! The conditions that a plan is asked about.

use super::deadline::{self, Due};
use crate::actions::{Options, Target};
use crate::error::Error;
use crate::locale::{Phrase, say};
use crate::settings::{Settings, number, whole};

#[derive(Clone, Copy)]
pub struct Conditions {
    pub members: Option<usize>,
    /// Factors on the present processing speed and produce rate.
    pub speed: f64,
    pub traffic: f64,
    pub deadline: Option<Due>,
}

impl Conditions {
    pub fn read(options: Options, target: Target, settings: &Settings) -> Result<Conditions, Error> {
        let speed =
            |text| factor(text).and_then(|speed| if speed > 0.0 { Ok(speed) } else { Err(factor_above_zero()) });
        Ok(Conditions {
            members: options.read("members", whole)?,
            speed: options.read("speed", speed)?.unwrap_or(1.0),
            traffic: options.read("traffic", factor)?.unwrap_or(1.0),
            deadline: options
                .read("deadline", deadline::parse)?
                .map(|due| Due::new(due, target, settings))
                .transpose()?,
        })
    }
}

/// `1.5`, `1.5x`, `150%` and `+50%` are the same.
fn factor(text: &str) -> Result<f64, Phrase> {
    let text = text.trim();
    let factor = match text.strip_suffix('%') {
        Some(change) if change.starts_with(['+', '-']) => number(change, -100.0).map(|change| 1.0 + change / 100.0),
        Some(share) => number(share, 0.0).map(|share| share / 100.0),
        None => number(text.trim_end_matches(['x', 'X', '×', '倍']), 0.0),
    };
    factor.map_err(|_| say!("a factor such as 1.5, 150% or +50%", "倍数，如 1.5、150% 或 +50%"))
}

fn factor_above_zero() -> Phrase {
    say!("a factor above zero", "大于零的倍数")
}
