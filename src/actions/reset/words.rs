//! A reset in sentences: the warning, its cost, and what the counts leave out.

use super::{Bounded, Goal, Move, Reset};
use crate::locale::{Fact, Phrase, say};

impl Bounded {
    /// `figure` tells a count from an offset.
    pub fn brief(self, figure: fn(i128) -> Fact) -> Fact {
        if self.least == self.most {
            return figure(self.likely);
        }
        let (likely, least, most) = (figure(self.likely), figure(self.least), figure(self.most));
        say!(
            "about {likely} ({least} to {most})",
            "约{likely}（{least}至{most}）",
            likely = likely,
            least = least,
            most = most
        )
        .into()
    }
}

impl Reset<'_> {
    /// Why a reset is never the first remedy.
    pub fn warning() -> Phrase {
        say!(
            "It leaves the cause in place, and the records that it passes over are never processed. Fix or scale the consumer first, and reset only with the agreement of the data's owner.",
            "它不会消除问题的根源，被跳过的消息也永远不会被处理。请先修复或扩容消费者，并且只在数据负责人同意后才重置。"
        )
    }

    pub fn cost(&self, zone: String) -> [Phrase; 2] {
        let what = match self.goal {
            Goal::Latest => say!("The commits go to the log end.", "消费位点将重置到最大位点。"),
            Goal::Time(time) => {
                say!("The commits go to {time} {zone}.", "消费位点将重置到{time} {zone}。", time = time, zone = zone)
            }
            Goal::Skip => say!(
                "The commit of {label} goes past the stuck offset.",
                "{label}的消费位点将越过卡住的位点。",
                label = self.target.label(self.moves[0].row)
            ),
        };
        let count =
            |total: Option<Bounded>| total.map_or(say!("unknown", "未知").into(), |total| total.brief(Fact::Count));
        let counts = say!(
            "Offsets discarded: {discarded}. Offsets replayed: {replayed}.",
            "丢弃的位点数：{discarded}；重放的位点数：{replayed}。",
            discarded = count(self.total(|change| change.discarded)),
            replayed = count(self.total(|change| change.replayed))
        );
        [what, counts]
    }

    pub fn caveats(&self) -> Vec<Phrase> {
        let among = |applies: fn(&Move) -> bool| {
            let labels: Vec<String> = self
                .moves
                .iter()
                .filter(|change| applies(change))
                .map(|change| self.target.label(change.row))
                .collect();
            (!labels.is_empty()).then(|| Fact::list(labels))
        };
        let uncounted = among(|change| change.discarded.is_none()).map(|partitions| {
            say!(
                "The totals leave out {partitions}, which the input cannot count. A partition with no commit gets one, and the backup cannot take it away.",
                "合计不含{partitions}，输入不足以统计这些分区。原本没有消费位点的分区会被写入位点，且无法通过备份撤销。",
                partitions = partitions
            )
        });
        let outside = among(is_outside_log).map(|partitions| {
            say!(
                "The commit of {partitions} lies outside the log, and the way back stops at the log's edge.",
                "{partitions}的消费位点在日志范围之外，回退时只能回到日志的边界。",
                partitions = partitions
            )
        });
        let repeats = self.total(|change| change.replayed).filter(|replayed| replayed.most > 0).map(|_| {
            say!(
                "Replayed records are processed twice, so processing must be idempotent.",
                "重放的消息会被处理两次，因此处理逻辑必须幂等。"
            )
        });
        let units = say!(
            "The counts are offsets at the last snapshot, and an upper bound on records.",
            "以上数量是最后一个快照时的位点数，是消息条数的上限。"
        );
        let stalled = self.target.rows().find(|(series, _)| self.goal != Goal::Skip && self.target.is_stalled(*series));
        let cheaper = stalled.map(|(_, row)| {
            say!(
                "If one bad record stops {label}, --skip {label} discards far less.",
                "如果{label}是被一条异常消息卡住的，--skip {label}丢弃的数据要少得多。",
                label = self.target.label(row)
            )
        });
        [cheaper, Some(units), Some(self.caveat_of_goal()), uncounted, outside, repeats].into_iter().flatten().collect()
    }

    fn caveat_of_goal(&self) -> Phrase {
        let produce = self.target.metrics.rates().produce.filter(|rate| *rate > 0.0);
        match (self.goal, produce) {
            (Goal::Latest, Some(rate)) => say!(
                "Whatever is written until the reset is discarded too, unless it is consumed first: about {count} more a minute.",
                "重置前新写入且尚未消费的消息也会被丢弃：每分钟约{count}条。",
                count = Fact::about(rate * 60.0)
            ),
            (Goal::Latest, None) => say!(
                "Whatever is written until the reset is discarded too, unless it is consumed first.",
                "重置前新写入且尚未消费的消息也会被丢弃。"
            ),
            (Goal::Time(_), _) => say!(
                "New offsets are interpolated between the offsets seen before and after that time. Kafka goes by the records' own timestamps, so the dry run has the exact figures.",
                "新位点由该时间前后观测到的位点插值得出。Kafka 以消息自身的时间戳为准，准确数字请看试运行的结果。"
            ),
            (Goal::Skip, _) => say!(
                "A commit marks the start of a batch, so the bad record may lie further on. Find its offset in the consumer's log, and give it as --skip TOPIC:PARTITION:OFFSET. Keep a copy of the records that you skip.",
                "消费位点标记的是一批消息的起点，出问题的消息可能在更后面。请在消费者日志中找到它的位点，并用 --skip 主题:分区:位点 指定。被跳过的消息请留存一份。"
            ),
        }
    }
}

fn is_outside_log(change: &Move) -> bool {
    let offsets = change.row.offsets;
    let log = offsets.start.get().unwrap_or(0)..=offsets.end.get().unwrap_or(i64::MAX);
    offsets.committed.get().is_some_and(|committed| !log.contains(&committed))
}
