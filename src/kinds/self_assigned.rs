//! A client that assigns partitions itself, and so commits without members. Only its behaviour shows it.

use super::Kind;
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "self-assigned",
    label: || {
        [say!("self-assigned client", "自行分配分区的客户端"), say!("self-assigned clients", "自行分配分区的客户端")]
    },
    recognise: |_| None,
    advice: Some(|| {
        say!(
            "The client reads without joining the group, so look at the job itself, such as Flink or Spark, and not at members. On a mirror's target, MirrorMaker 2 may be writing these offsets instead.",
            "该客户端不加入消费组就直接消费，因此请查看作业本身（如 Flink、Spark）。如果这是镜像的目标集群，这些位点也可能是 MirrorMaker 2 同步过来的。"
        )
    }),
};
