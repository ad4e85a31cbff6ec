//! Far behind, from too little data to say why.

use crate::locale::Phrase;
use crate::metrics::thresholds::*;
use crate::metrics::{Presence, TopicLoad, Trend, Verdict};
use crate::rules::prelude::*;
use crate::rules::shared::{one_snapshot, outliers};

pub const RULE: Rule =
    Rule { page: page!("large-backlog"), needs: &[Need::Offsets], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let (metrics, case) = (subject.metrics, subject.case);
    let lag: f64 = metrics.live_topics().map(|topic| topic.lag.backlog() as f64).sum();
    // Someone who sends a few groups asks about them, so there a huge lag is large whatever its age.
    let is_large =
        metrics.harm.is_far_behind() || (lag >= HUGE_BACKLOG && !metrics.harm.is_measured && !case.is_cluster());
    if metrics.verdict != Verdict::Unknown
        || metrics.presence == Presence::NoMembers
        || lag < LARGE_BACKLOG * case.settings.skew_floor
        || !is_large
    {
        return None;
    }
    let is_explained = |trend: &Trend| {
        trend.causes.iter().any(|cause| !trend.is_timed || trend.seconds_after(cause.from) >= LONGEST_USUAL_INTERVAL)
    };
    let outlying = case.backlog(&outliers::all_lagging(subject));
    if subject.trend().is_some_and(is_explained) || 2.0 * outlying > lag {
        return None;
    }
    let worst = metrics.live_topics().max_by_key(|topic| topic.lag.backlog())?;
    let is_in_one_topic = metrics.live_topics().nth(1).is_some() && worst.lag.backlog() as f64 >= MOST_OF_LAG * lag;
    let rows = subject.rows().filter(|(_, row)| !is_in_one_topic || row.topic == worst.topic);
    let series: Vec<usize> =
        rows.filter(|(_, row)| row.offsets.backlog() > RESIDUAL_LAG).map(|(series, _)| series).collect();
    let title = say!(
        "A backlog of {lag}{place}",
        "积压约{lag}条消息{place}",
        lag = wording::offsets(lag),
        place = place(subject, worst, &series, is_in_one_topic)
    );
    let finding = Finding::new(Severity::Warning, Confidence::Observed, title)
        .because(is_in_one_topic.then(|| one_snapshot::level_elsewhere(subject, &series)).flatten())
        .because(one_snapshot::share_of_log(subject, worst))
        .because(one_snapshot::other_readers(subject, worst))
        .because(members(subject, worst))
        .noting(next_run(subject));
    Some(Finding { harm: lag, ..finding }.on(series))
}

fn place(subject: &Subject, worst: &TopicLoad, series: &[usize], is_in_one_topic: bool) -> Phrase {
    let partitions = subject.case.partitions(series);
    let is_even = series.len() == subject.rows().count()
        && worst.lag_skew.and_then(|skew| skew.ratio()).is_some_and(|ratio| ratio < EVEN_LAG);
    match () {
        _ if is_in_one_topic => say!(", nearly all on {partitions}", "，几乎都在{partitions}", partitions = partitions),
        _ if worst.lag.sums > 0 => say!("", ""),
        _ if is_even && series.len() == 2 => say!(", spread over both partitions", "，两个分区上都有"),
        _ if is_even && series.len() > 2 => {
            say!(", spread over all {count}", "，分布在全部{count}个分区上", count = Fact::partitions(series.len()))
        }
        _ => say!(" on {partitions}", "，位于{partitions}", partitions = partitions),
    }
}

/// Whether more members could help.
fn members(subject: &Subject, topic: &TopicLoad) -> Option<Phrase> {
    let rows = subject.metrics.rows(subject.case.timeline, topic.series.clone());
    let owners: foldhash::HashSet<_> = rows.map(|(_, row)| row.owner).filter(|owner| owner.is_member()).collect();
    let counted = subject.metrics.member_count.map(|count| count as usize).filter(|_| topic.lag.sums == 0);
    let members = Some(owners.len()).filter(|owners| *owners > 0).or(counted)?;
    Some(match members >= topic.lag.partitions() {
        true => say!(
            "No member holds more than one partition of that topic, so more members cannot help.",
            "该主题的每个分区都已有独立的消费者实例，增加实例没有帮助。"
        ),
        false => say!(
            "Its {held} have {readers}, so more members could help if processing is the limit.",
            "{held}个分区只有{readers}个消费者实例在消费；如果瓶颈在处理速度，增加实例会有帮助。",
            held = Fact::partitions(topic.lag.partitions()),
            readers = Fact::members(members)
        ),
    })
}

fn next_run(subject: &Subject) -> Phrase {
    match subject.trend().filter(|trend| trend.units.iter().any(|unit| unit.has_just_changed)) {
        Some(trend) => say!(
            "Members or their speed changed {step}, so one more run in five minutes will show the present rates.",
            "消费者实例数或处理速度在{step}发生了变化，五分钟后再执行一次即可得到当前速率。",
            step = wording::step(trend, trend.frames.len() - 1)
        ),
        None => say!(
            "It may be stuck, getting worse or already recovering: the same command, run again over ten minutes with the time of each run, tells which.",
            "它可能已经卡住、仍在增长，也可能正在减少：在十分钟内再执行几次同样的命令，并记下每次的时间，即可判断。"
        ),
    }
}
