//! Blocks whose rows may carry their own cluster label.

use crate::formats::shared::reader::Reader;
use crate::model::{Line, Moment, Name};

pub fn open_block_in(reader: &mut Reader, cluster: Name, kind: &'static str, line: Line, time: Option<Moment>) -> u32 {
    let index = reader.open_block(kind, line, time);
    let block = &mut reader.out.records.blocks[index as usize];
    block.cluster = cluster.or(block.cluster);
    index
}
