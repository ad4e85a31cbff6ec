//! How a group's lag is spread over its members and hosts.

use std::cmp::Reverse;

use crate::locale::{Fact, Locale, Phrase, say};
use crate::metrics::{MemberLoad, Skew, Total, Unit};
use crate::report::cells::{count_cell, number_column, partitions_cell, rate_cell, text_column};
use crate::report::document::{Element, Part, Table, Text};
use crate::report::loads::member_loads;
use crate::report::{Focus, ReportContext, labels};
use crate::sorting::Sorting;

const MOST_ROWS: usize = 20;
const NOTABLE_SKEW: f64 = 1.5;

pub fn members_part(cx: &ReportContext, group: u32) -> Part {
    let (metrics, title) = (cx.group(group), cx.word("Members and hosts", "消费者实例与主机"));
    if metrics.members.is_empty() {
        return Part::new("members", title, Vec::new());
    }
    let mut loads: Vec<_> = member_loads(cx, group).enumerate().collect();
    let names = cx.member_names(group);
    loads.order_by_key(|(_, (load, _))| Reverse(load.lag.backlog()));
    let row = |(member, (load, unit)): &(usize, (&MemberLoad, Option<&Unit>))| {
        let mut cells = vec![Text::link(names[*member].clone(), Focus::Member(group, *member))];
        cells.extend(load_cells(cx.locale, load.lag, metrics.lag));
        cells.extend([
            rate_cell(cx.locale, unit.and_then(|unit| unit.rates.produce)),
            rate_cell(cx.locale, unit.and_then(|unit| unit.rates.consume)),
            unit.and_then(|unit| labels::drain(cx.locale, unit.drain)).into(),
        ]);
        cells
    };
    let columns = vec![
        text_column(cx.locale, "Member", "消费者实例"),
        number_column(cx.locale, "Partitions", "分区数"),
        number_column(cx.locale, "Lag", "积压量"),
        number_column(cx.locale, "Share", "占比"),
        number_column(cx.locale, "Produce", "生产速率"),
        number_column(cx.locale, "Consume", "消费速率"),
        number_column(cx.locale, "Drain time", "追平时间"),
    ];
    let rows = loads.iter().take(MOST_ROWS).map(row).collect();
    let mut elements = vec![Element::Table(Table::new(cx.word("Members", "消费者实例"), columns, rows))];
    let idle = (metrics.member_count.unwrap_or(0) as usize).saturating_sub(loads.len());
    let notes = cx.say_all([
        cut_note(loads.len()),
        (idle > 0).then(|| {
            say!("Without a partition: {idle}.", "另有{idle}个消费者实例未分到分区。", idle = Fact::members(idle))
        }),
        metrics.member_skew().and_then(skew_sentence),
    ]);
    elements.extend((!notes.is_empty()).then(|| Element::note(cx.locale.paragraph(notes))));
    elements.extend(hosts_table(cx, group));
    Part::new("members", title, elements)
}

/// Left out when it would only repeat the members or the total.
fn hosts_table(cx: &ReportContext, group: u32) -> Vec<Element> {
    let metrics = cx.group(group);
    let mut hosts = metrics.hosts(cx.timeline);
    if hosts.len() < 2 || hosts.len() == metrics.members.len() {
        return Vec::new();
    }
    hosts.order_by_key(|load| Reverse(load.lag.backlog()));
    let rows = hosts.iter().take(MOST_ROWS).map(|load| {
        let named = [cx.timeline.names.text(load.host).into(), count_cell(Some(load.members as u64))];
        named.into_iter().chain(load_cells(cx.locale, load.lag, metrics.lag)).collect()
    });
    let columns = vec![
        text_column(cx.locale, "Host", "主机"),
        number_column(cx.locale, "Members", "消费者实例数"),
        number_column(cx.locale, "Partitions", "分区数"),
        number_column(cx.locale, "Lag", "积压量"),
        number_column(cx.locale, "Share", "占比"),
    ];
    let table = Element::Table(Table::new(cx.word("Hosts", "主机"), columns, rows.collect()));
    [table].into_iter().chain(cut_note(hosts.len()).map(|note| Element::note(cx.say(note)))).collect()
}

fn load_cells(locale: Locale, lag: Total, whole: Total) -> [Text; 3] {
    let share = lag.get().filter(|_| whole.backlog() > 0).map(|lag| lag as f64 / whole.backlog() as f64);
    let share = share.map(|share| locale.fact(&Fact::Share(share)));
    [partitions_cell(lag), count_cell(lag.get()), share.into()]
}

fn cut_note(all: usize) -> Option<Phrase> {
    (all > MOST_ROWS).then(|| {
        say!(
            "The {most} furthest behind of {all}.",
            "共{all}个，只列出积压最多的{most}个。",
            most = MOST_ROWS,
            all = all
        )
    })
}

fn skew_sentence(skew: Skew) -> Option<Phrase> {
    let ratio = Fact::Ratio(skew.ratio().filter(|ratio| *ratio >= NOTABLE_SKEW)?);
    Some(say!(
        "The member furthest behind has {ratio} × the median lag of the others.",
        "积压最多的消费者实例，其积压量是其他实例中位数的{ratio}倍。",
        ratio = ratio
    ))
}
