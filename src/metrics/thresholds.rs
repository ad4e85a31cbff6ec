//! Every threshold of the diagnosis, each with its reason. Durations are seconds, and amounts are offsets.

pub const HOUR: f64 = 3600.0;
pub const DAY: f64 = 24.0 * HOUR;

// Noise

/// Lag up to this may be a transaction marker or a commit one short, with nothing waiting.
pub const RESIDUAL_LAG: i64 = 2;
/// So few records arrive unevenly even at a steady rate.
pub const FEW_RECORDS: f64 = 30.0;
/// Less than this on a silent log may be aborted records and their markers.
pub const SMALLEST_BACKLOG: f64 = 100.0;
/// The tool starts a JVM, so the time printed beside a table is this far from the moment that it was read.
pub const CLOCK_ERROR: f64 = 2.0;
/// Time for a fetch, a batch and the tool's own delay between reading commits and ends.
pub const SLACK: f64 = 5.0;
/// The default of `auto.commit.interval.ms`.
pub const DEFAULT_INTERVAL: f64 = 5.0;
/// Kafka Connect's commit interval, the slowest default among the common clients.
pub const LONGEST_USUAL_INTERVAL: f64 = 60.0;
/// A longer interval is believed only once it has repeated.
pub const LONGEST_UNREPEATED_INTERVAL: f64 = 900.0;
/// Intervals that people configure.
pub const ROUND_INTERVALS: [f64; 6] = [15.0, 20.0, 30.0, 45.0, 60.0, 120.0];
/// Commits this far apart make a sawtooth that people notice.
pub const VISIBLE_INTERVAL: f64 = 15.0;
/// Samples fall between commits when one commit in this many follows a rest...
pub const COMMITS_PER_REST: usize = 4;
/// ...or one in this many, if that happened twice. Rarer rests are stalls that ended.
pub const COMMITS_PER_REPEATED_REST: usize = 12;
/// How well the dates of regular commits line up, given times printed in whole seconds.
pub const TICK_SCATTER: f64 = 1.2;
/// Commits keep time when their dates scatter by less than this share of what the waits do.
pub const TICKS_OVER_WAITS: f64 = 0.7;
/// A wait that is interpolated between samples is this exact at best.
pub const TIMER_ERROR: f64 = 0.1;
/// A client commits at its next poll, so each interval runs this much over.
pub const COMMIT_LATENESS: f64 = 0.6;
/// Any sampling loop that nearly matches the commit interval makes the wait drift this slowly.
pub const SLIGHTEST_DRIFT: f64 = 0.025;
/// A wait must drift by this many times its scatter, since a sawtooth's samples line up by chance.
pub const DRIFT_OVER_SCATTER: f64 = 6.0;
/// A wait that falls faster than this, in seconds a second, is the drop of one tooth.
pub const TOOTH_DROP: f64 = 0.75;
/// Few samples cannot show how uneven traffic is, so it is taken to stray by 3% over half a minute.
pub const USUAL_WANDER: f64 = 0.03 * 0.03 * 30.0;
/// A duration this many times its like is of another kind, as a stall is among commits.
pub const OUT_OF_RHYTHM: f64 = 3.0;
/// One missed sample doubles a step, so a gap between pastes is longer than this many.
pub const GAP_BETWEEN_PASTES: f64 = 2.5;
/// A duration may exceed its like by this factor and still be the same habit.
pub const HABIT_MARGIN: f64 = 1.25;
/// How long a monitor may serve the same values before they count as stale.
pub const STALE_AFTER: f64 = 120.0;
/// A steady series strays from its line by up to this many deviations.
pub const WIDEST_STRAY: f64 = 3.5;
/// A counter's wander over few steps is taken as this many steps' worth, since its own measure of it is poor.
pub const LEAST_WANDER_STEPS: f64 = 4.5;
/// Sudden steps recur when they make up one in this many...
pub const RECURRING_STEPS: usize = 10;
/// ...and are more than the four that two changes of rate would leave.
pub const FEWEST_RECURRING_STEPS: usize = 4;

// Evidence

/// Fewer frames than these make a verdict tentative...
pub const ENOUGH_FRAMES: usize = 4;
/// ...and so does a shorter span.
pub const ENOUGH_SPAN: f64 = 120.0;
/// A spread can be read from this many samples.
pub const FRAMES_FOR_SPREAD: usize = 8;
/// A rate is steady once two steps agree on it.
pub const STEADY_FRAMES: usize = 3;
/// Over this many commit intervals, the age of the commits at either end errs a consume rate by a tenth.
pub const INTERVALS_PER_RATE: f64 = 10.0;

