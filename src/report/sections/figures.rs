//! A group's four figures (lag, trend, drain time, data risk), each with its range and basis or the reason for none.

use crate::locale::{Fact, Phrase, grouped, say};
use crate::metrics::thresholds::{DAY, HOUR};
use crate::metrics::{Age, Drain, Frame, Lapse, Pattern, Rates, Total, Trend, Verdict};
use crate::model::Moment;
use crate::report::document::Figure;
use crate::report::labels::{self, signed};
use crate::report::{Reporter, Severity};

impl<'a> Reporter<'a> {
    pub(in crate::report) fn group_figures(&self, group: u32) -> Vec<Figure> {
        vec![self.group_lag(group), self.trend_figure(group), self.drain_figure(group), self.risk(group)]
    }

    /// Everything that is per second or a duration must come through here.
    pub(in crate::report) fn timed_trend(&self, group: u32) -> Option<&'a Trend> {
        self.group(group).trend.as_deref().filter(|trend| trend.is_timed)
    }

    /// The first and last frame of the phase that the rates come from.
    pub(in crate::report) fn steady_span(&self, group: u32) -> Option<(&'a Frame, &'a Frame)> {
        let trend = self.timed_trend(group)?;
        trend.frames.get(trend.steady_since).zip(trend.frames.last())
    }

    pub(in crate::report) fn age(&self, group: u32) -> Option<Age> {
        self.group(group).age.as_deref().copied()
    }

    pub(in crate::report) fn say_all(&self, phrases: impl IntoIterator<Item = Option<Phrase>>) -> Vec<String> {
        phrases.into_iter().flatten().map(|phrase| self.say(phrase)).collect()
    }

    pub(in crate::report) fn figure(&self, label: Phrase, value: Option<String>, notes: Vec<String>) -> Figure {
        let value = value.unwrap_or_else(|| self.word("Unknown", "未知"));
        Figure { label: self.say(label), value, severity: None, notes }
    }

    /// `absent` partitions were seen earlier, but not in the last snapshot.
    pub(in crate::report) fn lag_figure(&self, lag: Total, absent: u32) -> Figure {
        let counted = match lag.sums {
            0 => some_partitions(lag.counted)
                .map(|count| say!("Offsets, on {count}", "按位点计，共{count}个分区", count = count)),
            _ => Some(say!("Offsets, from totals that do not list partitions", "按位点计，来自不含分区明细的合计值")),
        };
        let notes = self.say_all([counted].into_iter().chain(left_out(lag, absent)));
        self.figure(say!("Lag", "积压量"), lag.get().map(grouped), notes)
    }

    /// What a group's lag does not count.
    pub(in crate::report) fn left_out(&self, group: u32) -> Vec<String> {
        self.say_all(left_out(self.group(group).lag, self.group(group).absent_partitions))
    }

    fn group_lag(&self, group: u32) -> Figure {
        let metrics = self.group(group);
        let left: i128 = metrics.topics.iter().filter(|topic| topic.is_left).map(|topic| topic.lag.backlog()).sum();
        let mut figure = self.lag_figure(metrics.lag, metrics.absent_partitions);
        figure.notes.extend(self.say_all([
            (left > 0).then(|| {
                say!(
                    "{left} of it on topics that no member holds",
                    "其中{left}在未分配给消费者实例的主题上",
                    left = left
                )
            }),
            self.age(group).filter(|age| age.at_least >= 1.0).map(|age| self.age_note(age)),
        ]));
        figure
    }

    pub(in crate::report) fn age_note(&self, age: Age) -> Phrase {
        let wait = match age.at_most {
            Some(most) => self.time_range(age.at_least, most),
            None => say!("over {least}", "超过{least}", least = Fact::Seconds(age.at_least)),
        };
        say!("The oldest record has waited {wait}", "最早的消息已等待{wait}", wait = wait)
    }

    pub(in crate::report) fn likely(&self, low: f64, high: f64) -> Phrase {
        say!("Likely {range}", "可能范围：{range}", range = self.time_range(low, high))
    }

    /// Names a unit that both ends share only once.
    pub(in crate::report) fn time_range(&self, low: f64, high: f64) -> Phrase {
        let [low, high] = [low, high].map(|seconds| self.locale.duration(seconds));
        let low = match low.split_once(' ') {
            _ if low == high => return say!("about {high}", "约{high}", high = high),
            Some((figure, unit)) if high.ends_with(&format!(" {unit}")) => figure,
            _ => &low,
        };
        say!("{low} to {high}", "{low}至{high}", low = low, high = high)
    }

    pub(in crate::report) fn rate_note(&self, rates: Rates) -> Option<Phrase> {
        let [produce, consume] = [rates.produce, rates.consume].map(|rate| rate.map(Fact::Rate));
        match (produce, consume) {
            (Some(produce), Some(consume)) => Some(say!(
                "Produce {produce}, consume {consume}",
                "生产{produce}，消费{consume}",
                produce = produce,
                consume = consume
            )),
            (Some(produce), None) => Some(say!("Produce {produce}", "生产{produce}", produce = produce)),
            (None, consume) => consume.map(|consume| say!("Consume {consume}", "消费{consume}", consume = consume)),
        }
    }

    pub(in crate::report) fn trend_figure(&self, group: u32) -> Figure {
        let metrics = self.group(group);
        let (trend, forecast) = (metrics.trend.as_deref(), metrics.forecast.as_deref());
        let is_moving = metrics.verdict != Verdict::KeepingUp;
        let net = forecast.and_then(|forecast| forecast.net_rate).filter(|_| is_moving);
        let untimed = trend.filter(|trend| !trend.is_timed);
        let mut notes = self.say_all([
            trend.is_none().then(|| say!("Needs a second snapshot", "需要第二个快照")),
            net.map(|net| {
                let net = signed(net, self.locale.rate(net));
                match trend.is_some_and(|trend| trend.is_over_cycles) {
                    true => say!("Total lag {net} on average", "总积压量平均{net}", net = net),
                    false => say!("Total lag {net}", "总积压量{net}", net = net),
                }
            }),
            self.rate_note(metrics.rates()),
            forecast
                .filter(|forecast| forecast.is_typed)
                .map(|_| say!("Rates typed in, not measured", "速率为手动输入，并非实测")),
        ]);
        notes.extend(untimed.map(|trend| self.say_all(changes(trend))).unwrap_or_default());
        let label = labels::verdict(metrics.verdict, self.locale.lang).to_owned();
        let severity =
            self.severity_of(group).filter(|worst| *worst > Severity::Info && metrics.verdict > Verdict::Unknown);
        Figure { severity, ..self.figure(say!("Trend", "趋势"), Some(label), notes) }
    }

    pub(in crate::report) fn drain_figure_of(&self, drain: Drain, reason: Phrase) -> Figure {
        let note = match drain {
            Drain::CaughtUp => say!("Lag is within its normal swing", "积压量在正常波动范围内"),
            Drain::In { low, high, .. } => self.likely(low, high),
            Drain::InGaps(_) => say!(
                "The gap between the last two snapshots; they carry no times",
                "指最后两个快照的间隔；快照没有时间"
            ),
            Drain::Never => say!("At these rates a backlog stays", "按当前速率，积压不会消失"),
            Drain::Unknown => reason,
        };
        self.figure(say!("Drain time", "追平时间"), self.drain_label(drain), vec![self.say(note)])
    }

    /// Why a group, or a part of it, has no drain time.
    pub(in crate::report) fn no_drain_reason(&self, group: u32) -> Phrase {
        match self.group(group).trend.as_deref() {
            _ if self.group(group).lag.get().is_none() => say!("Needs a known lag", "需要已知的积压量"),
            Some(_) if self.group(group).verdict == Verdict::Growing => {
                say!("Part of the backlog still grows", "部分积压仍在增长")
            }
            Some(trend) if trend.lapse == Some(Lapse::UntimedSnapshot) => {
                say!("The last snapshot carries no time", "最后一个快照没有时间")
            }
            Some(trend) if trend.units.iter().any(|unit| unit.has_just_changed) => {
                say!("Needs one more snapshot after the change", "变更之后还需要再采集一个快照")
            }
            None => say!("Needs snapshots with times, or typed rates", "需要带时间的多个快照，或手动输入速率"),
            Some(trend) if !trend.is_timed => say!("The snapshots carry no times", "快照没有时间"),
            Some(_) => say!("The rates are too uncertain; capture for longer", "速率还不确定，请延长采集时间"),
        }
    }

    pub(in crate::report) fn drain_figure(&self, group: u32) -> Figure {
        let metrics = self.group(group);
        let drain = metrics.lag.get().map_or(Drain::Unknown, |_| metrics.drain());
        let mut figure = self.drain_figure_of(drain, self.no_drain_reason(group));
        let Some(forecast) = metrics.forecast.as_ref().filter(|forecast| forecast.drain != Drain::CaughtUp) else {
            return figure;
        };
        let gain = self.timed_trend(group).and_then(Trend::daily_gain).filter(|_| drain == Drain::Never);
        figure.notes.extend(self.say_all([
            self.clock_note(group),
            gain.map(|gain| say!("It gains about {gain} a day", "每天约增加{gain}条", gain = Fact::about(gain))),
            forecast.is_typed.then(|| say!("From typed rates", "根据手动输入的速率")),
            forecast.is_far.then(|| say!("Far beyond the span observed", "远超已观测的时长")),
        ]));
        figure
    }

    /// The low, likely and high end of the drain time by the clock, when the last snapshot has one.
    pub(in crate::report) fn clear_times(&self, group: u32, drain: Drain) -> Option<(Moment, [Moment; 3])> {
        let Drain::In { seconds, low, high } = drain else { return None };
        let snapshot =
            self.group(group).last_snapshot.filter(|last| !self.timeline.snapshots[*last as usize].is_spaced)?;
        let now = self.timeline.time_of(group, snapshot)?;
        Some((now, [low, seconds, high].map(|seconds| now.plus(seconds))))
    }

    /// To the minute, with its date when that is not the last snapshot's.
    pub(in crate::report) fn clock(&self, now: Moment, time: Moment) -> String {
        let is_today = self.locale.spell(now, "%F") == self.locale.spell(time, "%F");
        self.locale.spell(time.plus(30.0), if is_today || !now.is_dated() { "%H:%M" } else { "%Y-%m-%d %H:%M" })
    }

    pub(in crate::report) fn clock_note(&self, group: u32) -> Option<Phrase> {
        let (now, [low, likely, high]) = self.clear_times(group, self.group(group).drain())?;
        // Without a date, a clock time a day or more ahead would be ambiguous.
        (now.is_dated() || high.seconds_since(now) < DAY).then(|| {
            say!(
                "It should be clear by about {likely} {zone}, likely {low} to {high}",
                "预计{likely}（{zone}）前后追平，可能在{low}至{high}之间",
                likely = self.clock(now, likely),
                zone = self.locale.zone_name(),
                low = self.clock(now, low),
                high = self.clock(now, high)
            )
        })
    }

    /// What the trend and the drain time rest on, as whole sentences.
    pub(in crate::report) fn basis(&self, group: u32) -> Vec<String> {
        let metrics = self.group(group);
        let forecast = metrics.forecast.as_deref();
        let behind = forecast.filter(|forecast| forecast.drain != Drain::CaughtUp);
        self.say_all([
            self.rates_basis(group),
            self.missing_cycle(group),
            behind.and_then(|forecast| forecast.break_even).filter(|rate| *rate > 0.0).map(|rate| {
                say!(
                    "The backlog shrinks only while production stays below {rate}.",
                    "只有生产速率低于{rate}时，积压才会减少。",
                    rate = Fact::Rate(rate)
                )
            }),
            behind.and_then(|forecast| forecast.floor_seconds).map(|floor| {
                say!(
                    "If producers stopped, it would take {floor}.",
                    "即使停止生产，也需要{floor}。",
                    floor = Fact::Seconds(floor)
                )
            }),
            behind.filter(|forecast| forecast.needs_handover).map(|_| {
                say!(
                    "The forecast counts on a member speeding up on its slowest partition once its others are clear.",
                    "该预测假定消费者实例处理完其他分区后，会把余力用到最慢的分区上。"
                )
            }),
            self.assumed_interval(group),
            metrics.trend.as_ref().filter(|trend| trend.is_lag_only && metrics.lag.get().is_some()).map(|_| {
                say!(
                    "Lag alone cannot show whether producers or consumers changed.",
                    "仅凭积压量无法区分是生产还是消费发生了变化。"
                )
            }),
        ])
    }

    pub(in crate::report) fn rates_basis(&self, group: u32) -> Option<Phrase> {
        self.group(group).forecast.as_ref().filter(|forecast| !forecast.is_typed)?.net_rate?;
        let (from, to) = self.steady_span(group)?;
        Some(match self.timed_trend(group).filter(|trend| trend.is_over_cycles) {
            Some(trend) => self.cycle_sentence(trend, from),
            None => self.span_sentence(from, to),
        })
    }

    pub(in crate::report) fn missing_cycle(&self, group: u32) -> Option<Phrase> {
        lacks_cycle(self.group(group).drain(), self.timed_trend(group)).then(|| {
                say!(
                    "The capture has not seen the day's cycle of traffic, so the range is wide. To narrow it, export the group's committed offsets and the topic's log ends from monitoring, every 5 minutes for the last 8 days.",
                    "采集数据没有覆盖流量的日周期，因此范围较宽。如需更准确的预测，请从监控系统导出最近 8 天的消费位点和最大位点，间隔 5 分钟。"
                )
            })
    }

    pub(in crate::report) fn assumed_interval(&self, group: u32) -> Option<Phrase> {
        self.timed_trend(group).filter(|trend| trend.noise.is_assumed() && !trend.is_lag_only).map(|trend| {
            say!(
                "A commit interval of {interval} is assumed; set --commit-interval if it differs.",
                "假定提交间隔为{interval}；如有不同，请设置 --commit-interval。",
                interval = Fact::Seconds(trend.noise.commit_interval)
            )
        })
    }

    fn cycle_sentence(&self, trend: &Trend, steady: &Frame) -> Phrase {
        let seen = Fact::Seconds(trend.seconds_after(trend.traffic.from));
        let traffic = match trend.traffic.pattern {
            Pattern::Weekly => {
                say!("its daily and weekly cycle over the last {seen}", "过去{seen}的日周期和周周期", seen = seen)
            }
            Pattern::Daily => say!("its daily cycle over the last {seen}", "过去{seen}的日周期", seen = seen),
            Pattern::Waves(period) => say!(
                "its waves of {period} over the last {seen}",
                "过去{seen}内每{period}一次的起伏",
                period = Fact::Seconds(period),
                seen = seen
            ),
            Pattern::Swinging | Pattern::Steady => {
                say!("the mean of its swings over the last {seen}", "过去{seen}的平均值", seen = seen)
            }
        };
        say!(
            "Traffic is taken to follow {traffic}, and consumption to keep the pace of the last {steady}.",
            "流量按{traffic}推算，消费速率取最近{steady}的值。",
            traffic = traffic,
            steady = Fact::Seconds(trend.frames[trend.frames.len() - 1].seconds - steady.seconds)
        )
    }

    fn span_sentence(&self, from: &Frame, to: &Frame) -> Phrase {
        let is_spaced = self.timeline.snapshots[to.snapshot as usize].is_spaced;
        match from.time.zip(to.time).filter(|_| !is_spaced) {
            Some((from, to)) => {
                say!("The rates are those seen from {span}.", "速率取自{span}。", span = self.time_span(from, to))
            }
            None => say!(
                "The rates are those of the last {span}, by the stated time between runs.",
                "速率取自最后{span}，按所述的执行间隔计算。",
                span = Fact::Seconds(to.seconds - from.seconds)
            ),
        }
    }
}

