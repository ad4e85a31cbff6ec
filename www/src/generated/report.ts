// Generated from Rust by `LAGLENS_UPDATE=1 cargo test --lib typescript`. Do not edit.

/**
 * How long the oldest uncommitted offset has waited, in seconds.
 */
export type AgeFigures = { at_least: number, at_most: number | null, guess: number | null, };

/**
 * What one member can process, in offsets per second.
 */
export type CapacityFigures = { 
/**
 * Of a typical member.
 */
rate: number, low: number, 
/**
 * Null when members may be able to do more than they showed.
 */
high: number | null, 
/**
 * No backlog showed it: `rate` is the most that members were seen to do.
 */
at_least: boolean, 
/**
 * It was measured from this time (RFC 3339) to `until`.
 */
from: string | null, until: string | null, };

/**
 * One cause's part in an incident.
 */
export type CauseReport = { 
/**
 * A finding code.
 */
code: string, 
/**
 * Its part of the growth, where 1 is all: of the group's while it goes on, and else of its incident's.
 */
share: number, start: string | null, end: string | null, 
/**
 * It goes on at the last snapshot.
 */
open: boolean, 
/**
 * It rests on few samples, a short span, or a lag that slow commits could explain.
 */
tentative: boolean, scope: ScopeKind, 
/**
 * Null for a whole group, and for partitions of several topics.
 */
topic: string | null, 
/**
 * Of `topic`. Empty without one, and for a lag that a monitor summed.
 */
partitions: Array<number>, 
/**
 * Each topic with its partitions. Empty for a whole group.
 */
topics: Array<TopicPartitions>, 
/**
 * Null unless the scope is a member.
 */
member: string | null, host: string | null, };

export type ChangeKind = "members" | "owners" | "speed";

/**
 * The latest change of members, owners or speed.
 */
export type ChangeReport = { kind: ChangeKind, effect: Effect, summary: string, before: ChangeSide, after: ChangeSide, };

/**
 * The group on one side of a change.
 */
export type ChangeSide = { 
/**
 * RFC 3339.
 */
from: string | null, until: string | null, members: number | null, produce_rate: number | null, consume_rate: number | null, 
/**
 * At `until`.
 */
lag: number, };

export type Confidence = "suspected" | "estimated" | "observed";

/**
 * Numbers of partitions: those in a total, and those that it leaves out.
 */
export type Coverage = { counted: number, unknown: number, negative: number, 
/**
 * Seen earlier, but missing from the last snapshot.
 */
absent: number, 
/**
 * Rows that are a tool's own sum over a topic or the group. They count in none of the other numbers.
 */
totals: number, };

/**
 * Seconds from the last snapshot until lag is back to normal. Low to high should hold nine times in ten.
 */
export type DrainFigures = { outcome: DrainOutcome, seconds: number | null, low: number | null, high: number | null, 
/**
 * Without times: the drain time in units of the gap between the last two snapshots.
 */
gaps: number | null, 
/**
 * When it is likely to be clear, and the two ends of the range (RFC 3339). Null without dated snapshots.
 */
at: string | null, earliest: string | null, latest: string | null, 
/**
 * For a group's backlog that never clears, when whole days were seen: the offsets that a day adds.
 */
gain_per_day: number | null, };

/**
 * Whether the backlog clears.
 */
export type DrainOutcome = "caught-up" | "draining" | "never" | "unknown";

export type DumpNotice = { code: string, source: string, line: number | null, 
/**
 * How many lines it stands for.
 */
lines: number, 
/**
 * The figures that the message quotes.
 */
figures: [number, number], message: string, };

export type Effect = "worked" | "too-little" | "nothing" | "worse" | "harmless" | "too-early";

/**
 * One kind of logged event.
 */
export type EventCount = { 
/**
 * Such as `poll-timeout` or `rebalance`.
 */
event: string, count: number, };

/**
 * Something that a rule found.
 */
export type FindingReport = { 
/**
 * Also the name of its page in the runbook.
 */
code: string, severity: Severity, confidence: Confidence, 
/**
 * Null for a finding about several groups or none.
 */
group: string | null, groups: Array<string>, topic: string | null, partitions: Array<number>, member: string | null, host: string | null, 
/**
 * When it began (RFC 3339). Null without dates, and for a finding that has no period.
 */
start: string | null, 
/**
 * Null too while it goes on.
 */
end: string | null, title: string, evidence: Array<string>, 
/**
 * The figures of the title and the evidence. Each name ends in its unit, as in `lag_offsets`.
 */
facts: Record<string, number>, lines: Array<SourceLine>, };

