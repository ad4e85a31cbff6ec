//! What a table column or a JSON key can mean, and the headings that tools and people give it.

use crate::locale::{Phrase, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Cluster,
    Group,
    Topic,
    Partition,
    Committed,
    End,
    Start,
    Lag,
    Member,
    Host,
    Client,
    /// Kafka up to 0.10.1 prints client and host in one cell.
    Owner,
    Instance,
    Time,
    /// The date of a table that has the clock time in the next column.
    Date,
    Error,
    State,
    Coordinator,
    MemberCount,
    PartitionCount,
    NewOffset,
    /// A share group's position, or the log start in other tables.
    StartOffset,
    TransactionStart,
    /// A known column of numbers that the analysis does not use.
    UnusedNumber,
    /// A known column of text that the analysis does not use.
    UnusedText,
    Unknown,
}

const LONGEST_HEADING: usize = 64;

impl Column {
    pub const COUNT: usize = Column::Unknown as usize + 1;

    /// Case, spaces and punctuation do not matter: `LOG-END-OFFSET`, `logEndOffset` and `Log end offset` are one.
    pub fn from_heading(heading: &str) -> Column {
        if heading.len() > LONGEST_HEADING {
            return Column::Unknown;
        }
        let by_letters = |text: &str| {
            // Each line of prose that speaks of a topic comes here, so the key is not allocated.
            let (mut key, mut length) = ([0; LONGEST_HEADING], 0);
            for letter in text.chars() {
                if letter.is_ascii() {
                    // No branch, since words and spaces alternate at random.
                    key[length] = (letter as u8).to_ascii_lowercase();
                    length += usize::from(letter.is_ascii_alphanumeric());
                } else if letter.is_alphanumeric() {
                    length += letter.encode_utf8(&mut key[length..]).len();
                }
            }
            Column::from_key(str::from_utf8(&key[..length]).unwrap_or_default())
        };
        match by_letters(heading) {
            // Consoles add a unit or a translation, as in “堆积量（条）”.
            Column::Unknown => match heading.split_once(['(', '（']) {
                Some((before, after)) if after.trim_end().ends_with([')', '）']) && !after.contains(['(', '（']) => {
                    by_letters(before)
                }
                _ => Column::Unknown,
            },
            column => column,
        }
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

    /// A quick test that spares most lines of a log the search for headings. Every header has one of these.
    pub fn may_be_named_in(line: &str) -> bool {
        const STEMS: [&[u8; 4]; 9] = [b"grou", b"topi", b"part", b"cons", b"coor", b"prod", b"memb", b"clie", b"pid,"];
        let is_stem = |bytes: &[u8]| STEMS.iter().any(|stem| bytes.eq_ignore_ascii_case(*stem));
        line.as_bytes().windows(4).any(is_stem) || ["分区", "消费", "主题"].iter().any(|word| line.contains(word))
    }

    #[rustfmt::skip]
    fn from_key(key: &str) -> Column {
        match key {
            "cluster" | "clusterid" | "clustername" | "集群" | "集群名称" => Column::Cluster,
            "group" | "groupid" | "groupname" | "consumergroup" | "consumergroupid" | "consumergroupname"
            | "消费组" | "消费者组" | "消费组名称" | "消费组名" | "消费组id" | "消费者组名称" | "消费分组"
            | "消费者组id" | "消费者分组" => Column::Group,
            "topic" | "topicname" | "主题" | "主题名称" | "主题名" | "topic名称" => Column::Topic,
            "partition" | "partitionid" | "pid" | "part" | "partitionnumber" | "partitionno" | "partitionindex"
            | "分区" | "分区id" | "分区号" | "分区编号" | "分区名称" | "partitionname" => Column::Partition,
            "committed" | "commited" | "commit" | "committedoffset" | "commitedoffset" | "commitoffset" | "current"
            | "currentoffset" | "curoffset" | "offset" | "consumeroffset" | "consumedoffset" | "groupoffset"
            | "memberoffset" | "consumergroupoffset" | "lastcommittedoffset" | "lastcommitted" | "position"
            | "消费位点" | "当前位点" | "消费者位点" | "已提交位点" | "提交位点" | "当前消费位点" | "已消费位点" | "消费进度"
            | "消费位置" | "当前偏移量" | "消费偏移量" | "已提交偏移量" | "消费offset" | "当前offset" | "提交的offset位置"
            | "当前消费位置" | "已消费偏移量" | "已消费offset" | "已提交offset" | "当前位移" | "消费位移" => Column::Committed,
            "end" | "endoffset" | "logend" | "logendoffset" | "leo" | "logsize" | "latest" | "latestoffset" | "lastoffset"
            | "newest" | "newestoffset" | "maxoffset" | "high" | "highoffset" | "highwatermark" | "highwater" | "hwm" | "hw"
            | "highwatermarkoffset" | "brokeroffset" | "produceroffset" | "headoffset"
            | "最大位点" | "最新位点" | "末端位点" | "结束位点" | "生产位点" | "最大偏移量" | "最新偏移量" | "日志末端偏移量"
            | "日志结束偏移量" | "最大offset" | "最新offset" | "最大的offset位置" | "最新消息位置" | "最新位置" | "最新位移" | "日志末端位移" => Column::End,
            "start" | "logstart" | "logstartoffset" | "earliest" | "earliestoffset" | "oldest" | "oldestoffset" | "firstoffset"
            | "beginningoffset" | "beginoffset" | "minoffset" | "low" | "lowoffset" | "lowwatermark"
            | "最小位点" | "最早位点" | "起始位点" | "最小偏移量" | "最小offset" => Column::Start,
            "lag" | "consumerlag" | "offsetlag" | "currentlag" | "messagesbehind" | "backlog" | "accumulate"
            | "堆积量" | "堆积" | "积压" | "积压量" | "消息堆积量" | "消息堆积数" | "堆积数" | "消息积压" | "滞后量" | "消费延迟"
            | "未消费消息数" | "未消费的消息条数" | "未消费消息条数" | "可消费消息数" | "消息积压量" | "积压消息数" | "堆积消息数" | "总堆积量" | "堆积总量" => Column::Lag,
            "member" | "memberid" | "consumer" | "consumerid" | "assignedmember" | "成员" | "成员id" | "消费者" | "消费者id" => Column::Member,
            "host" | "clienthost" | "memberhost" | "consumerhost" | "hostname" | "clientip"
            | "主机" | "客户端ip" | "客户端地址" | "消费者地址" => Column::Host,
            "client" | "clientid" | "客户端" | "客户端id" => Column::Client,
            "owner" | "consumerinstanceowner" | "所有者" | "消费者实例" => Column::Owner,
            "instance" | "instanceid" | "groupinstanceid" => Column::Instance,
            "time" | "timestamp" | "ts" | "datetime" | "date" | "capturedat" | "collectedat" | "sampledat" | "takenat"
            | "capturetime" | "snapshottime" | "timestampms" | "epochms" | "时间" | "采集时间" | "时间戳" | "日期" => Column::Time,
            "error" | "errorcode" | "loaderror" => Column::Error,
            "state" | "状态" => Column::State,
            "coordinator" | "coordinatorid" => Column::Coordinator,
            "members" | "membercount" | "numofmembers" | "成员数" => Column::MemberCount,
            "partitions" | "numpartitions" | "分区数" => Column::PartitionCount,
            "newoffset" => Column::NewOffset,
            "startoffset" => Column::StartOffset,
            "currenttransactionstartoffset" => Column::TransactionStart,
            "leaderepoch" | "lead" | "epoch" | "leader" | "currentepoch" | "targetepoch" | "groupepoch" | "memberepoch"
            | "assignmentepoch" | "targetassignmentepoch" | "topologyepoch" | "producerid" | "producerepoch" | "lastsequence"
            | "latestcoordinatorepoch" | "coordinatorepoch" | "lasttimestamp" | "laststableoffset" | "durationmin"
            | "numoftopics" => Column::UnusedNumber,
            "metadata" | "assignment" | "assignments" | "currentassignment" | "targetassignment" | "assignedpartitions"
            | "assignmentstrategy" | "assignor" | "upgraded" | "type" | "protocol" | "memberprotocol" | "process" | "replicas"
            | "offlinereplicas" | "status" | "membertime" | "latesttime" | "timelag" | "transactionalid" | "transactionstate"
            | "操作" | "最近消费时间" | "最近消费时间点" => Column::UnusedText,
            _ => Column::Unknown,
        }
    }

    pub fn is_numeric(self) -> bool {
        use Column::*;
        matches!(self, Partition | Committed | End | Start | Lag | NewOffset | StartOffset | UnusedNumber)
    }

    pub fn is_free_text(self) -> bool {
        matches!(self, Column::Unknown | Column::UnusedText)
    }

    pub fn is_offset(self) -> bool {
        self.is_numeric() && !matches!(self, Column::Partition | Column::UnusedNumber)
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