// Backlogs

/// The wait beyond the commit interval that is acceptable when no limit is stated. It is also Kafka's own patience
/// with a consumer, `max.poll.interval.ms`.
pub const ACCEPTABLE_DELAY: f64 = 300.0;
/// Lag this young is never worth a word.
pub const TRIVIAL_WAIT: f64 = 10.0;
/// One late sample younger than this is a rebalance or a pause of the garbage collector.
pub const BLIP: f64 = 45.0;
/// A steady wait this much above the commit interval is processing time, not a backlog.
pub const PROCESSING_TIME: f64 = 30.0;
/// A swing is like another when it reaches this share of its peak...
pub const LIKE_PEAK: f64 = 0.5;
/// ...and has cleared when it falls below this share.
pub const CLEARED_PEAK: f64 = 0.25;
/// A single backlog that fills this share of a capture is what the capture is about, however short its waits.
pub const NOTABLE_SPAN: f64 = 0.12;
/// A backlog within another that is this many times as long, and began well before it, is an incident of its own.
pub const NESTED: f64 = 4.0;

// Lag alone

/// Usual lag is half a commit interval of traffic, so this many times as much is a wait of over a minute...
pub const LAG_ALONE_PEAK: f64 = 25.0;
/// ...and this many times is enough for a long, smooth rise...
pub const LAG_ALONE_SMOOTH_PEAK: f64 = 10.0;
/// ...while the day's traffic moves it by less than this factor.
pub const LAG_ALONE_EDGE: f64 = 4.0;
/// A backlog builds up, so its samples stray by less than this share of its peak. A sawtooth's jump about.
pub const LAG_ALONE_ROUGHNESS: f64 = 0.05;
/// Lag has changed only if it moved by this share of its peak.
pub const LAG_ALONE_CHANGE: f64 = 0.05;
/// Lag is back to normal below this share of its peak.
pub const LAG_ALONE_LOW: f64 = 0.1;

// Breaks

/// A leap must outrun this many times the best pace seen under a backlog...
pub const SKIP_OVER_CAPACITY: f64 = 6.0;
/// ...or, when no backlog showed what the group can do, this many times its traffic.
pub const SKIP_OVER_TRAFFIC: f64 = 25.0;
/// A leap leaves less than this share of the backlog.
pub const SKIP_REMAINDER: f64 = 0.1;

// Stalls and membership

/// A stall is likely once it has outlasted two of the slowest usual commits.
pub const LIKELY_STALL: f64 = 2.0 * LONGEST_USUAL_INTERVAL;
/// A turn or a scheduled run is overdue at this many times its usual wait.
pub const OVERDUE: f64 = 1.5;
/// Two replacements may be a release and its rollback; a third is a loop.
pub const CRASH_LOOP_REPLACEMENTS: usize = 3;
/// A member that leaves and returns makes two changes, so a loop has at least twice that.
pub const LOOP_CHANGES: usize = 4;
/// Changes further apart are separate events: two evictions at the default `max.poll.interval.ms` fit within it.
pub const LOOP_PAUSE: f64 = 660.0;
/// A loop does harm when offsets are late in this share of its frames. An autoscaler's changes leave none late.
pub const LOOP_HARM: f64 = 0.25;
/// Most runs of a job keep to its period. The rest allow for nights and weekends off.
pub const REGULAR_SHARE: f64 = 0.7;
/// A partition that appears later is new if its log is shorter than this share of its siblings'.
pub const YOUNG_PARTITION: f64 = 0.25;
/// A group that is frozen through this many changes is in a loop: a release and its rollback make two.
pub const FROZEN_LOOP_CHANGES: usize = 3;

// Rates and direction

/// Produce rates closer than this share are one rate...
pub const SAME_TRAFFIC: f64 = 0.12;
/// ...and so are net rates closer than this share of the traffic...
pub const SAME_NET: f64 = 0.05;
/// ...and paces, or slopes of lag alone, closer than this share. Batches make them uneven.
pub const SAME_PACE: f64 = 0.25;
/// A slope must stand this many standard errors from zero...
pub const SIGNIFICANT: f64 = 2.5;
/// ...and be at least this share of the traffic.
pub const SMALLEST_GROWTH: f64 = 0.015;
/// A slope that passes those tests by less than this factor is tentative.
pub const FIRM_SLOPE: f64 = 1.5;
/// A backlog holds only if growth of this share of the traffic is ruled out.
pub const HOLDING: f64 = 0.06;
/// A partition may take this many times its member's drain time before the difference is worth stating.
pub const HANDOVER_MARGIN: f64 = 1.15;
/// A partition that falls below this share of its mean pace in some step is being read in turns.
pub const UNEVEN_PACE: f64 = 0.35;

