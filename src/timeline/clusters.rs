//! Decides which tables come from one cluster.

use foldhash::{HashMap, HashSet};

use crate::model::{Name, Position, Records};
use crate::notice::{Issue, Notice};
use crate::secrets::mask_secrets;
use crate::settings::{Limit, Settings};
use crate::sorting::Sorting;

/// Past this many servers the input is a survey of clusters, and each is taken to be one.
const MOST_SERVERS_COMPARED: usize = 64;

pub fn separate(records: &mut Records, ranks: &[u32], settings: &Settings, notices: &mut Vec<Notice>) {
    mask_labels(records);
    if settings.clusters.is_empty() {
        share_only_label(records);
    }
    let mut servers = Vec::new();
    let mut seen = HashSet::default();
    for block in records.blocks.iter().filter(|block| block.cluster.is_none() && !block.server.is_none()) {
        if seen.insert(block.server) {
            servers.push((block.server, block.line));
        }
    }
    if let [_, (_, second_line), ..] = servers[..] {
        let conflicts = conflicts(records, ranks);
        let issue = if conflicts.is_empty() { Issue::ServersJoined } else { Issue::ClustersSplit };
        notices.push(Notice::at(second_line, issue));
        if !conflicts.is_empty() {
            let labels = label(servers.iter().map(|(server, _)| *server), &conflicts);
            for block in &mut records.blocks {
                block.cluster = block.cluster.or(labels.get(&block.server).copied().unwrap_or(Name::NONE));
            }
        }
    }
    place_evidence(records);
}

/// A monitor or an engineer may label a cluster with its address, login and all.
fn mask_labels(records: &mut Records) {
    let Records { names, blocks, evidence, calls, .. } = records;
    let labels = blocks.iter_mut().map(|block| &mut block.cluster);
    let labels = labels.chain(evidence.iter_mut().map(|item| &mut item.cluster));
    let mut masked = HashMap::default();
    for label in labels.chain(calls.iter_mut().map(|call| &mut call.cluster)).filter(|label| !label.is_none()) {
        *label = *masked.entry(*label).or_insert_with(|| names.intern(&mask_secrets(names.text(*label))));
    }
}

/// A monitor labels its cluster and a table does not. They are one cluster unless their log ends are far apart.
fn share_only_label(records: &mut Records) {
    let blocks = &records.blocks;
    let mut labels = blocks.iter().map(|block| block.cluster).filter(|label| !label.is_none());
    let Some(label) = labels.next().filter(|first| labels.all(|label| label == *first)) else { return };
    if blocks.iter().all(|block| block.cluster == label) {
        return;
    }
    let mut ends: HashMap<_, [Option<i64>; 2]> = HashMap::default();
    for row in records.all_positions().filter(|row| row.offsets.end.is_known()) {
        let side = usize::from(blocks[row.block as usize].cluster.is_none());
        ends.entry((row.topic, row.partition)).or_default()[side] = row.offsets.end.get();
    }
    let is_far = |(a, b): (i64, i64)| a.abs_diff(b) > 100_000 && a.min(b) < a.max(b) / 2;
    if !ends.values().any(|[labelled, bare]| labelled.zip(*bare).is_some_and(is_far)) {
        records.blocks.iter_mut().for_each(|block| block.cluster = label);
    }
}

/// Pairs of servers whose log ends cannot belong to one log.
fn conflicts(records: &Records, ranks: &[u32]) -> HashSet<(Name, Name)> {
    let block = |row: &Position| &records.blocks[row.block as usize];
    let is_comparable =
        |row: &Position| block(row).cluster.is_none() && !block(row).server.is_none() && row.offsets.end.is_known();
    let comparable = || records.all_positions().filter(is_comparable);
    // Only monitors' series can be more than the rows allowed, and a share of their samples tells as much.
    let every = comparable().count().div_ceil(Limit::Rows.most()).max(1);
    let log_end = |row: Position| ((row.topic, row.partition), row.block as usize, row.offsets.end.get().unwrap_or(0));
    let mut ends: Vec<_> = comparable().step_by(every).map(log_end).collect();
    ends.order_by_key(|(log, block, _)| (*log, ranks[*block]));
    let mut conflicts = HashSet::default();
    for &[(log, from, earlier), (next_log, to, later)] in ends.array_windows() {
        let (from, to) = (&records.blocks[from], &records.blocks[to]);
        if log != next_log || from.server == to.server {
            continue;
        }
        let gap = from.time.zip(to.time).map(|(from, to)| to.seconds_since(from));
        // No partition takes a million records a second, and none doubles a long life within a minute.
        let leaps = gap.is_some_and(|gap| {
            let written = (later - earlier) as f64;
            written > 1e6 * (gap + 5.0) || (gap <= 60.0 && written > 1e5 && later / 2 > earlier)
        });
        if later < earlier || leaps {
            conflicts.extend([(from.server, to.server), (to.server, from.server)]);
        }
    }
    conflicts
}

/// Each server joins the first cluster with which it has no conflict. A cluster is named after its first server.
fn label(servers: impl Iterator<Item = Name>, conflicts: &HashSet<(Name, Name)>) -> HashMap<Name, Name> {
    let mut clusters: Vec<Vec<Name>> = Vec::new();
    for (index, server) in servers.enumerate() {
        let fits = |cluster: &&mut Vec<Name>| cluster.iter().all(|other| !conflicts.contains(&(server, *other)));
        match (index < MOST_SERVERS_COMPARED).then(|| clusters.iter_mut().find(fits)).flatten() {
            Some(cluster) => cluster.push(server),
            None => clusters.push(vec![server]),
        }
    }
    clusters.iter().flat_map(|cluster| cluster.iter().map(|server| (*server, cluster[0]))).collect()
}

/// Evidence without a label belongs to the only cluster, or else to that of the nearest table in its source.
fn place_evidence(records: &mut Records) {
    let Records { blocks, evidence, sources, .. } = records;
    let only =
        blocks.first().map(|first| first.cluster).filter(|first| blocks.iter().all(|block| block.cluster == *first));
    for item in evidence.iter_mut().filter(|item| item.cluster.is_none()) {
        let next = item.next_block as usize;
        let neighbours = blocks[next.saturating_sub(1)..blocks.len().min(next + 1)].iter();
        let nearest = neighbours
            .filter(|block| sources.of(block.line) == sources.of(item.line))
            .min_by_key(|block| block.line.0.abs_diff(item.line.0));
        item.cluster = only.or(nearest.map(|block| block.cluster)).unwrap_or(Name::NONE);
    }
}
