//! Any two snapshots side by side: what moved, and who took over which partition.

use super::partitions::{has_several_groups, series_in};
use super::search::{Search, bits};
use super::table::LiveTable;
use crate::locale::{Fact, Phrase, say};
use crate::model::{Offset, Offsets, OwnerId};
use crate::report::tables::{CellValue, ColumnKind, SortKey, TableColumn, Tone, partitions};
use crate::report::{Focus, ReportContext};
use crate::timeline::Sample;

/// One partition in the two snapshots. Either may lack it.
#[derive(Clone, Copy)]
struct SamplePair {
    before: Option<Sample>,
    after: Option<Sample>,
}

impl SamplePair {
    fn moved(self, pick: fn(&Offsets) -> Offset) -> Option<i64> {
        Some(pick(&self.after?.offsets).get()? - pick(&self.before?.offsets).get()?)
    }

    fn written(self) -> Option<i64> {
        self.moved(|offsets| offsets.end)
    }

    fn committed(self) -> Option<i64> {
        self.moved(|offsets| offsets.committed)
    }

    fn lags(self) -> Option<(i64, i64)> {
        self.before?.offsets.lag().zip(self.after?.offsets.lag())
    }

    fn lag_change(self) -> Option<i64> {
        self.lags().map(|(before, after)| after.saturating_sub(before))
    }

    /// The two owners, when both are known and differ.
    fn handover(self) -> Option<[OwnerId; 2]> {
        let owners = [self.before?.owner, self.after?.owner];
        let is_known = |owner: &OwnerId| owner.is_member() || *owner == OwnerId::NOBODY;
        (owners[0] != owners[1] && owners.iter().all(is_known)).then_some(owners)
    }

    fn stood_still(self) -> bool {
        self.committed() == Some(0) && self.lags().is_some_and(|(before, _)| before > 0)
    }

    fn went_back(self) -> bool {
        [self.written(), self.committed()].into_iter().flatten().any(i64::is_negative)
    }

    fn is_one_sided(self) -> bool {
        self.before.is_some() != self.after.is_some()
    }
}

pub fn table<'a>(cx: &'a ReportContext, view: Focus, snapshots: [u32; 2], search: Search<'a>) -> LiveTable<'a> {
    let snapshots = [snapshots[0].min(snapshots[1]), snapshots[0].max(snapshots[1])];
    let pair = move |series: u32| {
        let samples = cx.timeline.series(series as usize);
        let [before, after] = snapshots.map(|snapshot| samples.at(snapshot));
        SamplePair { before, after }
    };
    let mut rows = series_in(cx, view);
    // A member's view also has the partitions that it held in either snapshot and has lost since.
    if let Focus::Member(group, member) = view {
        let owner = cx.group(group).members[member].owner;
        rows = series_in(cx, Focus::Group(group));
        rows.retain(|series| {
            let SamplePair { before, after } = pair(*series);
            [before, after, Some(*cx.timeline.latest(*series as usize))]
                .into_iter()
                .flatten()
                .any(|row| row.owner == owner)
        });
    }
    rows.retain(|series| pair(*series).before.or(pair(*series).after).is_some());
    let mut columns = partitions::identity(cx, has_several_groups(cx, &rows));
    columns.extend(movement_columns(cx, pair));
    let word = |en, zh| cx.word(en, zh);
    let facets = vec![
        ("all", word("All", "全部")),
        ("grew", word("Lag grew", "积压增加")),
        ("still", word("No commit despite lag", "有积压但未提交")),
        ("moved", word("New owner", "更换了消费者实例")),
        ("back", word("Offsets went back", "位点回退")),
        ("one-sided", word("In one snapshot only", "只出现在一次快照中")),
    ];
    let facets_of = Box::new(move |series| {
        let pair = pair(series);
        let (grew, has_moved) = (pair.lag_change() > Some(0), pair.handover().is_some());
        let is_found = [pair.before, pair.after].into_iter().flatten().any(|row| search.finds_row(&row));
        if is_found {
            bits([true, grew, pair.stood_still(), has_moved, pair.went_back(), pair.is_one_sided()])
        } else {
            0
        }
    });
    let sentences = summary(cx, snapshots, rows.iter().map(|series| pair(*series)));
    let summary = cx.locale.paragraph(sentences.iter().map(|sentence| cx.locale.say(sentence)));
    LiveTable { summary, is_searchable: true, rows, columns, order: "change", opens_with: "all", facets, facets_of }
}

