//! How a group's lag is spread over its members and hosts.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::locale::{Fact, Phrase, say};
use crate::metrics::{MemberLoad, Skew, Total, Unit};
use crate::report::document::{Block, Part, Table, Text};
use crate::report::labels::count_cell;
use crate::report::{Reporter, Target};

const MOST_ROWS: usize = 20;
const NOTABLE_SKEW: f64 = 1.5;

impl<'a> Reporter<'a> {
    /// Each member that holds a partition, with its rates when they were measured.
    pub(in crate::report) fn member_loads(
        &self,
        group: u32,
    ) -> impl Iterator<Item = (&'a MemberLoad, Option<&'a Unit>)> + use<'a> {
        let metrics = self.group(group);
        let units: HashMap<_, _> =
            metrics.trend.iter().flat_map(|trend| &trend.units).map(|unit| (unit.owner, unit)).collect();
        metrics.members.iter().map(move |load| (load, units.get(&load.owner).copied()))
    }

    /// Members that share a client id and a host are told apart by the end of their member id.
    pub(in crate::report) fn member_names(&self, group: u32) -> Vec<String> {
        let members = &self.group(group).members;
        let names: Vec<String> = members.iter().map(|member| self.owner_name(member.owner)).collect();
        let mut uses: HashMap<&str, usize> = HashMap::default();
        names.iter().for_each(|name| *uses.entry(name).or_default() += 1);
        let distinct = |(name, member): (&String, &MemberLoad)| {
            let id = self.timeline.names.text(self.timeline.owners.get(member.owner).member);
            let ending = &id[id.floor_char_boundary(id.len().saturating_sub(6))..];
            if uses[name.as_str()] > 1 { format!("{name} (…{ending})") } else { name.clone() }
        };
        names.iter().zip(members).map(distinct).collect()
    }

    pub(in crate::report) fn members_part(&self, group: u32) -> Part {
        let (metrics, title) = (self.group(group), self.word("Members and hosts", "消费者实例与主机"));
        if metrics.members.is_empty() {
            return Part::new("members", title, Vec::new());
        }
        let mut loads: Vec<_> = self.member_loads(group).enumerate().collect();
        let names = self.member_names(group);
        loads.sort_by_key(|(_, (load, _))| Reverse(load.lag.backlog()));
        let row = |(member, (load, unit)): &(usize, (&MemberLoad, Option<&Unit>))| {
            let mut cells = vec![Text::link(names[*member].clone(), Target::Member(group, *member))];
            cells.extend(self.load_cells(load.lag, metrics.lag));
            cells.extend([
                self.rate_cell(unit.and_then(|unit| unit.rates.produce)),
                self.rate_cell(unit.and_then(|unit| unit.rates.consume)),
                unit.and_then(|unit| self.drain_label(unit.drain)).into(),
            ]);
            cells
        };
        let columns = vec![
            self.text_column("Member", "消费者实例"),
            self.number_column("Partitions", "分区数"),
            self.number_column("Lag", "积压量"),
            self.number_column("Share", "占比"),
            self.number_column("Produce", "生产速率"),
            self.number_column("Consume", "消费速率"),
            self.number_column("Drain time", "追平时间"),
        ];
        let rows = loads.iter().take(MOST_ROWS).map(row).collect();
        let mut blocks = vec![Block::Table(Table::new(self.word("Members", "消费者实例"), columns, rows))];
        let idle = (metrics.member_count.unwrap_or(0) as usize).saturating_sub(loads.len());
        let notes = self.say_all([
            cut_note(loads.len()),
            (idle > 0).then(|| {
                say!("Without a partition: {idle}.", "另有{idle}个消费者实例未分到分区。", idle = Fact::members(idle))
            }),
            metrics.member_skew().and_then(skew_sentence),
        ]);
        blocks.extend((!notes.is_empty()).then(|| Block::note(self.locale.paragraph(notes))));
        blocks.extend(self.hosts(group));
        Part::new("members", title, blocks)
    }

    /// Left out when it would only repeat the members or the total.
    fn hosts(&self, group: u32) -> Vec<Block> {
        let metrics = self.group(group);
        let mut hosts = metrics.hosts(self.timeline);
        if hosts.len() < 2 || hosts.len() == metrics.members.len() {
            return Vec::new();
        }
        hosts.sort_by_key(|load| Reverse(load.lag.backlog()));
        let rows = hosts.iter().take(MOST_ROWS).map(|load| {
            let named = [self.timeline.names.text(load.host).into(), count_cell(Some(load.members as u64))];
            named.into_iter().chain(self.load_cells(load.lag, metrics.lag)).collect()
        });
        let columns = vec![
            self.text_column("Host", "主机"),
            self.number_column("Members", "消费者实例数"),
            self.number_column("Partitions", "分区数"),
            self.number_column("Lag", "积压量"),
            self.number_column("Share", "占比"),
        ];
        let table = Block::Table(Table::new(self.word("Hosts", "主机"), columns, rows.collect()));
        [table].into_iter().chain(cut_note(hosts.len()).map(|note| Block::note(self.say(note)))).collect()
    }

    fn load_cells(&self, lag: Total, whole: Total) -> [Text; 3] {
        let share = lag.get().filter(|_| whole.backlog() > 0).map(|lag| lag as f64 / whole.backlog() as f64);
        let share = share.map(|share| self.locale.fact(&Fact::Share(share)));
        [partitions_cell(lag), count_cell(lag.get()), share.into()]
    }
}

/// Blank for a tool's total, which does not say how many partitions it sums.
pub(super) fn partitions_cell(lag: Total) -> Text {
    count_cell((lag.sums == 0).then_some(lag.partitions() as u64))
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
