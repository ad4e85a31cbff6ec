//! What the findings about an attributed cause have in common.

use super::wording;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::LONGEST_USUAL_INTERVAL;
use crate::metrics::{Attribution, Cause, StallGrade, Standstill, Trend};
use crate::model::OwnerId;
use crate::rules::{Confidence, Finding, Severity, Subject};

#[derive(Clone, Copy)]
pub struct OngoingCause<'a> {
    pub trend: &'a Trend,
    pub attribution: &'a Attribution,
    pub cause: Cause,
}

impl<'a> OngoingCause<'a> {
    pub fn of(subject: &Subject<'a>, code: &str) -> Option<OngoingCause<'a>> {
        let trend = subject.trend()?;
        let attribution = trend.causes.iter().find(|attribution| attribution.cause.code() == code)?;
        Some(OngoingCause { trend, attribution, cause: attribution.cause })
    }

    pub fn series(&self) -> &'a [usize] {
        &self.attribution.series
    }

    pub fn owner(&self) -> OwnerId {
        self.attribution.owners.first().copied().unwrap_or(OwnerId::UNKNOWN)
    }

    pub fn span(&self) -> Fact {
        wording::span(self.trend, self.attribution.from)
    }

    /// How fast it adds to the backlog, in words that need no clock when there is none.
    pub fn pace(&self) -> Phrase {
        let (rate, tracks) =
            (Fact::Rate(self.attribution.growth), self.series().iter().filter_map(|it| self.trend.track(*it)));
        match tracks.map(|track| track.lag_change).sum::<f64>() {
            _ if self.trend.is_timed && self.is_one_of_several() => {
                say!("it adds {growth} to the lag", "使积压以{growth}的速度增长", growth = rate)
            }
            _ if self.trend.is_timed => say!("lag grows by {growth}", "积压以{growth}的速度增长", growth = rate),
            change if change > 0.0 => {
                say!("lag has grown by {grown}", "积压增加了{grown}条", grown = Fact::about(change))
            }
            _ => say!("lag is growing", "积压正在增长"),
        }
    }

    /// Says when it began, if the capture holds that.
    pub fn onset(&self) -> Option<Phrase> {
        let began = wording::frame(self.trend, self.attribution.from);
        (self.attribution.from > 0).then(|| say!("It began about {began}.", "约从{began}开始。", began = began))
    }

    fn is_one_of_several(&self) -> bool {
        self.trend.causes.len() > 1
    }

    fn share(&self) -> Option<Phrase> {
        let share = Fact::Share(self.attribution.share);
        let told =
            say!("It accounts for {growth} of the group's growth.", "它占该消费组积压增量的{growth}。", growth = share);
        self.is_one_of_several().then_some(told)
    }

    /// A warning about partitions whose members work and still fall behind.
    pub fn growing(&self, title: Phrase) -> Finding {
        let is_tentative = self.attribution.is_tentative;
        let caution = say!(
            "The samples are few or the growth is young, so slow commits or a passing burst could look the same.",
            "样本较少或增长刚刚开始，提交间隔较长或短暂的突发流量也会有同样的表现。"
        );
        let lag = self.trend.frames[self.trend.frames.len() - 1].lag;
        let finding = Finding::new(
            Severity::Warning,
            if is_tentative { Confidence::Suspected } else { Confidence::Estimated },
            title,
        );
        Finding { is_growth: true, harm: self.attribution.share * lag, ..finding }
            .on(self.series().iter().copied())
            .during(self.trend, self.attribution.from, None)
            .because(wording::flow(self.attribution.rates, self.trend.is_over_cycles))
            .because(self.share())
            .because(is_tentative.then_some(caution))
    }

    /// A finding about commits that stand still; `None` for any other cause.
    pub fn standing(&self, title: Phrase) -> Option<Finding> {
        let finding = standstill(self.trend, self.cause.standstill()?, self.attribution.from, self.series(), title);
        Some(finding.because(self.share()))
    }
}

/// Commits on `series` have stood still since the frame `from`.
pub fn standstill(trend: &Trend, standstill: Standstill, from: usize, series: &[usize], title: Phrase) -> Finding {
    let is_within_usual =
        trend.is_timed && trend.seconds_after(from) < trend.noise.commit_interval.max(LONGEST_USUAL_INTERVAL);
    let (severity, confidence) = match standstill.grade {
        StallGrade::Firm => (Severity::Critical, Confidence::Observed),
        StallGrade::Likely => (Severity::Warning, Confidence::Estimated),
        StallGrade::Possible if is_within_usual || !standstill.has_traffic => (Severity::Info, Confidence::Suspected),
        StallGrade::Possible => (Severity::Warning, Confidence::Suspected),
    };
    let lag = wording::offsets(series.iter().filter_map(|series| trend.track(*series)).map(|track| track.lag).sum());
    let since = wording::frame(trend, from);
    let waiting = match standstill.has_traffic {
        true => say!(
            "No commit since {since} while producers kept writing; the backlog there is {lag}.",
            "自{since}起没有新的提交，而生产仍在继续；已积压约{lag}条消息。",
            since = since,
            lag = lag
        ),
        false => say!(
            "No commit and no new record since {since}; the backlog there is {lag}.",
            "自{since}起既没有提交也没有新消息；已积压约{lag}条消息。",
            since = since,
            lag = lag
        ),
    };
    let doubt = say!(
        "That does not yet prove a stall: some clients commit once a minute or less, and a busy member reads its partitions in turns.",
        "这还不足以认定停滞：有的客户端每分钟甚至更久才提交一次，繁忙的消费者实例也会轮流读取各分区。"
    );
    Finding::new(severity, confidence, title)
        .on(series.iter().copied())
        .during(trend, from, None)
        .because(waiting)
        .because((standstill.grade == StallGrade::Possible).then_some(doubt))
}
