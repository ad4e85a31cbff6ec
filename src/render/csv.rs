//! CSV that a spreadsheet opens without running any cell.

use std::borrow::Cow;
use std::io::{self, Write};

use csv::{Writer, WriterBuilder};

use super::printable;
use crate::report::json::{IncidentReport, PartitionRow, TopicPartitions};

/// The headings are those that the CSV reader knows, so the file can be read back.
const HEADINGS: &str =
    "cluster,group,topic,partition,committed,end,lag,start,member,host,client,produce_rate,consume_rate,drain_seconds";
const INCIDENT_HEADINGS: &str = "cluster,group,start,end,began_earlier,open,start_snapshot,end_snapshot,\
    scope,topic,partitions,member,host,code,causes,peak_lag,peak_age_seconds,\
    members_before,members_after,recovery_seconds";

pub fn partitions<'a>(rows: impl Iterator<Item = PartitionRow<'a>>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = writer(out);
    csv.write_record(HEADINGS.split(',')).map_err(io_error)?;
    for PartitionRow { cluster, group, figures: row } in rows {
        let member = if row.unowned { Some(Cow::Borrowed("-")) } else { row.member.map(cell) };
        let record = (
            [cluster, group, row.topic].map(|name| name.map(cell)),
            row.partition,
            [row.committed, row.end, row.lag, row.start],
            [member, row.host.map(cell), row.client.map(cell)],
            [row.produce_rate, row.consume_rate, row.drain.seconds],
        );
        csv.serialize(record).map_err(io_error)?;
    }
    csv.flush()
}

pub fn incidents(incidents: &[IncidentReport], out: &mut dyn Write) -> io::Result<()> {
    let mut csv = writer(out);
    csv.write_record(INCIDENT_HEADINGS.split(',')).map_err(io_error)?;
    for row in incidents {
        let numbers = |topic: &TopicPartitions| joined(topic.partitions.iter().map(u32::to_string), " ");
        let topics = joined(row.reach.topics.iter().map(|topic| topic.name.unwrap_or_default().to_owned()), ";");
        let causes = joined(row.causes.iter().map(|cause| format!("{} {}", cause.code, cause.share)), ";");
        let record = (
            [row.cluster, row.group].map(|name| name.map(cell)),
            (&row.start, &row.end, row.began_earlier, row.open, row.start_snapshot, row.end_snapshot),
            (row.reach.scope, cell(&topics), joined(row.reach.topics.iter().map(numbers), ";")),
            [row.reach.member, row.reach.host].map(|name| name.map(cell)),
            (row.code, causes, row.peak_lag, row.peak_age_seconds),
            (row.members_before, row.members_after, row.recovery_seconds),
        );
        csv.serialize(record).map_err(io_error)?;
    }
    csv.flush()
}

fn joined(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}

pub fn table<'a, const N: usize>(rows: impl Iterator<Item = [&'a str; N]>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = writer(out);
    for row in rows {
        csv.write_record(row.map(|text| cell(text).into_owned())).map_err(io_error)?;
    }
    csv.flush()
}

fn writer(out: &mut dyn Write) -> Writer<&mut dyn Write> {
    WriterBuilder::new().has_headers(false).from_writer(out)
}

fn cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { Cow::Owned(format!("'{text}")) } else { text }
}

/// Keeps the kind of the error, so that a closed pipe can be told from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
