//! The result of an analysis, and every form that it can be exported in.

use std::io::{self, Write};

use super::pseudonyms::Pseudonyms;
use crate::error::Error;
use crate::formats::Ledger;
use crate::locale::{Lang, Locale, TimeZone, say};
use crate::metrics::Metrics;
use crate::model::ClockZone;
use crate::notice::Notice;
use crate::render;
use crate::report::dump::Dump;
use crate::report::{ReportContext, View, json, notice_items, reply, saved_report, sections};
use crate::rules::{Findings, MeasuredCase, Severity};
use crate::settings::Settings;
use crate::timeline::Timeline;

/// A static report carries no more rows than this, so that it stays small enough to mail.
const MOST_SAVED_ROWS: usize = 100_000;

/// The diagnosis of a [`Case`](crate::Case). It can be worded in either language without analysing again.
///
/// ```
/// use laglens::{Case, Format, Lang};
///
/// let mut case = Case::default();
/// case.add("paste", "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30")?;
/// let analysis = case.analyze()?;
/// assert!(analysis.render(Format::Json, Lang::En).contains(r#""total_lag":30"#));
/// assert!(analysis.reply(Lang::Zh).contains("积压约 30 条消息"));
///
/// // The static report carries its data, so it reopens the case.
/// let mut reopened = Case::default();
/// reopened.add("report.html", analysis.render(Format::Html, Lang::En))?;
/// assert!(reopened.analyze()?.dump(Lang::En).contains(r#""committed":120"#));
/// # Ok::<(), laglens::Error>(())
/// ```
pub struct Analysis {
    pub(super) timeline: Timeline,
    pub(super) metrics: Metrics,
    pub(super) findings: Findings,
    pub(super) notices: Vec<Notice>,
    pub(super) ledger: Ledger,
    pub(super) settings: Settings,
    pub(super) pseudonyms: Pseudonyms,
}

/// The forms of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Aligned plain text.
    #[default]
    Text,
    /// Markdown, for a ticket or a wiki.
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
    /// One file with charts, no script and no request. It carries its data.
    Html,
    /// The versioned JSON report.
    Json,
    /// One row for every partition.
    Csv,
    /// One row for every incident.
    IncidentsCsv,
}

/// One part of a view, for a host page that gives it an `h2` and the styles of `report.css`.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Section {
    /// Such as `verdict`, `findings`, `incidents`, `charts` or `partitions`. No two sections of a view share one.
    pub id: &'static str,
    /// Plain text.
    pub title: String,
    /// Its links lead to `#` and the path of a [`View`], to `#line/N` or to `#runbook/CODE`.
    pub html: String,
}

impl Analysis {
    /// The report.
    pub fn render(&self, format: Format, lang: Lang) -> String {
        written(|out| self.write(format, lang, out))
    }

    /// Writes the report piece by piece, which spares memory for JSON and CSV. Give it a buffered writer.
    pub fn write(&self, format: Format, lang: Lang, mut out: impl Write) -> io::Result<()> {
        let cx = self.context(lang);
        let text = match format {
            Format::Json => return render::json::write(&json::report(&cx), &mut out),
            Format::Csv => return render::csv::partitions(json::partition_rows(&cx), &mut out),
            Format::IncidentsCsv => return render::csv::incidents(&json::incident_reports(&cx), &mut out),
            Format::Text => render::text::render(&sections::document(&cx), lang, false),
            Format::Markdown => render::markdown::render(&sections::document(&cx), lang),
            Format::Html => self.report_with_data(lang),
        };
        out.write_all(text.as_bytes())
    }

    /// The text report with a terminal's colour codes.
    pub fn render_for_terminal(&self, lang: Lang) -> String {
        render::text::render(&sections::document(&self.context(lang)), lang, true)
    }

    /// The HTML report without the data that would let it be reopened.
    pub fn report_without_data(&self, lang: Lang) -> String {
        let closing =
            lang.pick("The data is left out, so this file cannot be reopened.", "未附带数据，此文件无法重新打开分析。");
        render::html::report(&sections::document(&self.context(lang)), lang, None, closing)
    }

