//! The runbook pages, compiled in from `docs/runbook`, so that the page, `explain` and the docs share one source.

use crate::locale::Lang;

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub name: &'static str,
    pub en: &'static str,
    pub zh: &'static str,
}

impl Page {
    pub fn markdown(&self, lang: Lang) -> &'static str {
        lang.pick(self.en, self.zh)
    }
}

macro_rules! page {
    ($name:literal) => {
        $crate::rules::Page {
            name: $name,
            en: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/runbook/en/", $name, ".md")),
            zh: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/runbook/zh/", $name, ".md")),
        }
    };
}
pub(crate) use page;

/// The pages that belong to no finding.
pub const GUIDES: [Page; 7] = [
    page!("triage"),
    page!("definitions"),
    page!("remedies"),
    page!("settings"),
    page!("beyond-the-consumer"),
    page!("monitoring"),
    page!("glossary"),
];
