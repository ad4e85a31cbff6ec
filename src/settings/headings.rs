//! The headings that tools and people give each column.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::column::Column;
use crate::locale::{Phrase, is_letter_or_digit, say};

const LONGEST_HEADING: usize = 64;

/// In lower case, with only letters and digits.
#[rustfmt::skip]
const HEADINGS: &[(Column, &[&str])] = &[
    (Column::Cluster, &["cluster", "clusterid", "clustername", "集群", "集群名称"]),
    (Column::Group, &[
        "group", "groupid", "groupname", "consumergroup", "consumergroupid", "consumergroupname", "消费组", "消费者组",
        "消费组名称", "消费组名", "消费组id", "消费者组名称", "消费分组", "消费者组id", "消费者分组",
    ]),
    (Column::Topic, &["topic", "topicname", "主题", "主题名称", "主题名", "topic名称"]),
    (Column::Partition, &[
        "partition", "partitionid", "pid", "part", "partitionnumber", "partitionno", "partitionindex", "分区", "分区id",
        "分区号", "分区编号", "分区名称", "partitionname",
    ]),
    (Column::Committed, &[
        "committed", "commited", "commit", "committedoffset", "commitedoffset", "commitoffset", "current",
        "currentoffset", "curoffset", "offset", "consumeroffset", "consumedoffset", "groupoffset", "memberoffset",
        "consumergroupoffset", "lastcommittedoffset", "lastcommitted", "position", "消费位点", "当前位点", "消费者位点",
        "已提交位点", "提交位点", "当前消费位点", "已消费位点", "消费进度", "消费位置", "当前偏移量", "消费偏移量",
        "已提交偏移量", "消费offset", "当前offset", "提交的offset位置", "当前消费位置", "已消费偏移量", "已消费offset",
        "已提交offset", "当前位移", "消费位移",
    ]),
    (Column::End, &[
        "end", "endoffset", "logend", "logendoffset", "leo", "logsize", "latest", "latestoffset", "lastoffset",
        "newest", "newestoffset", "maxoffset", "high", "highoffset", "highwatermark", "highwater", "hwm", "hw",
        "highwatermarkoffset", "brokeroffset", "produceroffset", "headoffset", "最大位点", "最新位点", "末端位点",
        "结束位点", "生产位点", "最大偏移量", "最新偏移量", "日志末端偏移量", "日志结束偏移量", "最大offset",
        "最新offset", "最大的offset位置", "最新消息位置", "最新位置", "最新位移", "日志末端位移",
    ]),
    (Column::Start, &[
        "start", "logstart", "logstartoffset", "earliest", "earliestoffset", "oldest", "oldestoffset", "firstoffset",
        "beginningoffset", "beginoffset", "minoffset", "low", "lowoffset", "lowwatermark", "最小位点", "最早位点",
        "起始位点", "最小偏移量", "最小offset",
    ]),
    (Column::Lag, &[
        "lag", "consumerlag", "offsetlag", "currentlag", "messagesbehind", "backlog", "accumulate", "堆积量", "堆积",
        "积压", "积压量", "消息堆积量", "消息堆积数", "堆积数", "消息积压", "滞后量", "消费延迟", "未消费消息数",
        "未消费的消息条数", "未消费消息条数", "可消费消息数", "消息积压量", "积压消息数", "堆积消息数", "总堆积量",
        "堆积总量",
    ]),
    (Column::Member, &[
        "member", "memberid", "consumer", "consumerid", "assignedmember", "成员", "成员id", "消费者", "消费者id",
    ]),
    (Column::Host, &[
        "host", "clienthost", "memberhost", "consumerhost", "hostname", "clientip", "主机", "客户端ip", "客户端地址",
        "消费者地址",
    ]),
    (Column::Client, &["client", "clientid", "客户端", "客户端id"]),
    (Column::Owner, &["owner", "consumerinstanceowner", "所有者", "消费者实例"]),
    (Column::Instance, &["instance", "instanceid", "groupinstanceid"]),
    (Column::Time, &[
        "time", "timestamp", "ts", "datetime", "date", "capturedat", "collectedat", "sampledat", "takenat",
        "capturetime", "snapshottime", "timestampms", "epochms", "时间", "采集时间", "时间戳", "日期",
    ]),
    (Column::Error, &["error", "errorcode", "loaderror"]),
    (Column::State, &["state", "状态"]),
    (Column::Coordinator, &["coordinator", "coordinatorid"]),
    (Column::MemberCount, &["members", "membercount", "numofmembers", "成员数"]),
    (Column::PartitionCount, &["partitions", "numpartitions", "分区数"]),
    (Column::NewOffset, &["newoffset"]),
    (Column::StartOffset, &["startoffset"]),
    (Column::TransactionStart, &["currenttransactionstartoffset"]),
    (Column::UnusedNumber, &[
        "leaderepoch", "lead", "epoch", "leader", "currentepoch", "targetepoch", "groupepoch", "memberepoch",
        "assignmentepoch", "targetassignmentepoch", "topologyepoch", "producerid", "producerepoch", "lastsequence",
        "latestcoordinatorepoch", "coordinatorepoch", "lasttimestamp", "laststableoffset", "durationmin", "numoftopics",
    ]),
    (Column::UnusedText, &[
        "metadata", "assignment", "assignments", "currentassignment", "targetassignment", "assignedpartitions",
        "assignmentstrategy", "assignor", "upgraded", "type", "protocol", "memberprotocol", "process", "replicas",
        "offlinereplicas", "status", "membertime", "latesttime", "timelag", "transactionalid", "transactionstate",
        "操作", "最近消费时间", "最近消费时间点",
    ]),
];

