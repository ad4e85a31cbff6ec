//! Tells of the causes in a group's incidents that call for no action now, one finding for each code.

use super::prelude::*;
use crate::locale::Phrase;
use crate::metrics::{Attribution, BreakKind, Cause, Incident, Scope, Trend};

/// About the incident with the highest peak among those that `code` had a part in.
pub fn finding(subject: &Subject, code: &str) -> Option<Finding> {
    let trend = subject.trend()?;
    let part = |incident: &'_ Incident| incident.causes.iter().position(|part| part.cause.code() == code);
    let alike = || trend.incidents.iter().filter_map(|incident| Some((incident, &incident.causes[part(incident)?])));
    let (incident, part) = alike().max_by(|a, b| a.0.peak_lag.total_cmp(&b.0.peak_lag))?;
    let (what, from) = (what_happened(subject, part)?, wording::frame(trend, part.from));
    let title = match part.until.map(|until| wording::frame(trend, until)) {
        Some(until) => {
            say!("{what} from {from} to {until}", "{from}至{until}，{what}", what = what, from = from, until = until)
        }
        None => say!("{what} from {from} on", "自{from}起，{what}", what = what, from = from),
    };
    let times = alike().count();
    let recurs = say!(
        "It happened {times}; this was the worst.",
        "共发生{times}次，这是最严重的一次。",
        times = Fact::times(times)
    );
    let was_skipped = |end: usize| trend.breaks.iter().any(|found| found.kind == BreakKind::Skip && found.frame == end);
    let snapshot = trend.frames[incident.peak].snapshot;
    let line = |series: &usize| Some(subject.case.timeline.series(*series).since(snapshot).next()?.line);
    let finding = Finding::new(Severity::Info, Confidence::Estimated, title)
        .during(trend, part.from, part.until)
        .at(part.series.iter().filter_map(line))
        .because(change(part))
        .because(peak(trend, incident))
        .because(incident.end.filter(|end| !was_skipped(*end)).map(|end| {
            say!(
                "The backlog had cleared by {cleared}.",
                "积压已于{cleared}前处理完。",
                cleared = wording::frame(trend, end)
            )
        }))
        .because((times > 1).then_some(recurs));
    let series = part.series.iter().copied().filter(|_| part.scope != Scope::Group);
    Some(Finding { is_history: true, harm: incident.peak_lag, ..finding }.on(series))
}

fn what_happened(subject: &Subject, part: &Attribution) -> Option<Phrase> {
    let case = subject.case;
    let (partitions, members) =
        (case.partitions(&part.series), Fact::list(part.owners.iter().map(|owner| case.member(*owner))));
    Some(match part.cause {
        Cause::NoMembers(_) => say!("The group had no members", "消费组没有消费者实例"),
        Cause::StalledGroup(_) if part.scope == Scope::Group => {
            say!("Nothing was committed", "没有任何提交")
        }
        Cause::StalledMember(_) => say!("{members} committed nothing", "{members}没有任何提交", members = members),
        Cause::StalledGroup(_) | Cause::StuckPartition(_) => {
            say!("Commits on {partitions} stood still", "{partitions}的消费位点停止前进", partitions = partitions)
        }
        Cause::CrashLoop { .. } => say!(
            "Members kept being replaced while {partitions} stood still",
            "消费者实例被反复替换，{partitions}的消费位点停止前进",
            partitions = partitions
        ),
        Cause::RebalanceLoop { .. } => say!("Partitions kept changing hands", "分区被反复重新分配"),
        Cause::HotPartition { .. } => say!(
            "Traffic on {partitions} outran its member",
            "{partitions}的流量超过了单个消费者实例的处理能力",
            partitions = partitions
        ),
        Cause::SlowMember { .. } => say!(
            "The reader of {partitions} was slower than the others",
            "负责{partitions}的消费者实例比其他实例慢",
            partitions = partitions
        ),
        Cause::SlowPartition { .. } => say!(
            "{partitions} was read slowly under each owner",
            "{partitions}无论由谁消费都很慢",
            partitions = partitions
        ),
        Cause::UnevenAssignment { .. } => {
            say!("The members with the most partitions fell behind", "分区最多的消费者实例出现积压")
        }
        Cause::Surge { .. } => {
            say!("A rise in production outran the members", "生产速率上升，超过了消费者实例的处理能力")
        }
        Cause::Slowdown { shared: None, .. } => say!("Consumption was slow", "消费变慢"),
        Cause::Slowdown { .. } => say!("Consumption was slow here and in other groups", "本消费组与其他消费组同时变慢"),
        Cause::MembersLeft { before, after, .. } => say!(
            "The group was down to {after} of its {before}",
            "消费者实例从{before}个减少到{after}个",
            after = Fact::members(after as usize),
            before = Fact::members(before as usize)
        ),
        Cause::TooFewMembers | Cause::PartitionLimit | Cause::SharedBottleneck => {
            say!("Traffic outran the members", "流量超过了消费者实例的处理能力")
        }
        Cause::Unclear => say!("Lag grew", "积压持续增长"),
        // Their own rules tell of these, whenever they happened.
        Cause::Rewind | Cause::Standing | Cause::Unseen => return None,
    })
}

fn change(part: &Attribution) -> Option<Phrase> {
    match part.cause {
        Cause::Surge { before, during } => wording::production(before, during),
        Cause::Slowdown { before, during, .. } => wording::consumption(before, during),
        _ => None,
    }
}

fn peak(trend: &Trend, incident: &Incident) -> Phrase {
    let (lag, time) = (Fact::about(incident.peak_lag), wording::frame(trend, incident.peak));
    match incident.longest_wait.filter(|_| !incident.began_earlier) {
        Some(wait) => say!(
            "Lag reached {peak} at {peak_at}, and offsets waited up to {longest_wait}.",
            "积压在{peak_at}达到约{peak}条消息，消息最长等待了{longest_wait}。",
            peak = lag,
            peak_at = time,
            longest_wait = Fact::Seconds(wait)
        ),
        None => {
            say!("Lag reached {peak} at {peak_at}.", "积压在{peak_at}达到约{peak}条消息。", peak = lag, peak_at = time)
        }
    }
}
