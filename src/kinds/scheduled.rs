//! A job whose members come, read everything and leave. Only its behaviour shows it.

use super::Kind;
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "scheduled",
    label: || [say!("scheduled job", "定时任务"), say!("scheduled jobs", "定时任务")],
    recognise: |_| None,
    advice: Some(|| {
        say!(
            "Check in the job's scheduler that the last run started, and how it ended.",
            "请在调度系统中确认最近一次运行是否启动，以及是如何结束的。"
        )
    }),
};
