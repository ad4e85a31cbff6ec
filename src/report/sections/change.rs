//! The figures before and after a change of members, owners or speed.

use crate::locale::{Phrase, say};
use crate::metrics::{Change, Side, Trend};
use crate::report::cells::{count_cell, number_column, rate_cell, text_column};
use crate::report::document::{Element, Part, Table, Text};
use crate::report::labels::signed;
use crate::report::{ReportContext, wording};

pub fn change_part(cx: &ReportContext, group: u32) -> Part {
    let title = cx.word("Before and after", "变更前后对比");
    let elements =
        wording::timed_change(cx, group).zip(wording::change_sentence(cx, group)).map(|((trend, change), sentence)| {
            vec![
                Element::Paragraph(sentence.into()),
                Element::Table(change_table(cx, group, trend, change, title.clone())),
            ]
        });
    Part::new("change", title, elements.unwrap_or_default())
}

fn change_table(cx: &ReportContext, group: u32, trend: &Trend, change: &Change, title: String) -> Table {
    let row = |label: Phrase, cell: &dyn Fn(&Side) -> Text| {
        let cells = [cell(&change.before), cell(&change.after)];
        cells
            .iter()
            .any(|cell| !cell.is_empty())
            .then(|| [Text::from(cx.say(label))].into_iter().chain(cells).collect())
    };
    let each = |side: &Side| Some(side.rates.consume? / f64::from(side.members.filter(|count| *count > 0)?));
    let net = |side: &Side| side.net_rate().map(|net| signed(net, cx.locale.rate(net))).into();
    let rows = [
        row(say!("As of", "截至"), &|side| cx.snapshot_name(group, trend.frames[side.to].snapshot).into()),
        row(say!("Members", "消费者实例数"), &|side| count_cell(side.members)),
        row(say!("Produce", "生产速率"), &|side| rate_cell(cx.locale, side.rates.produce)),
        row(say!("Consume", "消费速率"), &|side| rate_cell(cx.locale, side.rates.consume)),
        row(say!("Consume per member", "每个消费者实例的消费速率"), &|side| {
            rate_cell(cx.locale, each(side))
        }),
        row(say!("Lag", "积压量"), &|side| count_cell(Some(side.lag.round() as i128))),
        row(say!("Trend of the lag", "积压变化速度"), &net),
    ];
    let columns = vec![
        text_column(cx.locale, "Figure", "指标"),
        number_column(cx.locale, "Before", "变更前"),
        number_column(cx.locale, "After", "变更后"),
    ];
    Table::new(title, columns, rows.into_iter().flatten().collect())
}
