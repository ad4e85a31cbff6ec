//! Tables of partitions, and of one partition's samples.

use crate::locale::say;
use crate::model::WHOLE_TOPIC;
use crate::report::ReportContext;
use crate::report::document::{Element, Part};
use crate::report::loads::most_behind;
use crate::report::tables::{self, partitions};
use crate::timeline::Sample;

const MOST_SAMPLES: usize = 100;

/// The `most` of `series` that are furthest behind, out of `all` that the view covers.
pub fn partitions_part(cx: &ReportContext, series: Vec<usize>, most: usize, all: usize) -> Part {
    let is_sample = series.len() < all;
    let shown = most_behind(cx, series, most);
    let is_total = |series: &usize| cx.timeline.latest(*series).partition == WHOLE_TOPIC;
    let (title, rows_name) = match (shown.iter().any(is_total), shown.iter().all(is_total)) {
        (false, _) => (cx.word("Partitions", "分区"), say!("partitions", "分区")),
        (true, true) => (cx.word("Totals", "合计值"), say!("totals", "合计值")),
        (true, false) => {
            (cx.word("Partitions and totals", "分区与合计值"), say!("partitions and totals", "分区与合计值"))
        }
    };
    let Some(first) = shown.first().map(|series| cx.timeline.latest(*series).group) else {
        return Part::new("partitions", title, Vec::new());
    };
    let names_groups = shown.iter().any(|series| cx.timeline.latest(*series).group != first);
    let (rows, latest): (Vec<u32>, _) = (shown.iter().map(|series| *series as u32).collect(), partitions::latest(cx));
    let mut columns = partitions::identity(cx, names_groups);
    columns.extend(partitions::offsets(cx, latest, &rows));
    columns.extend(partitions::trend(cx));
    columns.extend(partitions::owner(cx, latest));
    let mut elements = vec![Element::Table(tables::lay_out(cx.locale, title.clone(), &columns, &rows))];
    let (most, scope) =
        (shown.len(), if is_sample { say!(" in the groups ranked first", "排名靠前的消费组中") } else { say!("", "") });
    elements.extend((all > most).then(|| {
        Element::note(cx.say(say!(
            "The {most} furthest behind{scope}, of {all} {rows}. The CSV report has them all.",
            "共{all}个{rows}，只列出{scope}积压最多的{most}个。CSV 报告包含全部{rows}。",
            most = most,
            scope = scope,
            rows = rows_name,
            all = all
        )))
    }));
    Part::new("partitions", title, elements)
}

pub fn samples_part(cx: &ReportContext, series: usize) -> Part {
    let (samples, title) = (cx.timeline.series(series), cx.word("Samples, latest first", "采样（最新的在前）"));
    let shown: Vec<Sample> = samples.iter().rev().take(MOST_SAMPLES).collect();
    let (rows, sample): (Vec<u32>, _) = ((0..shown.len() as u32).collect(), |row: u32| &shown[row as usize]);
    let mut columns = vec![partitions::snapshot(cx, sample)];
    columns.extend(partitions::offsets(cx, sample, &rows));
    columns.extend(partitions::owner(cx, sample));
    columns.push(partitions::source_line(cx, sample));
    let table = tables::lay_out(cx.locale, title.clone(), &columns, &rows);
    let cut = (samples.len() > MOST_SAMPLES).then(|| {
        say!(
            "The last {most} of {all} samples.",
            "共{all}次采样，只列出最后{most}次。",
            most = MOST_SAMPLES,
            all = samples.len()
        )
    });
    let elements = [Element::Table(table)].into_iter().chain(cut.map(|cut| Element::note(cx.say(cut))));
    Part::new("samples", title, elements.collect())
}
