//! Kafka Connect says that a connector or its tasks do not run.

use std::collections::BTreeMap;

use crate::locale::Phrase;
use crate::metrics::Verdict;
use crate::model::{ConnectorState, Evidence, Line, LogEvent, Seen};
use crate::rules::prelude::*;
use ConnectorState::*;

pub const RULE: Rule = Rule {
    page: page!("connector-stopped"),
    needs: &[],
    replaces: &[
        "no-members",
        "stalled-group",
        "stalled-member",
        "stuck-partition",
        "never-committed",
        "unowned-topic",
        "abandoned-group",
        "self-assigned",
        "large-backlog",
        "standing-backlog",
        "partition-skew",
        "commit-sawtooth",
        "residual-lag",
    ],
    check: Check::Case(check),
};

struct ConnectorStatus {
    connector: ConnectorState,
    tasks: Vec<(u32, ConnectorState)>,
    line: Line,
    snapshot: Option<u32>,
}

fn check(case: &MeasuredCase) -> Vec<Finding> {
    if !case.timeline.evidence.iter().any(|item| matches!(item.seen, Seen::Connector { .. })) {
        return logged_failures(case);
    }
    // A source connector has no group, and is known by its name as a client.
    let mut sources = BTreeMap::<_, Vec<&Evidence>>::new();
    for item in case.ungrouped_evidence() {
        if matches!(item.seen, Seen::Connector { .. }) {
            sources.entry(item.owner).or_default().push(item);
        }
    }
    let source = |(owner, items): (_, Vec<&Evidence>)| {
        let finding = describe(&latest(items)?)?;
        let title = say!(
            "Source connector {name}: {trouble}",
            "Source 连接器{name}：{trouble}",
            name = case.member(owner),
            trouble = finding.title.clone()
        );
        Some(Finding { title, ..finding }.because(say!(
            "A source writes to Kafka, so this explains missing traffic, and no consumer's lag.",
            "Source 连接器向 Kafka 写入数据，因此这只能解释流量减少，不能解释消费积压。"
        )))
    };
    let sinks = case.subjects_with_evidence().filter_map(|subject| sink(&subject));
    sinks.chain(sources.into_iter().filter_map(source)).collect()
}

/// A log cannot show whether the task has been restarted since, so any status outranks it.
fn logged_failures(case: &MeasuredCase) -> Vec<Finding> {
    let is_failure = |item: &&Evidence| matches!(item.seen, Seen::Logged { event: LogEvent::TaskFailed, .. });
    let finding = |groups: Vec<u32>, beside: &[Evidence]| {
        let lines: Vec<Line> = beside.iter().filter(is_failure).map(|item| item.line).collect();
        let title = say!("A task of the connector {state}", "连接器有任务{state}", state = worded(Failed));
        let finding = Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "The worker's log says so. It stays failed until it is restarted; the connector's status shows whether it has been.",
            "这来自 Worker 的日志。任务在重启之前会一直保持失败状态，是否已重启请查看连接器的状态。"
        ));
        (!lines.is_empty()).then(|| Finding { groups, ..finding }.at(lines))
    };
    let unnamed = finding(Vec::new(), case.ungrouped_evidence());
    case.subjects_with_evidence().filter_map(|it| finding(vec![it.index], it.evidence())).chain(unnamed).collect()
}

/// Each answer starts with the connector's own state.
fn latest<'a>(evidence: impl IntoIterator<Item = &'a Evidence>) -> Option<ConnectorStatus> {
    let mut status = None;
    for &Evidence { ref seen, line, snapshot, .. } in evidence {
        match (seen, &mut status) {
            (&Seen::Connector { task: None, state }, _) => {
                status = Some(ConnectorStatus { connector: state, tasks: Vec::new(), line, snapshot })
            }
            (&Seen::Connector { task: Some(task), state }, Some(status)) => status.tasks.push((task, state)),
            _ => {}
        }
    }
    status
}