/// Every heading, and as unknown every other way in which one begins.
static BEGINNINGS: LazyLock<HashMap<&[u8], Column>> = LazyLock::new(|| {
    let whole = || HEADINGS.iter().flat_map(|(column, keys)| keys.iter().map(|key| (key.as_bytes(), *column)));
    let begun = whole().flat_map(|(key, _)| (0..key.len()).map(|length| (&key[..length], Column::Unknown)));
    begun.chain(whole()).collect()
});

/// `None` if no heading even begins with these letters.
fn by_letters(text: &str) -> Option<Column> {
    if text.len() > LONGEST_HEADING {
        return None;
    }
    // Each line of prose that speaks of a topic comes here, so the key is not allocated.
    let (mut key, mut length) = ([0; LONGEST_HEADING], 0);
    for letter in text.chars() {
        if letter.is_ascii() {
            // No branch, since words and spaces alternate at random.
            key[length] = (letter as u8).to_ascii_lowercase();
            length += usize::from(letter.is_ascii_alphanumeric());
        } else if is_letter_or_digit(letter) {
            length += letter.encode_utf8(&mut key[length..]).len();
        }
    }
    BEGINNINGS.get(&key[..length]).copied()
}

impl Column {
    /// Every header holds one of these, or one of the Chinese. Each has four bytes.
    pub const LATIN_STEMS: [&str; 9] = ["grou", "topi", "part", "cons", "coor", "prod", "memb", "clie", "pid,"];
    pub const CHINESE_STEMS: [&str; 3] = ["分区", "消费", "主题"];

    /// Case, spaces and punctuation do not matter: `LOG-END-OFFSET`, `logEndOffset` and `Log end offset` are one.
    pub fn from_heading(heading: &str) -> Column {
        let whole = by_letters(heading).filter(|column| *column != Column::Unknown);
        whole.or_else(|| by_letters(without_remark(heading)?)).unwrap_or(Column::Unknown)
    }

    /// A quick test of the first word of what may be a heading of several.
    pub fn may_begin_with(word: &str) -> bool {
        by_letters(word).is_some() || word.contains(['(', '（'])
    }

    /// Beside a more exact heading for the commit, a plain “Offset” is the log end, as in Kafka Eagle and Kafka Tool.
    pub fn from_headings(headings: &[impl AsRef<str>]) -> Vec<Column> {
        let mut columns: Vec<Column> = headings.iter().map(|heading| Column::from_heading(heading.as_ref())).collect();
        let commits = columns.iter().filter(|column| **column == Column::Committed).count();
        let vague = headings.iter().position(|heading| heading.as_ref().eq_ignore_ascii_case("offset"));
        if let Some(vague) = vague.filter(|_| commits > 1) {
            columns[vague] = if columns.contains(&Column::End) { Column::Unknown } else { Column::End };
        }
        columns
    }

    /// A quick test that spares most lines of a log the search for headings.
    pub fn may_be_named_in(line: &str) -> bool {
        let is_stem = |bytes: &[u8]| Column::LATIN_STEMS.iter().any(|stem| bytes.eq_ignore_ascii_case(stem.as_bytes()));
        line.as_bytes().windows(4).any(is_stem) || Column::CHINESE_STEMS.iter().any(|word| line.contains(word))
    }

    /// The user's own mapping, such as `group,topic,partition,-,committed,end`.
    pub(super) fn parse_list(list: &str) -> Result<Vec<Column>, Phrase> {
        let column = |name: &str| match (name.trim(), Column::from_heading(name)) {
            ("" | "-" | "_" | "skip", _) => Some(Column::Unknown),
            (_, Column::Unknown) => None,
            (_, column) => Some(column),
        };
        let columns: Option<Vec<Column>> = list.split([',', '，']).map(column).collect();
        columns.filter(|columns| columns.contains(&Column::Partition) && columns.iter().any(|column| column.is_offset())).ok_or(say!(
            "column names in order, with partition and at least one offset, from: cluster, group, topic, partition, committed, end, start, lag, member, host, client, time, and - to skip one",
            "按顺序排列的列名，须含 partition 和至少一个位点列，可选：cluster、group、topic、partition、committed、end、start、lag、member、host、client、time，用 - 跳过一列"
        ))
    }
}

/// Consoles add a unit or a translation, as in “堆积量（条）”.
fn without_remark(heading: &str) -> Option<&str> {
    (heading.len() <= LONGEST_HEADING && heading.trim_end().ends_with([')', '）'])).then_some(())?;
    heading.split_once(['(', '（']).filter(|(_, after)| !after.contains(['(', '（'])).map(|(before, _)| before)
}
