//! What groups, topics, members, partitions and snapshots are called in every output.

use foldhash::HashMap;

use super::ReportContext;
use crate::locale::say;
use crate::metrics::{MemberLoad, TopicMetrics};
use crate::model::{Name, OwnerId, WHOLE_TOPIC};

impl ReportContext<'_> {
    /// With its cluster, when the input names one.
    pub fn group_name(&self, group: u32) -> String {
        let group = &self.timeline.groups[group as usize];
        let name = self.name_or(group.name, "(unnamed group)", "（未命名消费组）");
        self.in_cluster(name, group.cluster)
    }

    pub fn topic_name(&self, topic: Name) -> String {
        self.name_or(topic, "(unnamed topic)", "（未命名主题）")
    }

    pub fn topic_title(&self, topic: &TopicMetrics) -> String {
        self.in_cluster(self.topic_name(topic.topic), topic.cluster)
    }

    fn in_cluster(&self, name: String, cluster: Name) -> String {
        match self.timeline.names.given(cluster) {
            Some(cluster) => format!("{name} @ {cluster}"),
            None => name,
        }
    }

    fn name_or(&self, name: Name, en: &'static str, zh: &'static str) -> String {
        self.timeline.names.given(name).unwrap_or(self.locale.lang.pick(en, zh)).to_owned()
    }

    /// Empty when the input does not say who holds the partition.
    pub fn owner_name(&self, owner: OwnerId) -> String {
        match owner {
            OwnerId::NOBODY => self.client_name(owner).unwrap_or_default().to_owned(),
            owner => self.locale.fact(&self.case().member(owner)),
        }
    }

    /// The client id that people know a member by, without its host.
    pub fn client_name(&self, owner: OwnerId) -> Option<&str> {
        let names = self.timeline.owners.get(owner);
        let nobody = || (owner == OwnerId::NOBODY).then(|| self.locale.lang.pick("no owner", "无消费者实例"));
        self.timeline.names.given(names.client.or(names.member)).or_else(nobody)
    }

    /// Members that share a client id and a host are told apart by the end of their member id.
    pub fn member_names(&self, group: u32) -> Vec<String> {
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

    pub fn partition_number(&self, partition: u32) -> String {
        if partition == WHOLE_TOPIC { self.word("all", "合计") } else { partition.to_string() }
    }

    pub fn partition_name(&self, series: usize) -> String {
        self.locale.fact(&self.case().partitions(&[series]))
    }

    /// Its time when the input gave one, and otherwise its number.
    pub fn snapshot_name(&self, group: u32, snapshot: u32) -> String {
        match self.timeline.time_of(group, snapshot).filter(|_| !self.timeline.snapshots[snapshot as usize].is_spaced) {
            Some(time) => self.locale.time(time),
            None => self.say(say!(
                "Snapshot {number}",
                "快照{number}",
                number = self.timeline.snapshots[snapshot as usize].number
            )),
        }
    }
}
