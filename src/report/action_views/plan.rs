//! A scaling plan as a document.

use super::ActionViews;
use crate::actions::plan::{Estimate, JSON_FILE, Plan, Point, Share};
use crate::locale::{Fact, say};
use crate::report::charts::CurvePoint;
use crate::report::document::chart::Chart;
use crate::report::document::{Document, Element, Part};
use crate::report::wording;

impl ActionViews {
    pub fn plan(&self, plan: &Plan) -> Document {
        let answer = [plan.answer(), wording::headroom_sentences(plan.target.metrics)].concat();
        let lead = Element::Lead {
            severity: None,
            sentence: self.locale.say(&answer[0]),
            detail: self.paragraph(&answer[1..]),
        };
        let mut parts = vec![
            Part::new("plan-answer", String::new(), vec![lead]),
            self.part("plan-counts", say!("How many members", "需要多少消费者实例"), self.counts(plan)),
            self.part("plan-shares", say!("Who would read what", "分区分配"), self.shares(plan)),
            self.part("plan-limits", say!("What cannot help", "哪些做法没有帮助"), vec![self.bullets(&plan.limits())]),
            self.part("plan-basis", say!("Basis", "依据"), vec![self.bullets(&plan.basis())]),
        ];
        parts.retain(|part| !part.elements.is_empty());
        self.document(say!("Scaling plan for {name}", "{name}的扩容计划", name = plan.target.name()), parts)
    }

    fn counts(&self, plan: &Plan) -> Vec<Element> {
        let points = plan.counts_of_note();
        if points.is_empty() {
            return Vec::new();
        }
        let columns = [
            (say!("Members", "消费者实例数"), true),
            (say!("Most partitions each", "单个消费者实例最多分区数"), true),
            (say!("Drain time", "追平时间"), false),
        ];
        let row = |point: &Point| {
            let members = match point.members {
                count if Some(count) == plan.present_members() => {
                    say!("(now) {count}", "（当前）{count}", count = count).into()
                }
                count => count.into(),
            };
            [members, point.most_partitions.into(), point.drain.brief().into()].map(Some)
        };
        // When no count clears the backlog there is no time to draw.
        let has_times = plan.curve.iter().any(|point| point.drain.seconds.is_finite());
        let mut elements = Vec::from_iter(has_times.then(|| Element::Charts(vec![self.curve(plan)])));
        elements.extend(self.table(say!("Member counts", "消费者实例数"), columns, points.iter().map(row), JSON_FILE));
        let others = say!(
            "A count that is not listed does little better than the one above it.",
            "未列出的消费者实例数与表中较小的实例数相比，几乎没有改善。"
        );
        elements.extend((points.len() < plan.curve.len()).then(|| Element::note(self.locale.say(&others))));
        elements
    }

    fn curve(&self, plan: &Plan) -> Chart {
        let point = |point: &Point| {
            let (Estimate { seconds, low, high }, members) = (point.drain, Fact::members(point.members));
            let label = say!(
                "{members}: {drain}",
                "{members}个消费者实例：{drain}",
                members = members,
                drain = point.drain.brief()
            );
            CurvePoint {
                count: point.members,
                seconds: seconds.is_finite().then_some([low, seconds, high]),
                label: self.locale.say(&label),
            }
        };
        // The line is flat past the useful count, and a far point would squeeze the rest.
        let near = plan.curve.iter().filter(|point| point.members <= 2 * plan.useful_members());
        let title = self.locale.word("Drain time against the number of members", "追平时间随消费者实例数的变化");
        Chart::curve("plan", title, &near.map(point).collect::<Vec<_>>(), self.locale)
    }

    fn shares(&self, plan: &Plan) -> Vec<Element> {
        let shares = plan.shares();
        if shares.is_empty() {
            return Vec::new();
        }
        let columns = [
            (say!("Member", "消费者实例"), true),
            (say!("Partitions", "分区"), false),
            (say!("Backlog", "积压量"), true),
            (say!("Traffic", "流量"), true),
            (say!("Capacity", "处理能力"), true),
            (say!("Drain time", "追平时间"), true),
        ];
        let row = |(index, share): (usize, &Share)| {
            let time = |seconds: f64| match seconds {
                0.0 => say!("keeps up", "不会积压").into(),
                f64::INFINITY => say!("never", "无法追平").into(),
                seconds => Fact::Seconds(seconds),
            };
            [
                Some((index + 1).into()),
                Some(plan.labels(&share.series)),
                Some(Fact::about(share.load.backlog)),
                plan.is_traffic_known().then_some(Fact::Rate(share.load.produce)),
                share.capacity.map(Fact::Rate),
                share.seconds.map(time),
            ]
        };
        self.table(say!("Shares", "各消费者实例的分区"), columns, shares.iter().enumerate().map(row), JSON_FILE)
    }
}