/// The forecast runs into hours, and the traffic's course over a day is unknown.
fn lacks_cycle(drain: Drain, trend: Option<&Trend>) -> bool {
    let has_days = trend.is_some_and(|trend| trend.traffic.has_days() || trend.traffic.seen_drift.is_some());
    matches!(drain, Drain::In { seconds, .. } if seconds >= HOUR) && !has_days
}

fn some_partitions(count: u32) -> Option<Fact> {
    (count > 0).then(|| Fact::partitions(count as usize))
}

fn left_out(lag: Total, absent: u32) -> [Option<Phrase>; 3] {
    if lag.sums > 0 {
        let is_partial = lag.unknown + lag.negative + absent > 0;
        return [is_partial.then(|| say!("Leaves out totals that are unknown", "未计入未知的合计值")), None, None];
    }
    [
        some_partitions(lag.unknown)
            .map(|count| say!("Leaves out {count} with unknown lag", "未计入{count}个积压量未知的分区", count = count)),
        some_partitions(lag.negative).map(|count| {
            say!("Leaves out {count} with negative lag", "未计入{count}个积压量为负的分区", count = count)
        }),
        some_partitions(absent).map(|count| {
            say!(
                "Leaves out {count} missing from the last snapshot",
                "未计入最后一个快照中缺少的{count}个分区",
                count = count
            )
        }),
    ]
}

/// What can be said without a clock.
pub(in crate::report) fn changes(trend: &Trend) -> [Option<Phrase>; 2] {
    let lag = |(from, to): (&Frame, &Frame)| {
        say!(
            "Lag went from {from} to {to}",
            "积压量从{from}变为{to}",
            from = Fact::about(from.lag),
            to = Fact::about(to.lag)
        )
    };
    let work = |(written, committed)| {
        say!(
            "{written} written, {committed} committed",
            "期间写入{written}条，消费{committed}条",
            written = Fact::about(written),
            committed = Fact::about(committed)
        )
    };
    [trend.frames.get(trend.since).zip(trend.frames.last()).map(lag), trend.written.zip(trend.committed).map(work)]
}
