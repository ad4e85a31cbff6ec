//! Problems with the input and their wording. A notice quotes no input, so it cannot leak a name or a secret.

use crate::locale::{Fact, Phrase, say};
use crate::model::Line;

/// What a problem means for the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Something was left out or is in doubt, so a total may be off. Stated beside the verdict.
    Doubt,
    /// A reading had to be chosen; the notice names the option that changes it.
    Assumed,
    Repaired,
    Ignored,
}

macro_rules! issues {
    ($($variant:ident $code:literal $effect:ident $en:literal $zh:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Issue { $($variant),* }

        impl Issue {
            pub const ALL: &[Issue] = &[$(Issue::$variant),*];

            fn entry(self) -> (&'static str, Effect, &'static str, &'static str) {
                match self { $(Issue::$variant => ($code, Effect::$effect, $en, $zh)),* }
            }
        }
    };
}

issues! {
    LineSkipped "line-skipped" Doubt
        "Looks like a row but could not be read, so it is left out. It may be cut short or hold a value that is not a whole number."
        "看起来是数据行但无法读取，未计入。该行可能被截断，或含有不是整数的值。"
    RoundedOffset "offset-rounded" Doubt
        "An offset was rounded (as in 1.2E+11 or 1.2K), so the row is left out. Export the raw numbers."
        "位点被取整（如 1.2E+11 或 1.2K），该行未计入。请导出原始数值。"
    RowError "row-error" Doubt
        "The tool reported an error for this row, so its numbers are treated as unknown."
        "工具对该行报告了错误，其数值按未知处理。"
    RowsElided "rows-elided" Doubt
        "Rows were left out here (“...”), so totals cover only the rows shown."
        "此处省略了若干行（“...”），合计只包含已给出的行。"
    LagMismatch "lag-mismatch" Doubt
        "The printed lag is {a}, but log end minus commit is {b}. The recomputed figure is used."
        "打印的积压量为{a}，而最大位点减消费位点为{b}。已采用重新计算的值。"
    NameDoubtful "name-doubtful" Doubt
        "A name in this row may have lost a piece or gained a mark or a remark, so one group or topic may count as two. Paste the output as it was printed."
        "此行中的名称可能缺了一部分，或混入了标记、批注，同一个消费组或主题可能被算成两个。请按原样粘贴输出。"
    LineTooLong "line-too-long" Doubt
        "The line is longer than 64 KB and is not JSON, so it is left out."
        "该行超过 64 KB 且不是 JSON，未计入。"
    UnknownColumns "unknown-columns" Doubt
        "The columns of this table are not recognised. Name them with the columns option, as in --columns group,topic,partition,committed,end."
        "无法识别此表的列。请用“列”选项指定，例如 --columns group,topic,partition,committed,end。"
    BrokenJson "json-broken" Doubt
        "The JSON is broken or cut short here. Complete entries were kept; paste the whole output to be sure of the totals."
        "JSON 在此处损坏或被截断。完整的条目已保留；请粘贴完整输出以确认合计。"
    UnknownJson "json-unknown" Doubt
        "This JSON holds no offsets that can be recognised. A row needs a partition and a commit, a log end or a lag."
        "此 JSON 中没有可识别的位点。每行需要分区号，以及消费位点、最大位点或积压量之一。"
    UnknownSeries "series-unknown" Doubt
        "These series give no total of lag or offsets (a rate, a mean, a maximum or an unknown metric), so they are left out. Export lag or offsets by partition, or lag summed by group."
        "这些序列是速率、平均值、最大值或未知指标，无法得出积压或位点的合计，未计入。请按分区导出积压或位点，或按消费组对积压求和后导出。"
    PartialExport "export-partial" Doubt
        "The tool says that this answer is incomplete or lists only some partitions."
        "工具表明此结果不完整，或只列出了部分分区。"
    LagAtCommit "lag-at-commit" Doubt
        "This Burrow reply gives only the lag at the last commit, so a stopped consumer can show 0. Confirm with kafka-consumer-groups."
        "此 Burrow 结果只给出最后一次提交时的积压量，已停止的消费者可能显示为 0。请用 kafka-consumer-groups 核实。"
    JsonCollapsed "json-collapsed" Doubt
        "The rows were printed as [Object] or [Array] and hold no offsets. Print the value with JSON.stringify."
        "这些行被打印成了 [Object] 或 [Array]，其中没有位点。请用 JSON.stringify 输出。"
    Undecodable "undecodable" Doubt
        "Some bytes are not valid in this encoding, so names may be garbled. Set the encoding option, as in --encoding gbk."
        "部分字节不符合当前编码，名称可能是乱码。请设置“编码”选项，例如 --encoding gbk。"
    BrokenArchive "archive-broken" Doubt
        "The file is damaged or cut short. What could be unpacked was read."
        "文件已损坏或被截断。能解出的部分已读取。"
    Encrypted "file-encrypted" Doubt
        "The file is encrypted, so it is left out. Open it with its password and add what it holds."
        "文件已加密，未计入。请用密码打开后再添加其中的内容。"
    TooDeep "archive-too-deep" Doubt
        "This is past the limit of archives and mails nested two deep, so it is left out. Unpack it first."
        "超出了压缩包和邮件最多嵌套两层的限制，未计入。请先解压。"
    UnknownPacking "archive-unsupported" Doubt
        "This is packed in a way that is not read, such as RAR or a very large dictionary, so it is left out. Unpack it first."
        "不支持此压缩方式（如 RAR 或过大的字典），未计入。请先解压。"
    Unopened "file-unreadable" Doubt
        "The system would not open this, so it is left out. Check its permissions."
        "系统无法打开它，未计入。请检查其权限。"
    ToolsDisagree "tools-disagree" Doubt
        "Two reports of one partition in one snapshot differ. The fuller or later one is used."
        "同一快照中对同一分区的两份数据不一致。已采用更完整或更靠后的一份。"
    UnjoinedOffsets "offsets-unjoined" Doubt
        "These log offsets were not used: nothing says whether they are log starts or log ends. Paste their command line or set --bare-offsets start|end."
        "这些位点未被使用：无法判断是最小位点还是最大位点。请一并粘贴命令行，或设置 --bare-offsets start|end。"
    OffsetsWithoutTopic "offsets-without-topic" Doubt
        "These log offsets name no topic, so they were not used. Add a “topic” key, or paste them after the commits of that one topic."
        "这些位点未注明主题，未被使用。请加上“topic”字段，或紧接在该主题的消费位点之后粘贴。"
    UnreadableTime "time-unreadable" Doubt
        "The time here could not be read, so these rows have none. Write times like 2026-03-02 09:15:00."
        "无法读取此处的时间，相关行按无时间处理。请写成 2026-03-02 09:15:00 的形式。"
    PseudonymsMixed "pseudonyms-mixed" Doubt
        "This is read together with an anonymized report, whose pseudonyms do not match its names: one group may count as two, or two as one. Use the original input in place of that report."
        "此输入与一份脱敏报告一起读取，而报告中的化名与它的名称对不上：同一个消费组可能被算成两个，两个也可能被算成一个。请用原始输入代替那份报告。"
    ImplausibleYear "year-implausible" Doubt
        "No capture can be from this year, so the time is not used. The machine's clock may not have been set."
        "采集时间不可能是这一年，因此未使用该时间。可能是机器的时钟没有设置。"
    HourRepeats "hour-repeats" Assumed
        "This hour comes twice as daylight saving ends. Runs are taken in their order, and a cell's time as the first of the two. Export in UTC to be sure."
        "夏令时结束时这个小时会出现两次。多次执行按先后顺序区分，单元格中的时间按第一次处理。如需确保无误，请按 UTC 导出。"
    RoundedSeries "series-rounded" Assumed
        "Values are rounded display text (as in 1.2 K), so the trend is approximate. Export with “Formatted data” off."
        "数值是取整后的显示文本（如 1.2 K），趋势仅为近似。导出时请关闭“Formatted data”。"
    SeriesAssumed "series-assumed" Assumed
        "The series does not name its metric and is read as lag. An export may hold only the first series of a panel."
        "序列未注明指标名，已按积压量读取。导出文件可能只包含面板的第一条序列。"
    HeaderAssumed "header-assumed" Assumed
        "Rows without a header are read as group, topic, partition, commit, log end and lag. Set --columns if that is wrong."
        "没有表头的行按消费组、主题、分区、消费位点、最大位点、积压量读取。如不正确请设置 --columns。"
    CommitsAssumed "commits-assumed" Assumed
        "These bare offsets are read as commits; the input does not say what they are."
        "这些位点已按消费位点读取；输入并未说明其含义。"
    EndsAssumed "ends-assumed" Assumed
        "These bare offsets are read as log ends. Set --bare-offsets start if they are log starts."
        "这些位点已按最大位点读取。如果是最小位点，请设置 --bare-offsets start。"
    ColumnUnused "column-unused" Assumed
        "A column of numbers has a heading that is not recognised, so it is not used. If it holds offsets, name it with --columns."
        "有一列数字的表头无法识别，未被使用。如果它是位点，请用 --columns 指定。"
    NameCarried "name-carried" Assumed
        "A blank group or topic cell is read as a repeat of the one above."
        "空白的消费组或主题单元格已按与上一行相同处理。"
    TopicUnnamed "topic-unnamed" Assumed
        "The table names no topic, so its rows are read as one topic. Put a line such as “Topic: orders” above it."
        "表中未注明主题，各行已按同一主题读取。可在表的上方加一行，如“Topic: orders”。"
    TopicAssumed "topic-assumed" Assumed
        "These log offsets name no topic and are read as those of the only topic before them."
        "这些位点未注明主题，已按前文唯一的主题读取。"
    TimeFromText "time-from-text" Assumed
        "The time in this line is taken as the time of the table below it. Set --snapshot-time if that is wrong."
        "此行中的时间已作为下方表格的采集时间。如不正确请设置 --snapshot-time。"
    ZoneAssumed "zone-assumed" Assumed
        "Times state no zone and are read as UTC. Rates are unaffected; set --zone to change it."
        "时间未注明时区，已按 UTC 读取。速率不受影响；可用 --zone 修改。"
    ZoneAmbiguous "zone-ambiguous" Assumed
        "The zone is ambiguous: CST is read as China (+08:00) and IST as India (+05:30). Set --zone to change it."
        "时区有歧义：CST 按中国（+08:00）、IST 按印度（+05:30）读取。可用 --zone 修改。"
    DateAmbiguous "date-ambiguous" Assumed
        "The date can be read two ways and is read month first. Set --date-order day-first to change it."
        "日期有两种读法，已按“月/日”读取。可用 --date-order day-first 修改。"
    TimeInName "time-in-name" Assumed
        "The file's name holds a time, which was not used. Set --file-times to use it."
        "文件名中含有时间，但未被使用。可设置 --file-times 使用它。"
    SomeUntimed "time-missing" Assumed
        "This snapshot has no time while others do, so it is left out of the rates. Give it one with --snapshot-time."
        "其他快照有时间而此快照没有，因此不参与速率计算。可用 --snapshot-time 指定。"
    Reordered "snapshots-reordered" Assumed
        "Log ends fall in the order given, so the snapshots were sorted by log end. A re-created topic or another cluster would look the same."
        "按给出的顺序最大位点在下降，因此已按最大位点对快照重新排序。主题被重建或来自另一个集群也会如此。"
    ClustersSplit "clusters-split" Assumed
        "These offsets come from different bootstrap servers and cannot be one log, so they are kept apart as clusters."
        "这些位点来自不同的 bootstrap 地址，且不可能属于同一份日志，已按不同集群分开。"
    ServersJoined "servers-joined" Assumed
        "Different bootstrap servers are read as one cluster, since their offsets fit one log. Set --cluster to keep sources apart."
        "不同的 bootstrap 地址的位点可以属于同一份日志，已视为同一集群。可用 --cluster 将输入分开。"
    TotalReplaced "total-replaced" Assumed
        "This total of a group stands beside the group's own rows, so only the rows are counted."
        "该消费组的合计值与其明细行同时出现，因此只计算明细行。"
    RowReplaced "diff-row-replaced" Assumed
        "This is read as a diff: a row marked “-” is left out, and its new version is used. Paste both outputs whole to compare them."
        "已按 diff 读取：标有“-”的行未计入，采用其新版本。如需对比，请完整粘贴两次输出。"
    SnapshotRepeated "snapshot-repeated" Assumed
        "This table has no time and repeats an earlier one exactly. It is read as another run in which nothing moved; remove it if it was pasted twice."
        "此表没有时间，且与前面的表完全相同。已按“再次执行且没有任何变化”读取；如果是重复粘贴，请将其删除。"
    GroupsExcluded "groups-excluded" Assumed
        "Groups set aside: {a} of {b}. They count in no figure and no finding."
        "{b}个消费组中已排除{a}个，它们不计入任何数值和诊断结论。"
    PatternUnmatched "pattern-unmatched" Assumed
        "Pattern {a} matches no group (patterns without a match: {b}). A pattern must fit the whole name: use * for the rest."
        "第{a}个模式没有匹配任何消费组（共{b}个模式未匹配）。模式须匹配完整名称，其余部分请用 * 表示。"
    Unwrapped "line-unwrapped" Repaired "A wrapped line was joined to the one before." "折行已与上一行合并。"
    Undecorated "decoration-removed" Repaired
        "Quote marks, emphasis, arrows, a log prefix, colour codes or special spaces were removed."
        "已去除引用符号、强调标记、箭头、日志前缀、颜色代码或特殊空格。"
    OwnerCut "owner-cut" Repaired
        "The member columns are cut short, so the owner may be incomplete or unknown."
        "消费者实例列被截断，负责的实例可能不完整或未知。"
    Duplicate "row-repeated" Repaired "A row that repeats another is counted once." "重复的行只计算一次。"
    RepairedJson "json-repaired" Repaired
        "This is not strict JSON. It was read after mending its quotes, commas or comments."
        "这不是严格的 JSON，修正引号、逗号或注释后已读取。"
    OtherText "text-ignored" Ignored "Text that is not tool output was ignored." "不属于工具输出的文字已忽略。"
    TopicsOfSeveralGroups "topics-of-several-groups" Ignored
        "These topics sum the lag of all the groups above, so only each group's total is used. Describe the groups without -t."
        "这些主题的积压量是上方所有消费组之和，因此只采用各消费组的合计值。请去掉 -t 后重新查询。"
    Unrelated "file-skipped" Ignored "Skipped: nothing about Kafka lag was found in it." "已跳过：其中没有与 Kafka 积压有关的内容。"
    LogUnrecognised "log-unrecognised" Ignored
        "Nothing in this log was recognised. That does not show that the consumer is healthy: its client or wording may be unknown here."
        "此日志中没有可识别的内容。这并不说明消费者正常：可能是其客户端或措辞尚不支持。"
    ProducerRefused "log-producer-refused" Ignored
        "A producer was refused access here. That says nothing of the group's own rights, though a handler that writes may be held up by it."
        "此处是生产者的访问被拒绝，与消费组自身的权限无关；但如果处理逻辑需要写入消息，消费可能因此受阻。"
    Image "file-image" Ignored
        "This is a picture, such as a screenshot, and text in pictures cannot be read. You can send: “Could you send the output as text, pasted or in a .txt file? We cannot analyse a screenshot.”"
        "这是图片（如截图），无法读取其中的文字。可以这样回复：“能否以文本形式发送输出（直接粘贴或保存为 .txt 文件）？截图无法用于分析。”"
    Pdf "file-pdf" Ignored
        "This is a PDF, and its text is not read. You can send: “Could you send the output as text, pasted or in a .txt file? We cannot analyse a PDF.”"
        "这是 PDF 文件，其中的文字不会被读取。可以这样回复：“能否以文本形式发送输出（直接粘贴或保存为 .txt 文件）？PDF 无法用于分析。”"
    UnknownDocument "document-unsupported" Ignored
        "This kind of document is not read. Save a .doc or .rtf as .docx and an Outlook .msg as .eml, or paste its text."
        "不支持此类文档。请将 .doc 或 .rtf 另存为 .docx，将 Outlook 的 .msg 另存为 .eml，或直接粘贴其中的文字。"
    QuoteRepeated "quote-repeated" Ignored
        "This quotes a paste that another message holds, which is counted once."
        "此处引用的内容已包含在另一封邮件中，只计算一次。"
    Binary "file-binary" Ignored
        "This is a binary file, not text. For UTF-16 without a byte-order mark set --encoding utf-16le."
        "这是二进制文件而不是文本。没有 BOM 的 UTF-16 请设置 --encoding utf-16le。"
    ReportWithoutData "report-without-data" Ignored
        "This report was saved without its data, so it cannot be reopened."
        "此报告保存时未附带数据，无法重新打开。"
}

impl Issue {
    pub fn code(self) -> &'static str {
        self.entry().0
    }

    pub fn effect(self) -> Effect {
        self.entry().1
    }

    /// The customer can do nothing about it, and the engineer can.
    pub fn is_mended_by_a_setting(self) -> bool {
        matches!(self, Issue::Undecodable | Issue::UnknownColumns | Issue::UnjoinedOffsets | Issue::PseudonymsMixed)
            || matches!(self, Issue::TooDeep | Issue::UnknownPacking | Issue::Unopened)
    }

    /// Its place names an option, not a file.
    pub fn is_about_an_option(self) -> bool {
        matches!(self, Issue::GroupsExcluded | Issue::PatternUnmatched)
    }

    pub fn from_code(code: &str) -> Option<Issue> {
        Issue::ALL.iter().copied().find(|issue| issue.code() == code)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Line(Line),
    /// A whole file, or a line of a file that a saved case was made from.
    Named {
        source: String,
        line: Option<u32>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub issue: Issue,
    pub place: Location,
    /// How many lines it stands for.
    pub lines: u32,
    /// The figures that the wording quotes, if any.
    pub figures: [i64; 2],
}

impl Notice {
    pub fn at(line: Line, issue: Issue) -> Notice {
        Notice { issue, place: Location::Line(line), lines: 1, figures: [0; 2] }
    }

    pub fn about_file(source: &str, issue: Issue) -> Notice {
        Notice { issue, place: Location::Named { source: source.to_owned(), line: None }, lines: 1, figures: [0; 2] }
    }

    /// What is wrong with one line.
    pub fn reason(&self) -> Phrase {
        let (_, _, en, zh) = self.issue.entry();
        Phrase { en, zh, facts: vec![("a", Fact::from(self.figures[0])), ("b", Fact::from(self.figures[1]))] }
    }

    pub fn message(&self) -> Phrase {
        match self.lines {
            1 => self.reason(),
            lines => say!("{reason} ({lines} lines)", "{reason}（共{lines}行）", reason = self.reason(), lines = lines),
        }
    }
}
