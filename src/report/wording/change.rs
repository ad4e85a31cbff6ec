//! Whether a change of members, owners or speed worked, in one sentence.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Change, ChangeKind, Effect, Trend, Verdict};
use crate::report::ReportContext;

pub fn timed_change<'a>(cx: &ReportContext<'a>, group: u32) -> Option<(&'a Trend, &'a Change)> {
    let trend = cx.timed_trend(group)?;
    Some((trend, trend.change.as_ref()?))
}

pub fn change_sentence(cx: &ReportContext, group: u32) -> Option<String> {
    let (trend, Change { kind, before, after, effect, .. }) = timed_change(cx, group)?;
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
    let [from, to] = [before.to, after.from].map(|frame| cx.snapshot_name(group, trend.frames[frame].snapshot));
    let when = say!("Between {from} and {to}", "{from}至{to}之间", from = from, to = to);
    let result = result(*effect, cx.group(group).verdict);
    Some(cx.say(say!(
        "{when}, {what} {result}.",
        "{when}，{what}{result}。",
        when = when,
        what = what,
        result = result
    )))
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