fn movement_columns<'a>(cx: &'a ReportContext, pair: impl Fn(u32) -> SamplePair + Copy + 'a) -> [TableColumn<'a>; 6] {
    let word = |en, zh| cx.word(en, zh);
    let warn_if = |is_odd: fn(SamplePair) -> bool| {
        move |row, cell: CellValue| cell.toned(is_odd(pair(row)).then_some(Tone::Warning))
    };
    let owner = move |row| pair(row).after.or(pair(row).before).and_then(|sample| cx.client_name(sample.owner));
    [
        TableColumn::amounts("before", word("Lag before", "之前的积压量"), move |row| {
            pair(row).before?.offsets.lag()
        }),
        TableColumn::amounts("after", word("Lag after", "之后的积压量"), move |row| {
            pair(row).after?.offsets.lag()
        }),
        TableColumn::changes("change", word("Change", "变化"), move |row| pair(row).lag_change()),
        TableColumn::amounts("written", word("Written", "写入量"), move |row| pair(row).written())
            .map_cells(warn_if(|pair| pair.written().is_some_and(i64::is_negative))),
        TableColumn::amounts("committed", word("Committed", "提交量"), move |row| pair(row).committed())
            .map_cells(warn_if(|pair| pair.stood_still() || pair.committed().is_some_and(i64::is_negative))),
        TableColumn::new(
            ("member", ColumnKind::Word, word("Member", "消费者实例")),
            move |row| owner(row).map(SortKey::text),
            move |row| pair(row).handover().map_or_else(|| CellValue::maybe(owner(row)), |owners| handover(cx, owners)),
        ),
    ]
}

fn handover(cx: &ReportContext, owners: [OwnerId; 2]) -> CellValue {
    let [from, to] = owners.map(|owner| cx.owner_name(owner));
    let change = match from == to {
        true => say!("{to}, with a new member id", "{to}，成员 ID 已变", to = to),
        false => say!("{from} → {to}", "{from} → {to}", from = from, to = to),
    };
    CellValue::new(cx.locale.say(&change)).toned(Tone::Warning)
}

fn summary(cx: &ReportContext, snapshots: [u32; 2], pairs: impl Iterator<Item = SamplePair> + Clone) -> Vec<Phrase> {
    if snapshots[0] == snapshots[1] {
        return vec![say!("Choose two different snapshots.", "请选择两次不同的快照。")];
    }
    let [earlier, later] = snapshots.map(|index| cx.timeline.snapshots.get(index as usize).and_then(|at| at.time));
    let gap = earlier.zip(later).map(|(earlier, later)| Fact::Seconds(later.seconds_since(earlier)));
    let mut sentences = Vec::from_iter(gap.map(|gap| say!("They are {gap} apart.", "两次快照相隔{gap}。", gap = gap)));
    let mut groups = pairs.clone().filter_map(|pair| Some(pair.before.or(pair.after)?.group));
    // A total over several groups would count each record once for every group.
    if groups.next().is_some_and(|first| groups.all(|group| group == first)) {
        sentences.extend(lag_movement(pairs.clone()));
    }
    let count = |is_so: fn(SamplePair) -> bool| {
        Some(pairs.clone().filter(|pair| is_so(*pair)).count()).filter(|n| *n > 0).map(Fact::partitions)
    };
    sentences.extend(
        count(|pair| pair.stood_still())
            .map(|n| say!("{n} had lag and no commit.", "{n}个分区有积压但未提交。", n = n)),
    );
    sentences.extend(
        count(|pair| pair.handover().is_some())
            .map(|n| say!("{n} changed owner.", "{n}个分区更换了消费者实例。", n = n)),
    );
    sentences.extend(
        count(|pair| pair.went_back()).map(|n| say!("Offsets went back on {n}.", "{n}个分区的位点发生回退。", n = n)),
    );
    sentences.extend(
        count(|pair| pair.is_one_sided())
            .map(|n| say!("One snapshot lacks {n}.", "{n}个分区只出现在一次快照中。", n = n)),
    );
    sentences
}

fn lag_movement(pairs: impl Iterator<Item = SamplePair>) -> Option<Phrase> {
    let lags = pairs.filter_map(SamplePair::lags).filter(|(before, after)| *before >= 0 && *after >= 0);
    let sums = lags.map(|(before, after)| (1, i128::from(before), i128::from(after)));
    let (count, before, after) = sums.reduce(|a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2))?;
    Some(say!(
        "Over the {count} known in both, lag went from {before} to {after}.",
        "两次都有积压量数据的{count}个分区，合计从{before}变为{after}。",
        count = Fact::partitions(count),
        before = before,
        after = after
    ))
}
