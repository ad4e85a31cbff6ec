//! Makes up a group, and prints it as each tool would.

use fastrand::Rng;
use serde_json::{Value, json};

const GROUPS: [&str; 10] = [
    "billing",
    "0",
    "GROUP",
    "topic",
    "nightly report job",
    "订单同步组",
    "a:b:c",
    "connect-s3-sink-of-all-the-clickstream-events",
    "etl 2",
    "shop 3 trial",
];
const TOPICS: [&str; 7] =
    ["orders", "1999", "topic", "payments.v2", "T_1", "a", "com.example.warehouse.inventory.changes.v12"];
const CLIENTS: [&str; 4] = ["app", "rdkafka", "consumer-billing-service-12", "main@web-1 (kafka go)"];

pub struct Row {
    topic: &'static str,
    partition: u32,
    committed: Option<i64>,
    end: i64,
    /// Member, host and client.
    owner: Option<[String; 3]>,
}

pub struct Group {
    name: &'static str,
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Checker,
    Commas,
    Owner,
    TouchingHost,
    NoGroup,
    Current,
    Verbose,
    Rpk,
    Kafkactl,
    Csv,
    Tabs,
    Markdown,
    Jira,
}

impl Layout {
    pub const ALL: [Layout; 13] = {
        use Layout::*;
        [Checker, Commas, Owner, TouchingHost, NoGroup, Current, Verbose, Rpk, Kafkactl, Csv, Tabs, Markdown, Jira]
    };

    pub fn is_padded(self) -> bool {
        !matches!(self, Layout::Commas | Layout::Csv | Layout::Tabs | Layout::Markdown | Layout::Jira)
    }

    fn headings(self) -> Vec<&'static str> {
        let headings = match self {
            Layout::Checker => "Group,Topic,Pid,Offset,logSize,Lag,Owner",
            Layout::Commas => "GROUP,TOPIC,PARTITION,CURRENT OFFSET,LOG END OFFSET,LAG,OWNER",
            Layout::Owner => "GROUP,TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET,LAG,OWNER",
            Layout::TouchingHost | Layout::NoGroup => {
                "TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET,LAG,CONSUMER-ID,HOST,CLIENT-ID"
            }
            Layout::Verbose => {
                "GROUP,TOPIC,PARTITION,LEADER-EPOCH,CURRENT-OFFSET,LOG-END-OFFSET,LAG,CONSUMER-ID,HOST,CLIENT-ID"
            }
            Layout::Rpk => {
                "TOPIC,PARTITION,CURRENT-OFFSET,LOG-START-OFFSET,LOG-END-OFFSET,LAG,MEMBER-ID,CLIENT-ID,HOST"
            }
            Layout::Kafkactl => "TOPIC,PARTITION,NEWEST_OFFSET,OLDEST_OFFSET,CONSUMER_OFFSET,LEAD,LAG",
            _ => "GROUP,TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET,LAG,CONSUMER-ID,HOST,CLIENT-ID",
        };
        headings.split(',').collect()
    }
}

fn member(rng: &mut Rng) -> [String; 3] {
    let client = rng.choice(CLIENTS).unwrap();
    let uuid = [8, 4, 4, 4, 12].map(|length| (0..length).map(|_| rng.digit(16)).collect::<String>()).join("-");
    [format!("{client}-{uuid}"), format!("10.0.{}.{}", rng.u8(..), rng.u8(..)), client.to_owned()]
}

