//! The data-risk figure, for a group and for a whole case.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::Retention;
use crate::report::document::Figure;
use crate::report::triage::Triaged;
use crate::report::{Reporter, Severity};
use crate::rules::Finding;

/// Findings that mean that records were or will be missed.
const LOSS_CODES: [&str; 6] =
    ["records-lost", "retention-risk", "offset-skip", "offset-out-of-range", "log-reset", "commit-beyond-end"];

fn is_loss(finding: &Finding) -> bool {
    finding.severity > Severity::Info && LOSS_CODES.contains(&finding.code)
}

impl<'a> Reporter<'a> {
    fn loss_finding(&self, group: u32) -> Option<&'a Finding> {
        self.findings_of(group).find(|finding| is_loss(finding))
    }

    pub(in crate::report) fn risk_severity(&self, group: u32) -> Option<Severity> {
        self.loss_finding(group).map(|finding| finding.severity)
    }

    pub(in crate::report) fn risk(&self, group: u32) -> Figure {
        let metrics = self.group(group);
        let retention = metrics.retention.as_deref();
        let checked = retention.map_or(0, |retention| retention.checked);
        let (value, note) = match (retention.and_then(|retention| self.loss(retention)), self.loss_finding(group)) {
            (Some(loss), _) => loss,
            (None, Some(finding)) => self.found_loss(finding),
            (None, None) if checked == 0 => {
                (say!("Not checked", "未检查"), say!("Needs log start offsets", "需要最小位点"))
            }
            (None, None) => {
                (say!("None seen", "未发现"), say!("No commit is below its log start", "消费位点均不低于最小位点"))
            }
        };
        let partial = (1..metrics.lag.single_partitions()).contains(&checked).then(|| {
            say!(
                "Checked on {checked} of {all} partitions",
                "{all}个分区中只检查了{checked}个",
                checked = checked,
                all = metrics.lag.single_partitions()
            )
        });
        let figure =
            self.figure(say!("Data risk", "丢数据风险"), Some(self.say(value)), self.say_all([Some(note), partial]));
        Figure { severity: self.risk_severity(group), ..figure }
    }

    pub(in crate::report) fn case_risk(&self, ranked: &[Triaged]) -> Figure {
        let is_checked = |group: u32| self.group(group).retention.as_ref().is_some_and(|known| known.checked > 0);
        let checked = ranked.iter().filter(|triaged| is_checked(triaged.group)).count();
        let at_risk: Vec<(u32, Severity)> =
            ranked.iter().filter_map(|triaged| Some((triaged.group, self.risk_severity(triaged.group)?))).collect();
        let coverage = say!(
            "Log starts are known for {checked} of {all} groups",
            "{all}个消费组中有{checked}个已知最小位点",
            checked = checked,
            all = ranked.len()
        );
        let ungrouped = self.findings.ranked.iter().find(|finding| finding.groups.is_empty() && is_loss(finding));
        let (value, note) = match (&at_risk[..], checked) {
            ([], _) if let Some(finding) = ungrouped => self.found_loss(finding),
            ([], 0) => (say!("Not checked", "未检查"), say!("Needs log start offsets", "需要最小位点")),
            ([], _) => (say!("None seen", "未发现"), coverage),
            ([(worst, _), ..], _) => (
                say!("{groups}", "{groups}个消费组", groups = Fact::groups(at_risk.len())),
                say!(
                    "Worst is {group}: {risk}",
                    "最严重的是{group}：{risk}",
                    group = self.group_name(*worst),
                    risk = self.risk(*worst).value
                ),
            ),
        };
        Figure {
            label: self.word("Data risk", "丢数据风险"),
            value: self.say(value),
            severity: at_risk.iter().map(|(_, severity)| *severity).chain(ungrouped.map(|it| it.severity)).max(),
            notes: vec![self.say(note)],
        }
    }

    fn found_loss(&self, finding: &Finding) -> (Phrase, Phrase) {
        let value = match (finding.code, finding.severity) {
            ("offset-out-of-range", Severity::Critical) => say!("Records were skipped", "已有消息被跳过"),
            _ => say!("Possible loss", "可能丢数据"),
        };
        (value, say!("{title}", "{title}", title = self.kind_of(finding)))
    }

    /// The figure and the note for loss that has happened or is coming.
    fn loss(&self, retention: &Retention) -> Option<(Phrase, Phrase)> {
        let lost: i128 = retention.lost.iter().map(|(_, lost)| i128::from(*lost)).sum();
        if lost > 0 {
            return Some((
                say!("{lost} lost", "已丢失{lost}条", lost = lost),
                say!("{readable} offsets can still be read", "仍可读取{readable}条", readable = retention.readable),
            ));
        }
        let value = say!("Loss in {time}", "{time}后开始丢数据", time = Fact::Seconds(retention.loss_seconds?));
        let note = match retention.loss_range {
            _ if retention.is_from_setting => say!("Estimated from the retention setting", "根据保留时间配置估算"),
            Some((low, Some(high))) => self.likely(low, high),
            Some((low, None)) => say!("As soon as {low}", "最快{low}", low = Fact::Seconds(low)),
            None => say!("The log start is gaining on a commit", "最小位点正在逼近消费位点"),
        };
        Some((value, note))
    }
}
