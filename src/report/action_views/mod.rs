//! The actions as documents.

mod plan;
mod plan_json;
mod reset;
mod scripts;

pub use plan_json::PlanJson;

use super::document::{ColumnHead, Document, Element, Part, Table, Text};
use crate::locale::{Fact, Locale, Phrase, say};

/// A longer table is cut, and says which file has the rest.
const MOST_ROWS: usize = 300;

/// Words the actions. It needs no analysis, since a capture script can be asked for without one.
pub struct ActionViews {
    pub locale: Locale,
    /// What the user must check before running anything, such as a name that may not be the real one.
    pub doubts: Vec<Phrase>,
}

impl ActionViews {
    fn document(&self, title: Phrase, mut parts: Vec<Part>) -> Document {
        if let Some(first) = parts.first_mut().filter(|_| !self.doubts.is_empty()) {
            first.elements.push(Element::Doubts {
                title: self.locale.word("Check first", "请先核对"),
                items: self.doubts.iter().map(|doubt| self.locale.say(doubt).into()).collect(),
            });
        }
        Document { title: self.locale.say(&title), subtitle: String::new(), parts }
    }

    fn part(&self, id: &'static str, title: Phrase, elements: Vec<Element>) -> Part {
        Part::new(id, self.locale.say(&title), elements)
    }

    fn paragraph(&self, sentences: &[Phrase]) -> Text {
        self.locale.paragraph(sentences.iter().map(|sentence| self.locale.say(sentence))).into()
    }

    fn bullets(&self, sentences: &[Phrase]) -> Element {
        Element::bullets(sentences.iter().map(|sentence| self.locale.say(sentence)))
    }

    /// `columns` are headings, each with whether it holds numbers. `file` holds every row.
    fn table<const N: usize>(
        &self,
        title: Phrase,
        columns: [(Phrase, bool); N],
        rows: impl ExactSizeIterator<Item = [Option<Fact>; N]>,
        file: &str,
    ) -> Vec<Element> {
        let rest = (rows.len() > MOST_ROWS).then(|| {
            say!(
                "{count} more rows are in {file}.",
                "其余{count}行见{file}。",
                count = rows.len() - MOST_ROWS,
                file = file
            )
        });
        let columns =
            columns.map(|(heading, is_numeric)| ColumnHead { heading: self.locale.say(&heading), is_numeric });
        let cells = |row: [Option<Fact>; N]| row.map(|cell| cell.map(|fact| self.locale.fact(&fact)).into()).into();
        let table = Table::new(self.locale.say(&title), columns.into(), rows.take(MOST_ROWS).map(cells).collect());
        [Element::Table(table)].into_iter().chain(rest.map(|rest| Element::note(self.locale.say(&rest)))).collect()
    }
}