// Causes

/// A rate has changed when it moved by this factor, which a few minutes of uneven traffic do not reach.
pub const CHANGED: f64 = 1.3;
/// A partition is hot at this many times the traffic of its siblings. Ordinary keys stay below it.
pub const HOT: f64 = 2.5;
/// From this ratio on, the siblings' traffic is too small to measure it by.
pub const ALL_TRAFFIC: f64 = 1000.0;
/// A member is slow below this share of what its peers get through while they cope, which is only their floor...
pub const SLOW: f64 = 0.9;
/// ...or below this share of peers that also work flat out, or hold fewer partitions. Like hosts differ that much.
pub const MUCH_SLOWER: f64 = 0.65;
/// A second cause of one member's growth is named from this share on.
pub const MINOR_CAUSE: f64 = 0.15;
/// Added members gained nothing when they delivered less than this share of what their number promised.
pub const SCALING_GAIN: f64 = 0.2;
/// Rates before an incident come from this long before it, or from twice its length.
pub const BASELINE: f64 = 1800.0;
/// Earlier rates are searched this many windows back, which bounds the work for each incident.
pub const WINDOWS_BACK: usize = 96;
/// Events this close in time, beyond two sampling gaps, happened at the same moment.
pub const SAME_MOMENT: f64 = 30.0;
/// Steady traffic writes in this share of the steps.
pub const STEADY_TRAFFIC: f64 = 0.9;

// Cycles

/// Traffic swings when it strays from its mean by this share...
pub const SWING: f64 = 0.15;
/// ...this many times. A surge that came and went makes three.
pub const SWINGS: usize = 4;
/// The latest swing is a new level once it is this many times the largest before it.
pub const NEW_LEVEL_SWING: f64 = 2.0;
/// Traffic has moved to a new level when one step explains this share of its variance.
pub const LEVEL_SHIFT: f64 = 0.6;
/// Traffic repeats when it differs from itself a period earlier by less than this share of its variance.
pub const REPEATS: f64 = 0.3;
/// A cycle shows once it has been seen nearly twice.
pub const FEWEST_CYCLES: f64 = 1.9;
/// Samples further apart than this cannot trace a day's cycle.
pub const COARSEST_DAILY_GAP: f64 = 3.0 * HOUR;
/// A daily profile is used when its error is below this share of a flat mean's.
pub const PROFILE_GAIN: f64 = 0.95;
/// Traffic above this many times what other cycles reach at that point is a spike, which the profile leaves out...
pub const SPIKE: f64 = 1.3;
/// ...and they reach what this share of them stay below, so that a weekend is no spike.
pub const SPIKE_RANK: f64 = 0.85;
/// The day's curve does not double within an hour or so, and a burst does.
pub const BURST: f64 = 2.0;
/// The weight of the same weekday against all days. This and the next three gave the least error on real traffic.
pub const SAME_WEEKDAY: f64 = 0.85;
/// This share of the last cycle's excess over the profile is taken to last.
pub const CARRIED_CYCLE: f64 = 0.6;
/// The present excess is that of the last of this many parts of a cycle: an hour of a day...
pub const RECENT_PARTS: usize = 24;
/// ...and it fades to a third this many times a cycle.
pub const FADES_A_CYCLE: f64 = 16.0;
/// A forecast follows the present excess for this many cycles, and then the profile alone.
pub const TRACED_CYCLES: usize = 2;
/// Traffic is at a new level once it has stood above its profile this long, by a steady factor.
pub const LASTING_SHIFT: f64 = 2.0 * HOUR;
/// Restless traffic has busy days that pass, so a new level must stand this many times its usual stray above it.
pub const SHIFT_OVER_STRAY: f64 = 5.0;
/// A backlog recurs daily when it shows on this share of the days, which working days reach.
pub const RECURRING_DAYS: f64 = 0.4;
/// Incidents keep a period, or a time of day, when their starts agree within this share of it.
pub const SAME_PERIOD: f64 = 0.1;

// Forecasts

