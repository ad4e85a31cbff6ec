//! Prints captures as Kafka's tool, Prometheus and Grafana would.

use std::collections::BTreeSet;
use std::fmt::Write;

use jiff::Timestamp;

use super::capture::PartitionRow;
use super::{Capture, Group, START};

/// From the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `kafka-consumer-groups --describe`, with owners.
    Tables,
    /// A range query of kafka_exporter: offsets by partition and a count of members, but no owners.
    Prometheus,
    /// The same exporter's lag and commits summed over a topic, and the count of members.
    Sums,
    /// Grafana's CSV of each group's summed lag, and nothing else.
    Totals,
}

impl Form {
    pub const ALL: [Form; 4] = [Form::Tables, Form::Prometheus, Form::Sums, Form::Totals];

    /// The groups must have been sampled at the same times.
    pub fn print(self, groups: &[Group]) -> String {
        match self {
            Form::Tables => tables(groups),
            Form::Prometheus => range_answer(groups.iter().flat_map(partition_series)),
            Form::Sums => range_answer(groups.iter().flat_map(summed_series)),
            Form::Totals => totals(groups),
        }
    }
}

impl Capture {
    pub fn text(&self) -> String {
        self.text_as("billing", "orders")
    }

    pub fn text_as(&self, name: &'static str, topic: &'static str) -> String {
        tables(&[Group { name, topic, capture: self.clone() }])
    }

    /// The same samples without owners, as a script would give them.
    pub fn csv(&self) -> String {
        let mut text = String::from("time,group,topic,partition,committed,end\n");
        for (seconds, rows) in &self.samples {
            for PartitionRow { partition, committed, end, .. } in rows {
                writeln!(text, "{},billing,orders,{partition},{committed},{end}", START + *seconds as i64).unwrap();
            }
        }
        text
    }
}

fn times(groups: &[Group]) -> impl Iterator<Item = Timestamp> {
    groups[0].capture.samples.iter().map(|(seconds, _)| Timestamp::from_second(START + *seconds as i64).unwrap())
}

fn lag(rows: &[PartitionRow]) -> i64 {
    rows.iter().map(|row| row.end - row.committed).sum()
}

fn tables(groups: &[Group]) -> String {
    let mut text = String::new();
    for (index, time) in times(groups).enumerate() {
        writeln!(text, "{time}").unwrap();
        groups.iter().for_each(|group| table(&mut text, group, &group.capture.samples[index].1));
    }
    text
}

fn table(text: &mut String, Group { name, topic, .. }: &Group, rows: &[PartitionRow]) {
    if rows.iter().all(|row| row.member.is_none()) {
        writeln!(text, "Consumer group '{name}' has no active members.").unwrap();
    }
    text.push_str("\nGROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n");
    for PartitionRow { partition, committed, end, member, .. } in rows {
        write!(text, "{name} {topic} {partition} {committed} {end} {} ", end - committed).unwrap();
        let Some((index, generation)) = member else {
            text.push_str("- - -\n");
            continue;
        };
        let host = index + 1;
        writeln!(text, "{name}-{index}-{index:08}-aaaa-4bbb-8ccc-{generation:012} /10.0.0.{host} {name}-{index}")
            .unwrap();
    }
}

fn range_answer(series: impl Iterator<Item = String>) -> String {
    let result = series.collect::<Vec<_>>().join(",");
    format!(r#"{{"status":"success","data":{{"resultType":"matrix","result":[{result}]}}}}"#)
}

fn series(group: &Group, metric: &str, labels: &str, value: impl Fn(&[PartitionRow]) -> i64) -> String {
    let mut text = format!(r#"{{"metric":{{"__name__":"kafka_{metric}",{labels}}},"values":["#);
    for (seconds, rows) in &group.capture.samples {
        write!(text, r#"[{},"{}"],"#, START + *seconds as i64, value(rows)).unwrap();
    }
    text.pop();
    text + "]}"
}

fn member_series(group: &Group) -> String {
    let count = |rows: &[PartitionRow]| rows.iter().filter_map(|row| row.member).collect::<BTreeSet<_>>().len() as i64;
    series(group, "consumergroup_members", &format!(r#""consumergroup":"{}""#, group.name), count)
}

fn partition_series(group: &Group) -> Vec<String> {
    let pair = |index: usize| {
        let log = format!(r#""partition":"{index}","topic":"{}""#, group.topic);
        let reader = format!(r#""consumergroup":"{}",{log}"#, group.name);
        [
            series(group, "consumergroup_current_offset", &reader, |rows| rows[index].committed),
            series(group, "topic_partition_current_offset", &log, |rows| rows[index].end),
        ]
    };
    (0..group.capture.samples[0].1.len()).flat_map(pair).chain([member_series(group)]).collect()
}

fn summed_series(group: &Group) -> [String; 3] {
    let labels = format!(r#""consumergroup":"{}","topic":"{}""#, group.name, group.topic);
    [
        series(group, "consumergroup_lag_sum", &labels, lag),
        series(group, "consumergroup_current_offset_sum", &labels, |rows| rows.iter().map(|row| row.committed).sum()),
        member_series(group),
    ]
}

fn totals(groups: &[Group]) -> String {
    let mut text = String::from("\"Time\"");
    groups.iter().for_each(|group| write!(text, ",\"{}\"", group.name).unwrap());
    for (index, time) in times(groups).enumerate() {
        write!(text, "\n{}", time.strftime("%F %T")).unwrap();
        groups.iter().for_each(|group| write!(text, ",{}", lag(&group.capture.samples[index].1)).unwrap());
    }
    text + "\n"
}
