//! kafkactl and kaf say below their offsets who holds the partitions.

use crate::formats::shared::number::partition;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::table_state::Assignments;
use crate::formats::shared::words::{first_word, last_word};
use crate::model::{Name, OwnerId};

impl Assignments {
    pub fn of_rows(reader: &Reader<'_>, first: usize) -> Assignments {
        let rows = reader.out.records.positions.iter().enumerate().skip(first);
        let ownerless = rows.filter(|(_, row)| row.owner == OwnerId::UNKNOWN);
        Assignments(ownerless.map(|(index, row)| ((row.topic, row.partition), index)).collect())
    }

    /// Reads `HOST CLIENT [INSTANCE] TOPIC 0,1`. With no member id, members are named as old Kafka named them.
    pub fn read(&self, reader: &mut Reader<'_>, line: &str) -> Option<()> {
        let (host, rest) = first_word(line);
        let (list, rest) = last_word(rest);
        let (topic, client) = last_word(rest);
        let partitions: Vec<u32> =
            list.split(',').map(partition).collect::<Option<_>>().filter(|_| !client.is_empty())?;
        let (client, host, records) = (first_word(client).0, host.trim_start_matches('/'), &mut reader.out.records);
        let (topic, owner) = (records.names.find(topic)?, records.owner(&format!("{client}_/{host}"), host, client));
        self.give(reader, topic, &partitions, owner);
        Some(())
    }

    pub fn give(&self, reader: &mut Reader<'_>, topic: Name, partitions: &[u32], owner: OwnerId) {
        for index in partitions.iter().filter_map(|partition| self.0.get(&(topic, *partition))) {
            reader.out.records.positions[*index].owner = owner;
        }
    }
}
