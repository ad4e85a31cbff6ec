//! A reset plan as a document, and as rows for a spreadsheet.

use super::{ActionViews, MOST_ROWS};
use crate::actions::reset::{BACKUP_FILE, Bounded, CHANGES_FILE, Goal, Move, Reset};
use crate::locale::{Fact, say};
use crate::model::WHOLE_TOPIC;
use crate::report::Severity;
use crate::report::document::{Document, Element, Part};

const HEADINGS: [&str; 9] = [
    "group",
    "topic",
    "partition",
    "committed",
    "new_offset",
    "new_offset_low",
    "new_offset_high",
    "discarded",
    "replayed",
];

impl ActionViews {
    pub fn reset(&self, reset: &Reset) -> Document {
        let lead = Element::Lead {
            severity: Some(Severity::Warning),
            sentence: self.locale.say(&say!("A reset is never the first remedy.", "重置位点绝不是首选办法。")),
            detail: self.paragraph(&[Reset::warning()]),
        };
        let mut cost = vec![Element::Paragraph(self.paragraph(&reset.cost(self.locale.zone_name())))];
        cost.extend(self.moves(reset));
        cost.push(self.bullets(&reset.caveats()));
        let steps = reset.steps(self.locale).into_iter().zip(1..).flat_map(|(step, number)| {
            let heading = Element::Heading(format!("{number}. {}", self.locale.say(&step.title)));
            [heading, Element::Paragraph(self.paragraph(&step.advice)), Element::Code(step.commands)]
        });
        let mut parts = vec![
            Part::new("reset-warning", String::new(), vec![lead]),
            self.part("reset-cost", say!("What it costs", "代价"), cost),
            self.part("reset-steps", say!("Steps", "步骤"), steps.collect()),
        ];
        let backup = reset.backup().filter(|_| reset.moves.len() <= MOST_ROWS);
        parts.extend(backup.map(|rows| Part::new("reset-backup", BACKUP_FILE.to_owned(), vec![Element::Code(rows)])));
        self.document(say!("Reset plan for {name}", "{name}的位点重置计划", name = reset.target.name()), parts)
    }

    fn moves(&self, reset: &Reset) -> Vec<Element> {
        let new_offset = match reset.goal {
            Goal::Latest => say!("Log end", "最大位点"),
            Goal::Time(_) | Goal::Skip => say!("New offset", "新位点"),
        };
        let columns = [
            (say!("Partition", "分区"), false),
            (say!("Committed", "消费位点"), true),
            (new_offset, true),
            (say!("Discarded", "丢弃"), true),
            (say!("Replayed", "重放"), true),
        ];
        let row = |change: &Move| {
            [
                Some(reset.target.label(change.row).into()),
                change.row.offsets.committed.get().map(Fact::Id),
                change.to.map(|to| to.brief(|offset| Fact::Id(offset as i64))),
                change.discarded.map(|count| count.brief(Fact::Count)),
                change.replayed.map(|count| count.brief(Fact::Count)),
            ]
        };
        self.table(say!("Changes by partition", "各分区的变化"), columns, reset.moves.iter().map(row), CHANGES_FILE)
    }

    /// With headings. An unknown figure is an empty cell.
    pub fn reset_rows(reset: &Reset) -> Vec<[String; 9]> {
        let cell = |figure: Option<Bounded>, pick: fn(Bounded) -> i128| figure.map(|figure| pick(figure).to_string());
        let row = |&Move { row, to, discarded, replayed }: &Move| {
            [
                Some(reset.target.name().to_owned()),
                Some(reset.target.topic(row).to_owned()),
                (row.partition != WHOLE_TOPIC).then(|| row.partition.to_string()),
                row.offsets.committed.get().map(|offset| offset.to_string()),
                cell(to, |to| to.likely),
                cell(to, |to| to.least),
                cell(to, |to| to.most),
                cell(discarded, |count| count.likely),
                cell(replayed, |count| count.likely),
            ]
            .map(Option::unwrap_or_default)
        };
        [HEADINGS.map(str::to_owned)].into_iter().chain(reset.moves.iter().map(row)).collect()
    }
}
