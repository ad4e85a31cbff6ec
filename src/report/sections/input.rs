//! How the input was read, what is in doubt, and what could not be checked.

use crate::locale::{Fact, say};
use crate::notice::Effect;
use crate::report::document::{Element, Part, Text};
use crate::report::{ReportContext, wording};

pub fn doubts(cx: &ReportContext) -> Option<Element> {
    let items = notices_with(cx, |effect| effect == Effect::Doubt);
    let title = cx.word("The figures may be incomplete", "以上数值可能不完整");
    (!items.is_empty()).then_some(Element::Doubts { title, items })
}

fn notices_with(cx: &ReportContext, wanted: fn(Effect) -> bool) -> Vec<Text> {
    wording::notice_items(
        cx.notices.iter().filter(|notice| wanted(notice.issue.effect())),
        &cx.timeline.sources,
        cx.folder,
        cx.locale,
    )
}

/// For a group's part of a static report, which lists once, at its end, what every group lacks.
pub fn own_unchecked(cx: &ReportContext, group: u32) -> Vec<Element> {
    let common = cx.unchecked(None);
    let own = cx.unchecked(Some(group)).into_iter().filter(|need| !common.contains(need));
    let items: Vec<String> = own.map(|need| cx.say(need.explain())).collect();
    let lead = cx.word("Not checked for this group:", "该消费组未检查的项目：");
    if items.is_empty() { Vec::new() } else { vec![Element::Paragraph(lead.into()), Element::bullets(items)] }
}

pub fn unchecked_part(cx: &ReportContext, group: Option<u32>) -> Part {
    let items: Vec<String> = cx.unchecked(group).into_iter().map(|need| cx.say(need.explain())).collect();
    let elements = if items.is_empty() { Vec::new() } else { vec![Element::bullets(items)] };
    Part::new("unchecked", cx.word("Not checked", "未检查的项目"), elements)
}

pub fn input_part(cx: &ReportContext) -> Part {
    let read = say!(
        "Read {rows} in {snapshots} from {sources}.",
        "从{sources}读取了{snapshots}个快照，共{rows}行数据。",
        rows = Fact::Counted(cx.timeline.sample_count(cx.timeline.all_series()), "row", "rows"),
        snapshots = Fact::snapshots(cx.timeline.snapshots.len()),
        sources = Fact::list(cx.timeline.sources.names.iter().map(|name| cx.short_name(name)))
    );
    let items = notices_with(cx, |_| true);
    let is_clean = items.is_empty().then(|| say!("No line was repaired or left out.", "没有任何行被修复或遗漏。"));
    let mut elements = vec![Element::Paragraph(cx.locale.paragraph(cx.say_all([Some(read), is_clean])).into())];
    elements.extend((!items.is_empty()).then(|| Element::bullets(items)));
    Part::new("input", cx.word("How the input was read", "输入的读取情况"), elements)
}

/// The snapshots, and the period that they cover.
pub fn extent(cx: &ReportContext) -> String {
    let snapshots = &cx.timeline.snapshots;
    let times = || snapshots.iter().filter(|snapshot| !snapshot.is_spaced).filter_map(|snapshot| snapshot.time);
    let count = Fact::snapshots(snapshots.len());
    cx.say(match times().min().zip(times().max()) {
        Some((first, last)) => {
            say!(
                "{count}, {span}",
                "{count}个快照，{span}",
                count = count,
                span = wording::time_span(cx.locale, first, last)
            )
        }
        None => say!("{count}", "{count}个快照", count = count),
    })
}
