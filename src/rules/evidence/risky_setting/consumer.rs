//! Remarks on a consumer's settings, held against the group's offsets where there are any.

use super::review::{Remark, Review};
use crate::locale::{Fact, Phrase, say};
use crate::metrics::Verdict;
use crate::metrics::thresholds::{DEFAULT_POLL_RECORDS, SAFE_POLL_SHARE, TIGHT_MS_PER_RECORD, TIGHT_POLL_INTERVAL_MS};
use crate::model::SettingSource;
use crate::rules::Severity::{self, Info, Warning};
use crate::rules::Subject;
use crate::timeline::Sample;

const DEFAULT_POLL_INTERVAL_MS: i64 = 300_000;
const DEFAULT_SESSION_TIMEOUT_MS: i64 = 45_000;

pub fn remarks(review: &Review, subject: Option<&Subject>) -> Vec<Remark> {
    let is_classic = review.word("group.protocol") != Some("consumer");
    let lacks_commits = subject.is_some_and(|subject| {
        let is_uncommitted = |(_, row): (usize, &Sample)| {
            row.owner.is_member() && row.offsets.lag().is_none() && !row.offsets.committed.is_known()
        };
        subject.metrics.verdict == Verdict::Stalled || subject.rows().any(is_uncommitted)
    });
    let is_losing = subject.is_some_and(|subject| {
        subject.metrics.loss_seconds().is_some()
            || subject.metrics.retention.as_ref().is_some_and(|retention| !retention.lost.is_empty())
    });
    let has_batches = review.word("max.poll.records").is_some() || !is_librdkafka(review, subject);
    let framework_commits = review.is_of(SettingSource::Spring) && !review.is_of(SettingSource::ManualAcks);
    [
        subject.and_then(|subject| slow_batch(review, subject)).or_else(|| tight_batch(review)).filter(|_| has_batches),
        refused(review, "session.timeout.ms").filter(|_| !is_classic),
        refused(review, "heartbeat.interval.ms").filter(|_| !is_classic),
        refused(review, "partition.assignment.strategy").filter(|_| !is_classic),
        review.if_within("max.poll.records", 1..10, Info, say!(
            "so few records a poll limit throughput, above all with a commit after each poll.",
            "每次拉取的消息太少会限制吞吐，每次拉取后都提交时尤其如此。"
        )),
        session(review).filter(|_| is_classic),
        review.if_word("enable.auto.commit", "false", Warning, say!(
            "the application must commit by itself, and this group's commits are missing or stand still. Check that the code does commit.",
            "应用必须自行提交位点，而此消费组的位点缺失或停滞。请确认代码确实执行了提交。"
        )).filter(|_| lacks_commits && !framework_commits),
        review.if_within("auto.commit.interval.ms", 60_000.., Info, say!(
            "lag climbs for this long between commits, and a crash repeats as much work.",
            "两次提交之间积压量会持续上升，崩溃后也会重复处理这段时间的消息。"
        )).filter(|_| review.word("enable.auto.commit") != Some("false")),
        review.if_word("auto.offset.reset", "latest", Warning, say!(
            "retention is overtaking this group, and the reset that follows skips the whole backlog. Use earliest or none.",
            "过期删除即将赶上该消费组的位点，随后的位点重置会跳过全部积压。请改用 earliest 或 none。"
        )).filter(|_| is_losing),
        review.if_within("fetch.max.wait.ms", 1001.., Info, say!(
            "in light traffic each fetch may wait this long. 500 to 1,000 is usual.",
            "流量较小时，每次拉取都可能等待这么久。通常取 500 到 1,000。"
        )).filter(|_| review.number("fetch.min.bytes").is_some_and(|bytes| bytes > 1)),
        review.if_within("fetch.min.bytes", 65_537.., Info, say!(
            "in light traffic fetches wait for data that does not come. 1 to 64 KB is usual.",
            "流量较小时，拉取会一直等到超时。通常取 1 到 64 KB。"
        )),
        review.if_within("max.partition.fetch.bytes", ..65_536, Info, small_fetch()),
        review.if_within("fetch.max.bytes", ..1_048_576, Info, small_fetch()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn is_librdkafka(review: &Review, subject: Option<&Subject>) -> bool {
    let has_its_id = |subject: &Subject| {
        let timeline = subject.case.timeline;
        subject.rows().any(|(_, row)| timeline.names.text(timeline.owners.get(row.owner).client) == "rdkafka")
    };
    review.is_of(SettingSource::Librdkafka) || subject.is_some_and(has_its_id)
}

/// A logged block lists the defaults too, so it does not show that the key was set.
fn refused(review: &Review, key: &str) -> Option<Remark> {
    let reason = say!(
        "with group.protocol=consumer the broker decides this, and a Kafka 4.4 client refuses to start when it is set. Remove it.",
        "使用 group.protocol=consumer 时该参数由 Broker 决定，客户端再设置它，Kafka 4.4 的消费者会拒绝启动。请删除此项。"
    );
    review.remark(Warning, key, reason).filter(|_| !review.is_of(SettingSource::Log))
}

fn small_fetch() -> Phrase {
    say!("small fetches slow a consumer that has a backlog to read.", "单次拉取量太小，会延长追平时间。")
}

/// The batch size and the interval, with the default for one that is not given.
fn poll_limits(review: &Review) -> (i64, i64) {
    let positive = |key| review.number(key).filter(|number| *number > 0);
    (
        positive("max.poll.records").unwrap_or(DEFAULT_POLL_RECORDS),
        positive("max.poll.interval.ms").unwrap_or(DEFAULT_POLL_INTERVAL_MS),
    )
}

fn about_polls(review: &Review, severity: Severity, reason: Phrase) -> Option<Remark> {
    let is_size_at_fault = review.number("max.poll.records").is_some_and(|records| records > DEFAULT_POLL_RECORDS);
    let key = if is_size_at_fault || review.word("max.poll.interval.ms").is_none() {
        "max.poll.records"
    } else {
        "max.poll.interval.ms"
    };
    review.remark(severity, key, reason)
}

/// A member's pace is its capacity only while it has a backlog.
fn slow_batch(review: &Review, subject: &Subject) -> Option<Remark> {
    let (records, interval) = poll_limits(review);
    let busy = subject.trend()?.units.iter().filter(|unit| unit.is_behind && unit.owner.is_member());
    let slowest = busy.filter_map(|unit| unit.rates.consume).filter(|rate| *rate > 0.0).min_by(f64::total_cmp)?;
    let (batch, interval) = (records as f64 / slowest, interval as f64 / 1e3);
    let reason = say!(
        "the slowest member takes about {per_record} ms a record, so a full batch of {batch_records} takes about {batch}, against a limit of {poll_interval}. Keep it under half.",
        "最慢的消费者实例每条消息约需{per_record}毫秒，处理满批{batch_records}条约需{batch}，而上限为{poll_interval}。应控制在上限的一半以内。",
        per_record = Fact::Milliseconds(1e3 / slowest),
        batch_records = records,
        batch = Fact::Seconds(batch),
        poll_interval = Fact::Seconds(interval)
    );
    let remark = about_polls(review, Warning, reason).filter(|_| batch >= SAFE_POLL_SHARE * interval)?;
    Some(Remark { is_estimate: true, ..remark })
}

fn tight_batch(review: &Review) -> Option<Remark> {
    let (records, interval) = poll_limits(review);
    let each = interval as f64 / records as f64;
    let reason = say!(
        "a batch of {batch_records} must finish within {poll_interval}, which leaves {allowed_per_record} ms a record. A slower batch evicts the member.",
        "每批{batch_records}条消息必须在{poll_interval}内处理完，即每条只有{allowed_per_record}毫秒。超时的消费者实例会被移出消费组。",
        batch_records = records,
        poll_interval = Fact::Seconds(interval as f64 / 1e3),
        allowed_per_record = Fact::Milliseconds(each)
    );
    let severity = if each < TIGHT_MS_PER_RECORD { Warning } else { Info };
    about_polls(review, severity, reason).filter(|_| severity == Warning || interval < TIGHT_POLL_INTERVAL_MS)
}

fn session(review: &Review) -> Option<Remark> {
    let timeout = review.number("session.timeout.ms");
    let longest_heartbeat = timeout.unwrap_or(DEFAULT_SESSION_TIMEOUT_MS) / 3;
    let rare_heartbeat = review.if_within(
        "heartbeat.interval.ms",
        longest_heartbeat + 1..,
        Warning,
        say!(
            "it is more than a third of the session timeout, so one late heartbeat can evict the member.",
            "超过了会话超时的三分之一，一次心跳延迟就可能导致消费者实例被移出。"
        ),
    );
    let short = review.if_within(
        "session.timeout.ms",
        ..10_000,
        Info,
        say!(
            "a brief pause or network fault evicts the member and starts a rebalance.",
            "短暂的停顿或网络故障就会使消费者实例被移出并触发重平衡。"
        ),
    );
    let long = review.if_within(
        "session.timeout.ms",
        300_000..,
        Info,
        say!("a dead member holds its partitions for this long.", "消费者实例宕机后，其分区要等这么久才会被重新分配。"),
    );
    rare_heartbeat.or(short).or(long)
}
