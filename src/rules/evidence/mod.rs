//! Rules that rest on topic descriptions, settings and client logs. They rank after the rules on offsets.
//!
//! A rule's file holds `pub const RULE: Rule = Rule { page: page!("its-code"), needs, replaces, check }`.

use super::Rule;

pub const RULES: &[Rule] = &[];
