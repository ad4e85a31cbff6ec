//! The triage table of a case with several groups.

use std::collections::BTreeMap;

use crate::locale::{Phrase, say};
use crate::report::ReportContext;
use crate::report::document::{Element, Part};
use crate::report::tables::{self, groups};
use crate::report::triage::{Standing, Triaged};

const MOST_ROWS: usize = 25;

/// A few groups are all listed. Of a cluster's, only those that need attention are.
pub fn groups_part(cx: &ReportContext, ranked: &[Triaged]) -> Part {
    let troubled = ranked.iter().take_while(|triaged| triaged.standing == Standing::NeedsAttention).count();
    let (listed, rest) = ranked.split_at(if cx.case().is_cluster() { troubled.min(MOST_ROWS) } else { ranked.len() });
    let columns = [
        groups::name(cx, |group| group),
        groups::kind(cx),
        groups::lag(cx),
        groups::time_behind(cx),
        groups::members(cx),
        groups::trend(cx),
        groups::drain_time(cx),
        groups::main_finding(cx, ranked),
    ];
    let title = cx.word("Groups, worst first", "消费组（按危害排序）");
    let rows: Vec<u32> = listed.iter().map(|triaged| triaged.group).collect();
    let table = (!rows.is_empty()).then(|| Element::Table(tables::lay_out(cx.locale, title.clone(), &columns, &rows)));
    let elements = table.into_iter().chain(folded(cx, rest).map(|note| Element::note(cx.say(note)))).collect();
    Part::new("groups", title, elements)
}

/// Counts by kind.
fn folded(cx: &ReportContext, rest: &[Triaged]) -> Option<Phrase> {
    let mut counts: BTreeMap<(u8, &str), (usize, [Phrase; 2])> = BTreeMap::new();
    for triaged in rest {
        let metrics = cx.group(triaged.group);
        let (key, label): (_, fn() -> [Phrase; 2]) = match (triaged.standing, metrics.kind) {
            (Standing::NeedsAttention, _) => ((0, ""), || {
                [say!("more that needs attention", "需要关注的"), say!("more that need attention", "需要关注的")]
            }),
            (_, Some(kind)) => ((2, kind.name), kind.label),
            _ if metrics.harm.is_abandoned => {
                ((4, ""), || [say!("abandoned group", "废弃的消费组"), say!("abandoned groups", "废弃的消费组")])
            }
            (Standing::Quiet, None) => {
                ((1, ""), || [say!("application", "普通应用"), say!("applications", "普通应用")])
            }
            _ => ((3, ""), || {
                [
                    say!("other without members", "其他没有消费者实例的"),
                    say!("others without members", "其他没有消费者实例的"),
                ]
            }),
        };
        counts.entry(key).or_insert_with(|| (0, label())).0 += 1;
    }
    let told = |(count, [one, many]): (usize, [Phrase; 2])| {
        cx.say(say!("{count} {kind}", "{count}个{kind}", count = count, kind = if count == 1 { one } else { many }))
    };
    let kinds = counts.into_values().map(told).collect::<Vec<_>>().join(cx.comma());
    (!rest.is_empty()).then(|| {
        say!(
            "Not listed: {kinds}. The JSON and CSV reports have every group.",
            "未列出：{kinds}。JSON 和 CSV 报告包含全部消费组。",
            kinds = kinds
        )
    })
}
