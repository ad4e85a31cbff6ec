//! The runbook, in any of the report's formats.

use serde::Serialize;

use super::Format;
use super::analysis::written;
use crate::error::Error;
use crate::locale::{Lang, Locale, say};
use crate::render;
use crate::report::runbook;
use crate::rules::Page;

#[derive(Serialize)]
struct RunbookEntry {
    name: &'static str,
    title: &'static str,
    markdown: &'static str,
}

/// The runbook's page for a finding code or a guide; without a name, the index.
///
/// [`Format::Html`] gives a fragment whose headings start at `h2`. JSON and CSV list each page's name, title and
/// Markdown. Fails for a name that the runbook lacks, and for [`Format::IncidentsCsv`].
///
/// ```
/// use laglens::{Format, Lang, explain};
///
/// assert!(explain(None, Format::Text, Lang::En)?.contains("glossary"));
/// assert!(explain(Some("triage"), Format::Markdown, Lang::Zh)?.starts_with("# 排查顺序"));
/// # Ok::<(), laglens::Error>(())
/// ```
pub fn explain(name: Option<&str>, format: Format, lang: Lang) -> Result<String, Error> {
    explain_in(name, format, Locale::utc(lang))
}

pub(super) fn explain_in(name: Option<&str>, format: Format, locale: Locale) -> Result<String, Error> {
    let lang = locale.lang;
    let page = name.map(runbook::find).transpose()?;
    let document = page.map_or_else(|| runbook::index(lang), |page| runbook::page(&page, lang));
    let pages = page.map_or_else(|| runbook::listing().concat(), |page| vec![page]);
    let entry = |page: &Page| RunbookEntry {
        name: page.name,
        title: runbook::title(page, lang),
        markdown: page.markdown(lang),
    };
    Ok(match format {
        Format::Text => render::text::render(&document, lang, false),
        Format::Markdown => {
            page.map_or_else(|| render::markdown::render(&document, lang), |page| page.markdown(lang).into())
        }
        Format::Html => render::html::fragment(&document, locale),
        Format::Json => written(|out| render::json::write(&pages.iter().map(entry).collect::<Vec<_>>(), out)),
        Format::IncidentsCsv => {
            return Err(Error::request(say!("The runbook has no incidents to list.", "处理手册中没有可列出的事件。")));
        }
        Format::Csv => {
            let rows = pages.iter().map(entry).map(|entry| [entry.name, entry.title, entry.markdown]);
            written(|out| render::csv::table([["name", "title", "markdown"]].into_iter().chain(rows), out))
        }
    })
}
