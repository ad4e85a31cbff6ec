//! The triage table of a case with several groups.

use std::collections::BTreeMap;

use crate::locale::{Phrase, say};
use crate::metrics::Verdict;
use crate::report::Reporter;
use crate::report::document::{Block, Part, Table, Text};
use crate::report::labels::{self, count_cell};
use crate::report::triage::{Standing, Triaged};

const MOST_ROWS: usize = 25;

impl Reporter<'_> {
    /// A few groups are all listed. Of a cluster's, only those that need attention are.
    pub(in crate::report) fn groups_part(&self, ranked: &[Triaged]) -> Part {
        let troubled = ranked.iter().take_while(|triaged| triaged.standing == Standing::NeedsAttention).count();
        let (listed, rest) =
            ranked.split_at(if self.case().is_cluster() { troubled.min(MOST_ROWS) } else { ranked.len() });
        let columns = vec![
            self.text_column("Group", "消费组"),
            self.text_column("Kind", "类型"),
            self.number_column("Lag", "积压量"),
            self.number_column("Behind by", "落后时长"),
            self.number_column("Members", "消费者实例数"),
            self.text_column("Trend", "趋势"),
            self.number_column("Drain time", "追平时间"),
            self.text_column("Main finding", "主要结论"),
        ];
        let title = self.word("Groups, worst first", "消费组（按危害排序）");
        let rows = listed.iter().map(|triaged| self.triage_row(triaged)).collect();
        let table = (!listed.is_empty()).then(|| Block::Table(Table::new(title.clone(), columns, rows)));
        let blocks = table.into_iter().chain(self.folded(rest).map(|note| Block::note(self.say(note)))).collect();
        Part::new("groups", title, blocks)
    }

    /// Counts by kind.
    fn folded(&self, rest: &[Triaged]) -> Option<Phrase> {
        let mut counts: BTreeMap<(u8, &str), (usize, [Phrase; 2])> = BTreeMap::new();
        for triaged in rest {
            let metrics = self.group(triaged.group);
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
            self.say(say!(
                "{count} {kind}",
                "{count}个{kind}",
                count = count,
                kind = if count == 1 { one } else { many }
            ))
        };
        let kinds = counts.into_values().map(told).collect::<Vec<_>>().join(self.comma());
        (!rest.is_empty()).then(|| {
            say!(
                "Not listed: {kinds}. The JSON and CSV reports have every group.",
                "未列出：{kinds}。JSON 和 CSV 报告包含全部消费组。",
                kinds = kinds
            )
        })
    }

    fn triage_row(&self, triaged: &Triaged) -> Vec<Text> {
        let (metrics, lang) = (self.group(triaged.group), self.locale.lang);
        let headline = match triaged.headline {
            Some(finding) => self.badge(finding.severity).then(" ").then(self.graded_title(finding)),
            None => triaged.standing.label(lang).into(),
        };
        vec![
            self.group_link(triaged.group),
            metrics.kind.map(|kind| self.locale.say(&(kind.label)()[0])).into(),
            count_cell(metrics.lag.get()),
            self.age(triaged.group).and_then(|age| age.guess).map(|wait| self.locale.duration(wait)).into(),
            self.members_label(triaged.group).into(),
            (metrics.verdict != Verdict::Unknown).then(|| labels::verdict(metrics.verdict, lang)).into(),
            self.drain_label(metrics.drain()).into(),
            headline,
        ]
    }
}