fn sink(subject: &Subject) -> Option<Finding> {
    let status = latest(subject.evidence())?;
    let finding = Finding { groups: vec![subject.index], ..describe(&status)? };
    if status.tasks.iter().any(|(_, state)| *state == Running) {
        return Some(finding);
    }
    if has_committed_since(subject, status.snapshot) {
        let severity = finding.severity.min(Severity::Warning);
        return Some(Finding { severity, ..finding }.because(say!(
            "Commits advance in later snapshots, so this status may be out of date.",
            "之后的快照中位点仍有推进，这份状态可能已经过时。"
        )));
    }
    let has_stopped = matches!(subject.metrics.verdict, Verdict::Stalled | Verdict::Stopped);
    let severity = if has_stopped { Severity::Critical } else { finding.severity };
    Some(Finding { severity, ..finding }.on(subject.group.series()).because(say!(
        "No task is running, so nothing is consumed, and whatever is written adds to the lag.",
        "没有任务在运行，因此不会消费任何消息，新写入的消息都会形成积压。"
    )))
}

/// Whether a commit advanced between the last two snapshots, with the status taken before the last.
fn has_committed_since(subject: &Subject, snapshot: Option<u32>) -> bool {
    subject.group.series().any(|series| match subject.case.timeline.series(series).last_two() {
        Some([before, last]) => {
            let commits = before.offsets.committed.get().zip(last.offsets.committed.get());
            snapshot.is_some_and(|own| own < last.snapshot) && commits.is_some_and(|(before, last)| before < last)
        }
        None => false,
    })
}

fn describe(status: &ConnectorStatus) -> Option<Finding> {
    let tasks = |wanted| status.tasks.iter().filter(move |(_, state)| *state == wanted).map(|(id, _)| *id);
    let is_found = |state: &ConnectorState| status.connector == *state || tasks(*state).next().is_some();
    let state = [Failed, Stopped, Paused, Unassigned].into_iter().find(is_found)?;
    let title = match status.connector == state {
        true => say!("The connector {state}", "连接器{state}", state = worded(state)),
        false => say!("A task of the connector {state}", "连接器有任务{state}", state = worded(state)),
    };
    let listed = tasks(state).next().map(|_| {
        say!(
            "Connect reports this for task {ids}. Tasks running: {running} of {all}.",
            "处于该状态的任务编号为{ids}。共{all}个任务，其中{running}个在运行。",
            ids = Fact::list(tasks(state).map(|id| Fact::Id(id.into()))),
            running = tasks(Running).count().to_string(),
            all = status.tasks.len().to_string()
        )
    });
    let is_dead = state == Failed && tasks(Running).next().is_none();
    let severity = if is_dead { Severity::Critical } else { Severity::Warning };
    Some(Finding::new(severity, Confidence::Observed, title).because(listed).because(meaning(state)).at([status.line]))
}

fn worded(state: ConnectorState) -> Phrase {
    match state {
        Failed => say!("has failed", "已失败"),
        Stopped => say!("is stopped", "已停止"),
        Paused => say!("is paused", "已暂停"),
        _ => say!("is not assigned to a worker", "未分配到 Worker"),
    }
}

fn meaning(state: ConnectorState) -> Phrase {
    match state {
        Failed => say!(
            "Connect does not restart what has failed. The trace in the status names the error.",
            "Connect 不会自动重启失败的连接器或任务，具体错误见状态中的 trace。"
        ),
        Stopped | Paused => say!(
            "A person or a tool asked for this, and it lasts until the connector is resumed.",
            "这是人工或工具主动操作的结果，恢复连接器之前会一直保持。"
        ),
        _ => say!(
            "That is normal for a moment while workers rebalance. If it lasts, a worker is missing.",
            "Worker 重平衡期间短暂出现属于正常现象；如果一直如此，说明有 Worker 掉线。"
        ),
    }
}