    fn report_with_data(&self, lang: Lang) -> String {
        let rows =
            self.timeline.sample_count(self.timeline.all_series()) + self.timeline.evidence.len() + self.notices.len();
        let data = (rows <= MOST_SAVED_ROWS).then(|| saved_report::pack(self.dump(lang).as_bytes()));
        let closing = match data {
            Some(_) => say!(
                "This file carries its data. Open it in LagLens to continue, or to add the next capture.",
                "此文件附带数据。用 LagLens 打开即可继续分析，或追加新的采集结果。"
            ),
            None => say!(
                "The data is left out, because the case has over {most} rows. Limit it to some groups or a shorter period to include it.",
                "数据超过{most}行，因此未附带。如需附带，请只保留部分消费组或缩短时间范围。",
                most = MOST_SAVED_ROWS
            ),
        };
        render::html::report(
            &sections::document(&self.context(lang)),
            lang,
            data.as_deref(),
            &self.locale(lang).say(&closing),
        )
    }

    /// Everything that was read, as JSON that is also an input format. `lang` words its notices.
    pub fn dump(&self, lang: Lang) -> String {
        let dump = Dump::new(&self.timeline, &self.notices, &self.settings, self.locale(lang));
        written(|out| render::json::write(&dump, out))
    }

    /// A plain-text answer for the ticket that fits one screen, with times in the customer's zone.
    pub fn reply(&self, lang: Lang) -> String {
        render::reply::render(&reply::reply(&self.context_in(self.customers_locale(lang))))
    }

    /// What the engineer should know before sending the [`reply`](Analysis::reply), beside the [`notices`](Analysis::notices).
    pub fn reply_notes(&self, lang: Lang) -> Vec<String> {
        let notes = reply::notes(&self.context_in(self.customers_locale(lang)));
        notes.iter().map(|note| render::printable(note).into_owned()).collect()
    }

    /// CSV of each pseudonym and the name that it stands for. Keep it apart from what you share.
    pub fn mapping(&self) -> String {
        let rows = self.pseudonyms.list.iter().map(|it| [it.kind, it.pseudonym.as_str(), it.original.as_str()]);
        written(|out| render::csv::table([["kind", "pseudonym", "original"]].into_iter().chain(rows), out))
    }

    /// The severity of the gravest finding, if there is any.
    pub fn worst_severity(&self) -> Option<Severity> {
        self.findings.ranked.iter().map(|finding| finding.severity).max()
    }

    /// One line for each kind of problem with the input, the gravest first.
    pub fn notices(&self, lang: Lang) -> Vec<String> {
        let items = notice_items(&self.notices, &self.timeline.sources, "", self.locale(lang));
        items.iter().map(|item| render::printable(&item.plain()).into_owned()).collect()
    }

    /// The parts of one view, for an interactive page. Fails for a view that this analysis does not have.
    pub fn sections(&self, view: &View, lang: Lang) -> Result<Vec<Section>, Error> {
        self.sections_in(view, self.locale(lang))
    }

    pub(super) fn sections_in(&self, view: &View, locale: Locale) -> Result<Vec<Section>, Error> {
        let parts = sections::parts(&self.context_in(locale), *view)?.into_iter();
        Ok(parts
            .map(|part| Section { id: part.id, html: render::html::section(&part, locale), title: part.title })
            .collect())
    }

    pub(super) fn locale(&self, lang: Lang) -> Locale {
        Locale { zone: self.settings.zone.unwrap_or_default(), ..Locale::utc(lang) }
    }

    pub(super) fn customers_locale(&self, lang: Lang) -> Locale {
        match self.timeline.zone {
            ClockZone::SecondsEast(east) if self.settings.zone.is_none() => {
                Locale { zone: TimeZone::SecondsEast(east), ..Locale::utc(lang) }
            }
            ClockZone::Unstated if self.settings.zone.is_none() => Locale { is_local: true, ..Locale::utc(lang) },
            _ => self.locale(lang),
        }
    }

    pub(super) fn context(&self, lang: Lang) -> ReportContext<'_> {
        self.context_in(self.locale(lang))
    }

    pub(super) fn context_in(&self, locale: Locale) -> ReportContext<'_> {
        let case = MeasuredCase { timeline: &self.timeline, metrics: &self.metrics, settings: &self.settings };
        ReportContext::new(case, &self.findings, &self.notices, locale)
    }
}

/// Writing to memory cannot fail, and every renderer writes UTF-8.
pub(super) fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).ok().and_then(|()| String::from_utf8(bytes).ok()).unwrap_or_default()
}