/**
 * What a drain time rests on.
 */
export type ForecastBasis = { 
/**
 * The rates were typed in, not measured.
 */
typed: boolean, 
/**
 * The rates were measured from this time (RFC 3339) to `until`.
 */
from: string | null, until: string | null, 
/**
 * The change of lag per second.
 */
net_rate: number | null, 
/**
 * The produce rate at which the slowest member stops gaining.
 */
break_even_rate: number | null, 
/**
 * The drain time if producers stopped.
 */
floor_seconds: number | null, 
/**
 * The forecast reaches far beyond the span observed.
 */
far: boolean, 
/**
 * The forecast counts on capacity that a member frees as its other partitions finish.
 */
needs_handover: boolean, commit_interval_seconds: number | null, commit_interval_assumed: boolean | null, };

/**
 * A consumer group as of its last snapshot.
 */
export type GroupReport = { name: string | null, cluster: string | null, 
/**
 * The group's place when ranked by harm, from 1.
 */
rank: number, standing: Standing, 
/**
 * Such as `application`, `connect-sink`, `streams` or `throw-away`.
 */
kind: string, verdict: Verdict, 
/**
 * The last snapshot's sum of known, non-negative partition lags.
 */
total_lag: number | null, coverage: Coverage, 
/**
 * The kinds of data that this group lacks, named as `needs` is in the report's `not_checked`.
 */
not_checked: Array<string>, member_count: number | null, produce_rate: number | null, consume_rate: number | null, drain: DrainFigures, forecast: ForecastBasis | null, change: ChangeReport | null, 
/**
 * Until retention first overtakes a commit; null when it will not or that cannot be told.
 */
loss_seconds: number | null, 
/**
 * Offsets below the log start that were never committed; null without log starts.
 */
lost: number | null, 
/**
 * Uncommitted offsets that are still in the log; null without log starts.
 */
readable: number | null, age: AgeFigures | null, 
/**
 * The likely wait of the oldest uncommitted offset, or else the least that it can be.
 */
age_seconds: number | null, capacity: CapacityFigures | null, 
/**
 * Null unless the group keeps up, and the capture shows what it has to spare.
 */
headroom: HeadroomFigures | null, 
/**
 * This and the following lists are null for a group that a huge case leaves without detail.
 */
topics: Array<GroupTopic> | null, members: Array<MemberReport> | null, hosts: Array<HostReport> | null, 
/**
 * A tool's total is a row whose `partition` is null.
 */
partitions: Array<PartitionFigures> | null, member_skew: SkewFigures | null, };

/**
 * A group's lag on one topic.
 */
export type GroupTopic = { name: string | null, lag: number | null, 
/**
 * 0 when the input gives only a total, which does not say how many partitions it sums.
 */
partitions: number, 
/**
 * The group has members, and none of them holds this topic. A client may still read it with `assign()`.
 */
left: boolean, lag_skew: SkewFigures | null, 
/**
 * The ratio of the busiest partition's traffic to the median of the others.
 */
traffic_skew: number | null, };

/**
 * What a group that keeps up has to spare.
 */
export type HeadroomFigures = { 
/**
 * How many times `produce_rate` the group can take before its busiest member falls behind.
 */
factor: number, low: number, 
/**
 * Null when `factor` is only a lower bound.
 */
high: number | null, at_least: boolean, 
/**
 * The peak where traffic has a profile, and otherwise its mean.
 */
produce_rate: number, 
/**
 * The longest stop within the acceptable delay; null with nothing to spare.
 */
outage_seconds: number | null, 
/**
 * How long the backlog of that stop takes to clear at `factor`.
 */
recovery_seconds: number | null, };

/**
 * A group's members on one host.
 */
export type HostReport = { host: string, members: number, partitions: number, lag: number | null, };

/**
 * One backlog, from when its cause began until it was cleared. Times are RFC 3339, and null without dates.
 */