/// Standard errors on each side of a forecast, and the share by which rates drift unseen. Calibrated by simulation.
pub const RANGE_ERRORS: f64 = 1.6;
pub const RANGE_DRIFT: f64 = 0.025;
/// A range covers this share of the profile's misses on the capture's own past.
pub const RANGE_HOLDS: f64 = 0.9;
/// Days of real traffic overshoot their profile more than they fall short: the light side takes this share.
pub const LIGHT_DAYS: f64 = 0.6;
/// A day's cycle of ±50% moves the mean of the coming traffic by up to this share for each hour...
pub const HOURLY_DRIFT: f64 = 0.06;
/// ...and by this share at most.
pub const WIDEST_DRIFT: f64 = 0.4;
/// The long end of a range keeps this share of the spare capacity, so that it stays finite.
pub const LEAST_SPARE: f64 = 0.2;
/// A forecast is far once it is this many times the span of its rates.
pub const FAR: f64 = 3.0;
/// A typed rate is read off a chart or remembered, so it is this exact.
pub const TYPED_ERROR: f64 = 0.1;
/// With typed rates, a member shares the work when it holds this share of the largest backlog.
pub const SHARING_BACKLOG: f64 = 0.05;

// One snapshot, and many groups

/// From this many groups on, the input is a cluster's dump, and nobody asked about most of them.
pub const MANY_GROUPS: usize = 10;
/// A production topic has been written to for months, so a lag's share of its log is that share of about this long...
pub const USUAL_LOG_AGE: f64 = 90.0 * DAY;
/// ...within this factor.
pub const LOG_AGE_ERROR: f64 = 3.0;
/// Stands for the length of a log that the input does not give: months of a hundred records a second.
pub const UNKNOWN_LOG: f64 = 1e9;
/// A job that assigns partitions itself commits at checkpoints, which are seldom further apart.
pub const USUAL_CHECKPOINT: f64 = 300.0;
/// A large backlog is at least this many times `--skew-floor`, however young its log.
pub const LARGE_BACKLOG: f64 = 5.0;
/// This much is worth a word however long its log.
pub const HUGE_BACKLOG: f64 = 1e6;
/// One topic holds a backlog when it has this share of it.
pub const MOST_OF_LAG: f64 = 0.9;
/// Another reader or partition is level when it has less than this share of a backlog.
pub const LEVEL_READER: f64 = 0.05;
/// Another reader is behind as well when it has this share of a backlog.
pub const BEHIND_READER: f64 = 0.5;
/// Lag is spread evenly while no partition has this many times the median of the others.
pub const EVEN_LAG: f64 = 2.0;
/// A log this many times as long as its siblings has had more traffic than ordinary keys explain.
pub const LONG_LOG: f64 = 2.0;
/// What a single partition shares with its member or its leader may be chance, so it takes this many to blame either.
pub const PARTITIONS_TO_BLAME: usize = 2;
/// Shares differ by one partition whenever the members do not divide them, so it takes this many to be uneven...
pub const UNEVEN_PARTITIONS: usize = 2;
/// ...or this factor, since one more matters to a small share.
pub const UNEVEN_SHARE: usize = 2;
/// One dead group may have any id, so it takes this many to show that ids are generated.
pub const DEAD_GENERATED_IDS: usize = 2;
/// Among more groups than this, nobody is asking about a lag of one.
pub const GROUPS_FOR_RESIDUAL_LAG: usize = 5;
/// A failed broker touches every topic, so more topics than this are one finding and not hundreds.
pub const SEPARATE_TOPICS: usize = 3;
/// A smaller share of the log would be shown as "<1%", which says nothing.
pub const NOTABLE_SHARE: f64 = 0.01;
/// It takes this many busy readers of a topic for their median to be its normal lag.
pub const READERS_FOR_NORM: usize = 3;
/// Lag below this share of `--skew-floor` is too small to guess a time from.
pub const TIMED_LAG_SHARE: f64 = 0.1;
/// A group that keeps up ranks at most here, which is short of far behind.
pub const LEVEL_HARM: f64 = 0.8;
/// Guessed from a log's length, a time behind is often short, so an idle group is abandoned from this on, not a day.
pub const ABANDONED_BY_GUESS: f64 = DAY / 2.0;
/// With more groups than this, a setting that names none cannot be taken to be theirs.
pub const MOST_GROUPS_SHARING: usize = 20;

// Retention

