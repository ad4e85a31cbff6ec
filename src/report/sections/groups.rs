//! The triage table of a case with several groups.

use crate::locale::{Fact, say};
use crate::metrics::Verdict;
use crate::report::Reporter;
use crate::report::document::{Block, Part, Table, Text};
use crate::report::labels::{self, count_cell};
use crate::report::triage::{Standing, Triaged};

/// So few groups are all listed, dead or not.
const FEW_GROUPS: usize = 10;
const MOST_ROWS: usize = 25;

impl Reporter<'_> {
    pub(in crate::report) fn groups_part(&self, ranked: &[Triaged]) -> Part {
        let count = |wanted: Standing| ranked.iter().filter(|triaged| triaged.standing == wanted).count();
        let live = count(Standing::NeedsAttention) + count(Standing::Quiet);
        let listable = if ranked.len() <= FEW_GROUPS || live == 0 { ranked.len() } else { live };
        let (listed, rest) =
            ranked.split_at(count(Standing::NeedsAttention).clamp(FEW_GROUPS, MOST_ROWS).min(listable));
        let columns = vec![
            self.text_column("Group", "消费组"),
            self.number_column("Lag", "堆积量"),
            self.number_column("Members", "成员数"),
            self.text_column("Trend", "趋势"),
            self.number_column("Drain time", "消化时间"),
            self.text_column("Main finding", "主要结论"),
        ];
        let title = self.word("Groups, worst first", "消费组（按危害排序）");
        let rows = listed.iter().map(|triaged| self.triage_row(triaged)).collect();
        let mut blocks = vec![Block::Table(Table::new(title.clone(), columns, rows))];
        let left_out = |same: &[Triaged]| {
            let count = same.len();
            match same[0].standing {
                Standing::NeedsAttention => {
                    say!("{count} more that need attention", "另外{count}个需要关注的", count = count)
                }
                Standing::Quiet => say!("{count} with nothing found", "{count}个未发现问题的", count = count),
                Standing::Dead => say!("{count} without members", "{count}个没有成员的", count = count),
                Standing::ThrowAway => say!("{count} with throw-away ids", "{count}个使用一次性 ID 的", count = count),
            }
        };
        if !rest.is_empty() {
            blocks.push(Block::note(self.say(say!(
                "Not listed: {kinds}. The JSON and CSV reports have every group.",
                "未列出：{kinds}。JSON 和 CSV 报告包含全部消费组。",
                kinds = Fact::list(rest.chunk_by(|a, b| a.standing == b.standing).map(left_out))
            ))));
        }
        Part::new("groups", title, blocks)
    }

    fn triage_row(&self, triaged: &Triaged) -> Vec<Text> {
        let (metrics, lang) = (self.group(triaged.group), self.voice.lang);
        let headline = match triaged.headline {
            Some(finding) => self.badge(finding.severity).then(" ").then(self.graded_title(finding)),
            None => triaged.standing.label(lang).into(),
        };
        vec![
            self.group_link(triaged.group),
            count_cell(metrics.lag.get()),
            self.members_label(triaged.group).into(),
            (metrics.verdict != Verdict::Unknown).then(|| labels::verdict(metrics.verdict, lang)).into(),
            self.drain_label(metrics.drain()).into(),
            headline,
        ]
    }
}
