//! Whether a change of members, owners or speed worked: one sentence, and the figures before and after it.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Change, ChangeKind, Effect, Side, Trend, Verdict};
use crate::report::Reporter;
use crate::report::document::{Block, Part, Table, Text};
use crate::report::labels::{count_cell, signed};

impl<'a> Reporter<'a> {
    fn change(&self, group: u32) -> Option<(&'a Trend, &'a Change)> {
        let trend = self.timed_trend(group)?;
        Some((trend, trend.change.as_ref()?))
    }

    pub(in crate::report) fn change_part(&self, group: u32) -> Part {
        let title = self.word("Before and after", "变更前后对比");
        let blocks = self.change(group).zip(self.change_sentence(group)).map(|((trend, change), sentence)| {
            vec![
                Block::Paragraph(sentence.into()),
                Block::Table(self.change_table(group, trend, change, title.clone())),
            ]
        });
        Part::new("change", title, blocks.unwrap_or_default())
    }

    pub(in crate::report) fn change_sentence(&self, group: u32) -> Option<String> {
        let (trend, Change { kind, before, after, effect, .. }) = self.change(group)?;
        let what = match (kind, before.members.zip(after.members)) {
            (ChangeKind::Members, Some((0, _))) => say!("the members' return", "消费者实例恢复"),
            (ChangeKind::Members, Some((from, to))) => {
                say!(
                    "going from {from} to {to}",
                    "消费者实例从{from}个变为{to}个",
                    from = from,
                    to = Fact::members(to as usize)
                )
            }
            (ChangeKind::Speed, _) => say!("the change of speed", "处理速度的变化"),
            _ => say!("the restart or reassignment", "重启或重新分配"),
        };
        let [from, to] = [before.to, after.from].map(|frame| self.snapshot_name(group, trend.frames[frame].snapshot));
        let when = say!("Between {from} and {to}", "{from}至{to}之间", from = from, to = to);
        let result = result(*effect, self.group(group).verdict);
        Some(self.say(say!(
            "{when}, {what} {result}.",
            "{when}，{what}{result}。",
            when = when,
            what = what,
            result = result
        )))
    }

    fn change_table(&self, group: u32, trend: &Trend, change: &Change, title: String) -> Table {
        let row = |label: Phrase, cell: &dyn Fn(&Side) -> Text| {
            let cells = [cell(&change.before), cell(&change.after)];
            cells
                .iter()
                .any(|cell| !cell.is_empty())
                .then(|| [Text::from(self.say(label))].into_iter().chain(cells).collect())
        };
        let each = |side: &Side| Some(side.rates.consume? / f64::from(side.members.filter(|count| *count > 0)?));
        let net = |side: &Side| side.net_rate().map(|net| signed(net, self.locale.rate(net))).into();
        let rows = [
            row(say!("As of", "截至"), &|side| self.snapshot_name(group, trend.frames[side.to].snapshot).into()),
            row(say!("Members", "消费者实例数"), &|side| count_cell(side.members)),
            row(say!("Produce", "生产速率"), &|side| self.rate_cell(side.rates.produce)),
            row(say!("Consume", "消费速率"), &|side| self.rate_cell(side.rates.consume)),
            row(say!("Consume per member", "每个消费者实例的消费速率"), &|side| self.rate_cell(each(side))),
            row(say!("Lag", "积压量"), &|side| count_cell(Some(side.lag.round() as i128))),
            row(say!("Trend of the lag", "积压变化速度"), &net),
        ];
        let columns = vec![
            self.text_column("Figure", "指标"),
            self.number_column("Before", "变更前"),
            self.number_column("After", "变更后"),
        ];
        Table::new(title, columns, rows.into_iter().flatten().collect())
    }
}

fn result(effect: Effect, verdict: Verdict) -> Phrase {
    match (effect, verdict) {
        (Effect::TooEarly, _) => say!(
            "is too recent to judge: please run the same command once more in a few minutes",
            "之后的数据太少，还无法判断效果：请过几分钟再执行一次同样的命令"
        ),
        (Effect::Harmless, _) => {
            say!("did no harm: the group kept up before it, and does now", "没有造成影响：前后都没有积压")
        }
        (Effect::Worked, Verdict::KeepingUp) => say!("worked: the backlog is gone", "有效：积压已处理完"),
        (Effect::Worked, _) => say!("worked: the backlog now drains", "有效：积压正在减少"),
        (Effect::TooLittle, Verdict::Stalled) => {
            say!("helped too little: some commits still stand still", "效果不足：仍有分区没有提交")
        }
        (Effect::TooLittle, _) => say!("helped too little: the backlog still does not drain", "效果不足：积压仍未减少"),
        (Effect::Nothing, Verdict::Stalled) => {
            say!("did nothing: commits still stand still", "没有效果：消费位点仍未前进")
        }
        (Effect::Nothing, _) => {
            say!("did nothing: the group consumes no faster than before", "没有效果：消费速率并未提高")
        }
        (Effect::Worse, Verdict::Draining) => say!("left a backlog, which now drains", "留下了积压，目前正在减少"),
        (Effect::Worse, _) => say!("made things worse: the group now falls behind", "使情况变差：积压正在增长"),
    }
}
