//! What an interactive page asks of a case, beyond its reports: views, live tables and the source view.
//!
//! Every query can be read with `serde` and every answer written, so a front end only carries them across.
//! Their text is plain, except in a field named `html`.
//!
//! ```
//! use laglens::workbench::{TableKind, TableQuery};
//!
//! let mut case = laglens::Case::default();
//! case.add("paste", "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30")?;
//! let analysis = case.analyze()?;
//! let query =
//!     TableQuery { table: TableKind::Groups, search: "bill".into(), filter: None, sort: None, page: 0, page_size: 10 };
//! let page = analysis.workbench(laglens::Lang::En).table(&query)?;
//! assert_eq!(page.rows[0][0].text, "billing");
//! # Ok::<(), laglens::Error>(())
//! ```

mod export;
mod overview;
mod refusal;
#[cfg(test)]
mod tests;

pub use crate::locale::fields::Piece;
pub use crate::report::workbench::{
    Cell, ColumnKind, Filter, GroupChoice, Heading, InputLine, Sort, SourcePage, SourceQuery, TableKind, TablePage,
    TableQuery, Tone,
};
pub use export::Export;
pub use overview::{Overview, SnapshotIdentity};
pub use refusal::{Bilingual, Refusal};

use serde::Serialize;

use super::explain::explain_in;
use super::{Analysis, Case, Format, Section};
use crate::error::Error;
use crate::formats::{self, Reading};
use crate::locale::fields::{pieces, unlinked};
use crate::locale::{Lang, Locale};
use crate::report::workbench::{self, SourceText};
use crate::report::{ReportContext, View, notice_items, printable, reply};

/// An analysis as a page shows it: in one language, and naming the page's fields where a report names flags.
#[derive(Clone, Copy)]
pub struct Workbench<'a> {
    analysis: &'a Analysis,
    lang: Lang,
}

/// The sections of one view.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Screen {
    /// Its path.
    pub view: String,
    pub sections: Vec<Section>,
}

/// An action as a page shows it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ActionResult {
    pub html: String,
    pub text: String,
    /// Each name with its content.
    pub files: Vec<(String, String)>,
}

/// A page of the runbook as a fragment of HTML; without a name, the index.
pub fn runbook(name: Option<&str>, lang: Lang) -> Result<String, Error> {
    explain_in(name, Format::Html, Locale::utc(lang).on_page())
}

impl Case {
    /// The source view of input that gave no analysis. It reads the input again, which [`Workbench::source`] spares.
    pub fn source(&self, query: &SourceQuery, lang: Lang) -> Result<SourcePage, Error> {
        let Case { files, settings, .. } = self;
        let Reading { records, notices, ledger, .. } = &formats::read(files, settings, &mut |_| {})?;
        let locale = Locale::utc(lang).on_page();
        Ok(SourceText { files, sources: &records.sources, ledger, notices, settings, locale }.page(query))
    }
}

impl Analysis {
    /// Its views for an interactive page.
    pub fn workbench(&self, lang: Lang) -> Workbench<'_> {
        Workbench { analysis: self, lang }
    }
}

impl<'a> Workbench<'a> {
    /// Fails for a view that the analysis does not have, as every method that takes one does.
    pub fn screen(self, view: &View) -> Result<Screen, Error> {
        Ok(Screen { view: view.to_string(), sections: self.analysis.sections_in(view, self.locale())? })
    }

    /// The views from the overview down to `view`. All but the last are links.
    pub fn trail(self, view: &View) -> Result<Vec<Cell>, Error> {
        let cx = self.context();
        Ok(workbench::trail(&cx, cx.focus(*view)?))
    }

    /// One page of a table, after its search, filter and order.
    pub fn table(self, query: &TableQuery) -> Result<TablePage, Error> {
        workbench::table(&self.context(), query)
    }

    /// The input line by line, with what became of each line. `case` must be the one that was analysed.
    pub fn source(self, case: &Case, query: &SourceQuery) -> SourcePage {
        let Analysis { timeline, ledger, notices, settings, .. } = self.analysis;
        SourceText { files: &case.files, sources: &timeline.sources, ledger, notices, settings, locale: self.locale() }
            .page(query)
    }

    /// What the engineer should know before sending the reply, and then the notices.
    pub fn notes(self) -> Vec<Vec<Piece>> {
        let Workbench { analysis, lang } = self;
        let notes = reply::notes(&analysis.context_in(analysis.customers_locale(lang).on_page()));
        let notices = notice_items(&analysis.notices, &analysis.timeline.sources, "", self.locale());
        let shown = |piece: Piece| Piece { text: printable(&piece.text).into_owned(), ..piece };
        let lines = notes.into_iter().chain(notices.iter().map(|item| item.plain()));
        lines.map(|line| pieces(&line).into_iter().map(shown).collect()).collect()
    }

    /// A snapshot's number and time. `index` counts from 0, oldest first.
    pub fn snapshot_name(self, index: u32) -> String {
        workbench::snapshot_name(&self.context(), index)
    }

    /// The groups for a menu: that of `view`, then the worst whose names match `search`, and the `chosen` id.
    pub fn group_choices(self, view: &View, search: &str, chosen: &str) -> Result<Vec<GroupChoice>, Error> {
        let cx = self.context();
        Ok(workbench::group_choices(&cx, cx.focus(*view)?, search, chosen, |group| self.analysis.group_id(group)))
    }

    /// As [`Analysis::act`].
    pub fn act(self, name: &str, options: &[(String, String)]) -> Result<ActionResult, Error> {
        let action = self.analysis.act_in(name, options, self.locale())?;
        let files = action.files.into_iter().map(|file| (file.name, unlinked(&file.content).into())).collect();
        Ok(ActionResult { html: action.html, text: unlinked(&action.text).into(), files })
    }

    fn locale(self) -> Locale {
        self.analysis.locale(self.lang).on_page()
    }

    /// For tables and menus, which name no field.
    fn context(self) -> ReportContext<'a> {
        self.analysis.context(self.lang)
    }
}
