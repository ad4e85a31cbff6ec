//! Chooses, for each cluster, the pasted command that generated commands take after.

use foldhash::HashMap;

use crate::model::{Block, Call, Name};
use crate::sorting::Sorting;

/// One whole command, since a client's file belongs to one address. The best is the last that is known to have worked.
pub fn choose(calls: Vec<Call>, blocks: &[Block]) -> HashMap<Name, Call> {
    let served = blocks.iter().filter(|block| !block.server.is_none());
    let cluster_of_server: HashMap<Name, Name> = served.map(|block| (block.server, block.cluster)).collect();
    let only = blocks.first().map(|first| first.cluster).filter(|first| blocks.iter().all(|it| it.cluster == *first));
    let ends: Vec<u32> = calls.iter().skip(1).map(|call| call.next_block).chain([blocks.len() as u32]).collect();
    let mut ranked = Vec::new();
    for (call, end) in calls.into_iter().zip(ends) {
        let printed =
            blocks[call.next_block as usize..end as usize].first().filter(|block| block.server == call.server);
        let known = cluster_of_server.get(&call.server).copied().filter(|_| call.cluster.is_none());
        let cluster = printed.map(|block| block.cluster).or(known).or(only).unwrap_or(call.cluster);
        ranked.push(((call.access.server.is_some(), printed.is_some(), call.access.ending.is_some()), cluster, call));
    }
    ranked.order_by_key(|(rank, ..)| *rank);
    ranked.into_iter().map(|(_, cluster, call)| (cluster, call)).collect()
}