export type IncidentReport = { group: string | null, cluster: string | null, 
/**
 * The finding code of its main cause.
 */
code: string, 
/**
 * The time of the first snapshot, if it began earlier.
 */
start: string | null, 
/**
 * Null while it is open.
 */
end: string | null, 
/**
 * It was under way at the first snapshot, so its start, peak and longest wait are only bounds.
 */
began_earlier: boolean, 
/**
 * Its backlog had not cleared by the last snapshot.
 */
open: boolean, 
/**
 * The snapshot's place in the input, from 1.
 */
start_snapshot: number, end_snapshot: number | null, 
/**
 * Summed over its partitions.
 */
peak_lag: number, peak_at: string | null, 
/**
 * The longest wait of an offset. Lag alone cannot show it.
 */
peak_age_seconds: number | null, members_before: number | null, 
/**
 * At its end, or now while it is open.
 */
members_after: number | null, 
/**
 * When its last cause ended, or the first snapshot's time if that was earlier.
 */
recovery_start: string | null, 
/**
 * From `recovery_start` to `end`.
 */
recovery_seconds: number | null, 
/**
 * The main one first. Never empty.
 */
causes: Array<CauseReport>, 
/**
 * What the logs say happened during it, in the order in which each kind first came.
 */
events: Array<EventCount>, scope: ScopeKind, 
/**
 * Null for a whole group, and for partitions of several topics.
 */
topic: string | null, 
/**
 * Of `topic`. Empty without one, and for a lag that a monitor summed.
 */
partitions: Array<number>, 
/**
 * Each topic with its partitions. Empty for a whole group.
 */
topics: Array<TopicPartitions>, 
/**
 * Null unless the scope is a member.
 */
member: string | null, host: string | null, };

/**
 * A member and the partitions that it holds.
 */
export type MemberReport = { member: string | null, host: string | null, client: string | null, partitions: number, lag: number | null, produce_rate: number | null, consume_rate: number | null, drain: DrainFigures, };

/**
 * Findings that were neither raised nor ruled out, for want of one kind of data.
 */
export type NotChecked = { needs: string, codes: Array<string>, message: string, };

/**
 * A partition as of its group's last snapshot.
 */
export type PartitionFigures = { topic: string | null, 
/**
 * Null for a lag that a monitor summed over the topic.
 */
partition: number | null, committed: number | null, end: number | null, start: number | null, lag: number | null, member: string | null, host: string | null, client: string | null, 
/**
 * The input says that no member holds the partition.
 */
unowned: boolean, produce_rate: number | null, consume_rate: number | null, 
/**
 * At the partition's own rates, with no help from its member's other partitions.
 */
drain: DrainFigures, };

/**
 * A LagLens diagnosis. Unknown is null, never zero. Rates are offsets per second.
 */
export type Report = { schema: number, title: string | null, notes: string | null, 
/**
 * The verdict in words.
 */
summary: string, snapshots: number, 
/**
 * In input order.
 */
groups: Array<GroupReport>, 
/**
 * How many groups the `exclude` setting set aside. They count nowhere else.
 */
excluded_groups: number, 
/**
 * Most important first.
 */
findings: Array<FindingReport>, 
/**
 * Oldest first.
 */
incidents: Array<IncidentReport>, topics: Array<TopicReport>, 
/**
 * What no group has.
 */
not_checked: Array<NotChecked>, notices: Array<DumpNotice>, settings: Array<SettingUsed>, 
/**
 * The zone of the times in worded text.
 */
zone: string, 
/**
 * What a huge case leaves out of this report.
 */
omitted: string | null, };

/**
 * Whether it is a whole group, a topic, what one member holds, or single partitions.
 */
export type ScopeKind = "group" | "topic" | "member" | "partitions";

export type SettingUsed = { name: string, value: string, 
/**
 * It was not set.
 */
default: boolean, };

/**
 * How much a finding matters.
 */
export type Severity = "info" | "warning" | "critical";

/**
 * The largest figure against the median of the others.
 */
export type SkewFigures = { largest: number, median_of_others: number, ratio: number | null, };

/**
 * Where the input shows something.
 */
export type SourceLine = { source: string, line: number, 
/**
 * How many lines it stands for, from `line` on.
 */
lines: number, };

/**
 * Those that need attention are listed first.
 */
export type Standing = "needs-attention" | "quiet" | "dead" | "throw-away";

/**
 * Some partitions of one topic.
 */
export type TopicPartitions = { name: string | null, partitions: Array<number>, };

export type TopicReader = { name: string | null, lag: number | null, 
/**
 * It has no members, or none that holds this topic.
 */
dead: boolean, };

/**
 * Only the groups in the input count, dead ones included.
 */
export type TopicReport = { name: string | null, cluster: string | null, 
/**
 * 0 when the input gives only totals.
 */
partitions: number, 
/**
 * Per partition the smallest lag, summed.
 */
read_by_no_group: number | null, 
/**
 * Per partition the largest lag, summed.
 */
not_read_by_every_group: number | null, sum_over_groups: number | null, groups: Array<TopicReader>, };

/**
 * Ordered from best to worst, so that a group takes the greatest of its parts.
 */
export type Verdict = "keeping-up" | "draining" | "holding" | "unknown" | "growing" | "stalled" | "stopped";