impl Group {
    pub fn random(rng: &mut Rng) -> Group {
        let (members, first_topic) = ([member(rng), member(rng)], rng.usize(..TOPICS.len()));
        let size = rng.choice([10, 100_000, 1 << 40, i64::MAX]).unwrap();
        let mut row = |index: u32| {
            let end = rng.i64(1..size);
            let committed =
                rng.choice([None, Some(end), Some(end / 2), Some(end - 1), Some(end.saturating_add(2))]).unwrap();
            let (topic, owner) =
                (TOPICS[(first_topic + index as usize / 3) % TOPICS.len()], members.get(rng.usize(..3)));
            Row { topic, partition: index * 7, committed, end, owner: owner.cloned() }
        };
        let mut rows: Vec<Row> = (0..6).map(&mut row).collect();
        rows.truncate(rng.usize(2..=6));
        Group { name: rng.choice(GROUPS).unwrap(), rows }
    }

    /// The rows that `layout` shows, as `[group, topic, partition, committed, end]`.
    pub fn answer(&self, layout: Layout) -> Value {
        let name = layout.headings()[0].eq_ignore_ascii_case("group").then_some(self.name);
        self.rows.iter().map(|row| json!([name, row.topic, row.partition, row.committed, row.end])).collect()
    }

    pub fn print(&self, layout: Layout) -> Vec<String> {
        let headings = layout.headings();
        let rows = self.rows.iter().map(|row| headings.iter().map(|heading| self.cell(row, heading, layout)).collect());
        let table: Vec<Vec<String>> =
            [headings.iter().map(|heading| heading.to_string()).collect()].into_iter().chain(rows).collect();
        let width = |column: usize| table.iter().map(|cells| cells[column].chars().count()).max().unwrap();
        let padded = |(column, cell): (usize, &String)| match layout {
            Layout::TouchingHost if column == 5 => format!("{cell:50}"),
            Layout::Checker | Layout::Owner | Layout::TouchingHost => format!("{cell:15} "),
            Layout::Rpk | Layout::Kafkactl => format!("{cell:0$}  ", width(column)),
            _ => format!("{cell:0$} ", width(column).max(10)),
        };
        let line = |(index, cells): (usize, &Vec<String>)| match layout {
            Layout::Commas => cells.join(", "),
            Layout::Csv => cells.join(","),
            Layout::Tabs => cells.join("\t"),
            Layout::Markdown => format!("| {} |", cells.join(" | ")),
            Layout::Jira if index == 0 => format!("||{}||", cells.join("||")),
            Layout::Jira => format!("|{}|", cells.join("|")),
            _ => cells.iter().enumerate().map(padded).collect::<String>().trim_end().to_owned(),
        };
        table.iter().enumerate().map(line).collect()
    }

    fn cell(&self, row: &Row, heading: &str, layout: Layout) -> String {
        let is_old = matches!(layout, Layout::Checker | Layout::Commas | Layout::Owner);
        let number = |number: Option<i64>| {
            number.map_or(if is_old { "unknown" } else { "-" }.to_owned(), |number| number.to_string())
        };
        let owner = |part: usize, mark: &str| match &row.owner {
            Some(owner) if layout == Layout::Rpk => owner[part].clone(),
            Some(owner) => format!("{mark}{}", owner[part]),
            None => if layout == Layout::Rpk { "" } else { "-" }.to_owned(),
        };
        match heading.to_uppercase().as_str() {
            "GROUP" => self.name.to_owned(),
            "TOPIC" => row.topic.to_owned(),
            "PARTITION" | "PID" => row.partition.to_string(),
            "LEADER-EPOCH" => number(row.committed.map(|_| 3)),
            "LOG-START-OFFSET" | "OLDEST_OFFSET" => "0".to_owned(),
            "LOGSIZE" | "LOG END OFFSET" | "LOG-END-OFFSET" | "NEWEST_OFFSET" => row.end.to_string(),
            "LAG" => number(row.committed.map(|committed| row.end - committed)),
            "OWNER" => row.owner.as_ref().map_or("none".to_owned(), |[_, host, client]| format!("{client}_/{host}")),
            "CONSUMER-ID" | "MEMBER-ID" => owner(0, ""),
            "HOST" => owner(1, "/"),
            "CLIENT-ID" => owner(2, ""),
            _ => number(row.committed),
        }
    }
}