/// Commits read this long before a log start may have moved past it since.
pub const SAME_READING: f64 = 10.0;
/// The log start and the commits must differ in pace by this share before one is said to gain.
pub const SMALLEST_GAIN: f64 = 0.02;
/// From this many steps of the log start on, its line is fitted without the flat part before the first.
pub const LOG_START_STEPS: usize = 3;
/// Too few readings to show their scatter are taken to be off by this share of the smallest step.
pub const LOG_START_ERROR: f64 = 0.1;
/// A loss that is forecast from `retention.ms` may come sooner by this factor.
pub const EXPIRY_MARGIN: f64 = 1.25;
/// Much changes in a week, so a later loss is not forecast.
pub const LOSS_HORIZON: f64 = 7.0 * DAY;
/// Every stall ends in loss once retention runs out. Until that is this near, the stall is the news.
pub const URGENT_LOSS: f64 = DAY;

// Capacity

/// A measured rate is never claimed to be more exact than this...
pub const LEAST_RATE_ERROR: f64 = 0.02;
/// ...and its range stops at this share, so that the low end stays a rate.
pub const WIDEST_RATE_ERROR: f64 = 0.5;
/// Records and hosts differ from hour to hour, so the speed in a past backlog holds today within this share.
pub const SPEED_DRIFT: f64 = 0.05;
/// The most that members did is taken over this long, so that one late commit cannot pass for speed.
pub const BUSIEST_SPAN: f64 = 300.0;
/// The peak of a day is that of a quarter of an hour, the finest that its profile knows...
pub const PEAK_SPAN: f64 = 900.0;
/// ...and that of shorter waves is sought in this many parts of their traced course.
pub const PEAK_PARTS: f64 = 72.0;
/// A lower bound below this factor is the ordinary unevenness of traffic, and says only that the group keeps up.
pub const LEAST_HEADROOM: f64 = 1.2;
/// A factor above this says that the topic is idle, and nothing about its consumers.
pub const MOST_HEADROOM: f64 = 1000.0;

// Logs and settings

/// An incident's start is known to a sample or two, and a log is counted by the minute. Errors that begin this near it
/// began with it.
pub const LOGGED_ONSET: f64 = 120.0;
/// Each restart of a broker moves the coordinator away and back, so a client may lose it this often without a fault.
pub const COORDINATOR_MOVES: usize = 2;
/// Fewer evictions than this may be chance...
pub const LOOP_EVICTIONS: usize = 3;
/// ...and those further apart than three default poll intervals are separate events.
pub const EVICTION_PAUSE: f64 = 900.0;
/// The new members of a deployment, a job or an autoscaler stay longer than this...
pub const BRIEF_STAY: f64 = 25.0;
/// ...so this many that do not are a crash loop.
pub const LOOP_BRIEF_MEMBERS: usize = 6;
/// The default of `max.poll.records`. A client that commits by the batch stands up to this far before a bad record.
pub const DEFAULT_POLL_RECORDS: i64 = 500;
/// A batch that takes this share of the poll interval on average overruns it on a slow day.
pub const SAFE_POLL_SHARE: f64 = 0.5;
/// One remote call takes about this many milliseconds, so a poll interval that leaves less for each record is tight...
pub const TIGHT_MS_PER_RECORD: f64 = 50.0;
/// ...and one of fewer milliseconds than this is outlasted by a single call that hangs.
pub const TIGHT_POLL_INTERVAL_MS: i64 = 60_000;
/// An outage over one night outlasts a retention of fewer hours.
pub const SHORT_RETENTION_HOURS: i64 = 24;

// Actions

/// A capture runs for ten minutes, so a series well short of that is worth taking again...
pub const CAPTURED_SPAN: f64 = 480.0;
/// ...and so is one of fewer frames.
pub const CAPTURED_FRAMES: usize = 6;
/// Groups that keep up often share a commit by chance, so only those with more lag than this wait there.
pub const SHARED_COMMIT_LAG: i64 = 100;
/// Like hosts differ by less than this factor in speed.
pub const UNLIKE_SPEEDS: f64 = 1.3;
/// A drain time is known to about a tenth, so more members help only if they cut it to this share.
pub const CLEARLY_FASTER: f64 = 0.9;
/// The long end of a plan's range allows this long for a rebalance and a first commit.
pub const REBALANCE_PAUSE: f64 = 15.0;
/// On a busy machine, a tool reads the log end up to this long before or after the time printed beside it.
pub const SLOWEST_READING: f64 = 60.0;
