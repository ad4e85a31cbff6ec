//! What the page calls each option and command. A test holds these equal to `www/src/strings`.

/// A name on the command line, and its label in English and Chinese.
pub type FieldLabel = (&'static str, &'static str, &'static str);

/// Settings, and options of actions.
pub const FIELDS: &[FieldLabel] = &[
    ("sla", "Acceptable delay", "可接受的延迟"),
    ("expect-members", "Expected members", "预期消费者实例数"),
    ("commit-interval", "Commit interval", "提交间隔"),
    ("produce-rate", "Produce rate, per second", "生产速率（每秒）"),
    ("consume-rate", "Consume rate, per second", "消费速率（每秒）"),
    ("stall-after", "Stalled after", "多久不动算停滞"),
    ("skew-ratio", "Skew: times the median", "倾斜：中位数的倍数"),
    ("skew-floor", "Skew: least lag that counts", "倾斜：最小积压量"),
    ("interval", "Gap between snapshots", "快照间隔"),
    ("zone", "Time zone", "时区"),
    ("date-order", "Dates such as 03/04", "03/04 这类日期"),
    ("from", "From", "开始时间"),
    ("until", "Until", "结束时间"),
    ("file-times", "Use times in file names", "使用文件名中的时间"),
    ("snapshot-time", "Its correct time", "正确的时间"),
    ("encoding", "Encoding of files", "文件编码"),
    ("columns", "Columns", "列"),
    ("bare-offsets", "topic:partition:offset lines", "“主题:分区:位点”行的含义"),
    ("exclude", "Set groups aside", "排除消费组"),
    ("group", "Groups", "消费组"),
    ("topic", "Only this topic", "只看此主题"),
    ("cluster", "Its cluster", "所属集群"),
    ("title", "Title", "标题"),
    ("notes", "Your notes", "备注"),
    ("anonymize", "Anonymize", "脱敏"),
    ("members", "Members", "消费者实例数"),
    ("speed", "Processing speed", "处理速度"),
    ("traffic", "Traffic", "流量"),
    ("deadline", "Deadline", "处理完的期限"),
    ("current-members", "Members now", "当前消费者实例数"),
    ("samples", "Samples", "采样次数"),
    ("every", "Gap between samples", "采样间隔"),
    ("history", "Produce history", "回溯生产历史"),
    ("everything", "Collect", "采集范围"),
    ("to", "Reset to", "重置到"),
    ("skip", "Skip one record", "跳过一条消息"),
    ("label", "Extra label to match", "附加的标签条件"),
    ("shell", "Shell", "运行环境"),
    ("bootstrap-server", "Bootstrap server", "Bootstrap 地址"),
    ("command-config", "Client settings file", "客户端配置文件"),
    ("kafka-bin", "Folder of Kafka’s tools", "Kafka 工具目录"),
    ("pod", "Pod", "Pod"),
    ("namespace", "Namespace", "命名空间"),
    ("container", "Container", "容器"),
];

/// Kafka's tools and kubectl have these too. In a sentence they are theirs.
pub const SHARED_FLAGS: &[&str] = &["topic", "bootstrap-server", "command-config", "namespace", "container"];

/// Values that the page offers in a menu.
pub const CHOICES: &[FieldLabel] = &[
    ("day-first", "Day first", "日在前"),
    ("month-first", "Month first", "月在前"),
    ("start", "Log starts", "最小位点"),
    ("end", "Log ends", "最大位点"),
];

/// Each with the address that does its job.
pub const COMMANDS: &[(FieldLabel, &str)] = &[
    (("capture", "Capture", "补充采集"), "actions/capture"),
    (("plan", "Plan", "扩容测算"), "actions/plan"),
    (("reset-plan", "Reset plan", "重置位点"), "actions/reset-plan"),
    (("alerts", "Alerts", "告警规则"), "actions/alerts"),
    (("explain", "Runbook", "处理手册"), "runbook"),
];
