// Writes the benchmark's inputs. Each is made once a run and is the same every run.

import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { describe, member, range } from "../e2e/support/describe.js";
import { scratch } from "../e2e/support/project.js";

const folder = scratch();
const written = new Set();

function file(name, pieces, piece, head = "") {
  const path = join(folder, name);
  if (written.has(path)) return path;
  const handle = openSync(path, "w");
  writeSync(handle, head);
  for (let index = 0; index < pieces; index++) writeSync(handle, piece(index));
  closeSync(handle);
  written.add(path);
  return path;
}

/** One group of a cluster, in which every hundredth group is far behind. Ten partitions share a member. */
function groupRows(index, partitions) {
  return range(partitions).map((partition) => {
    const end = 40_000_000 + (index % 500) * 9973 + (partition % 1000) * 101;
    const lag = (index % 100 === 0 ? 2_000_000 : 0) + ((index * 31 + partition * 17) % 200);
    const place = Math.floor(partition / 10);
    const owner = member(`consumer-${place}`, `10.0.${index % 250}.${place % 250}`, index * 1000 + place);
    return {
      group: `service-${index}`,
      topic: `events-${index % 500}`,
      partition,
      committed: end - lag,
      end,
      ...owner,
    };
  });
}

const lines = (rows, line) => `${rows.map(line).join("\n")}\n`;

export function table(groups, partitions = 50) {
  return file(`table-${groups}-${partitions}.txt`, groups, (index) => describe(groupRows(index, partitions)));
}

/** Every group reads the same topic, so that each has all the others to be compared with. */
export function oneTopic(groups) {
  const rows = (index) => groupRows(index, 1).map((row) => ({ ...row, topic: "events" }));
  return file(`one-topic-${groups}.txt`, groups, (index) => describe(rows(index)));
}

export function jsonLines(groups) {
  const line = (row) => JSON.stringify({ ...row, lag: row.end - row.committed });
  return file(`rows-${groups}.jsonl`, groups, (index) => lines(groupRows(index, 50), line));
}

export function csv(groups) {
  const head = "group,topic,partition,committed,end,client,host,member,lag\n";
  const line = (row) => [...Object.values(row), row.end - row.committed].join(",");
  return file(`rows-${groups}.csv`, groups, (index) => lines(groupRows(index, 50), line), head);
}

/** One scrape of kafka_exporter. */
export function prometheus(groups) {
  const line = ({ group, topic, partition, committed, end }) => {
    const labels = `{consumergroup="${group}",partition="${partition}",topic="${topic}"}`;
    return `kafka_consumergroup_current_offset${labels} ${committed}\nkafka_consumergroup_lag${labels} ${end - committed}`;
  };
  return file(`scrape-${groups}.prom`, groups, (index) => lines(groupRows(index, 50), line));
}

/** A service's own lines, with a stack trace and a rebalance among every thousand. */
export function applicationLog(bytes) {
  const second = (index) => {
    const time = new Date(Date.UTC(2026, 2, 2) + index * 1000).toISOString();
    const handled = (line) =>
      `${time} [worker-${line % 20}] INFO com.example.billing.InvoiceService - Handled invoice ${1e9 + index * 1000 + line} for customer c-${line} in ${line % 90} ms`;
    const frame = (line) => `\tat com.example.billing.InvoiceService.handle(InvoiceService.java:${line})`;
    const rare = [
      `${time} [worker-0] ERROR com.example.billing.InvoiceService - Could not save an invoice`,
      "java.sql.SQLTransientConnectionException: Connection is not available",
      ...range(30).map(frame),
      `${time} [worker-0] INFO [Consumer clientId=app-1, groupId=service-1] Successfully joined group with generation 7`,
    ];
    return lines([...range(1000).map(handled), ...rare], String);
  };
  return file(`application-${bytes}.log`, Math.round(bytes / second(0).length), second);
}

/** 200 partitions every 15 seconds, with a backlog that builds up and drains once a day. */
export function capture(snapshots) {
  const first = groupRows(1, 200);
  return file(`capture-${snapshots}.txt`, snapshots, (index) => {
    const backlog = Math.round(Math.max(0, -Math.sin((index / 5760) * 2 * Math.PI)) * 200_000);
    const rows = first.map((row) => {
      const end = row.end + index * 1500 + ((index * 7 + row.partition) % 40);
      return { ...row, end, committed: end - backlog - ((index * 13 + row.partition * 29) % 400) };
    });
    return `${new Date(Date.UTC(2026, 2, 2) + index * 15_000).toISOString()}\n${describe(rows)}`;
  });
}

/**
 * A range query of kafka_exporter: 200 partitions every minute, with a daily cycle, a burst each night and an outage
 * every third day. As tables, two weeks of it would pass the input limit.
 */
export function history(days) {
  const [first, minutes] = [groupRows(1, 200), range(days * 1440)];
  const series = (name, labels, values) => {
    const points = values.map((value, minute) => [Date.UTC(2026, 2, 2) / 1000 + minute * 60, String(value)]);
    return JSON.stringify({ metric: { __name__: `kafka_${name}`, ...labels }, values: points });
  };
  const isDown = (minute) => minute % 4320 >= 2000 && minute % 4320 < 2120;
  const partitionSeries = ({ group, topic, partition, end }) => {
    const [commits, ends] = [[], []];
    let position = end;
    for (const minute of minutes) {
      const level = (minute % 1440 < 60 ? 8 : 1) * (1 - 0.4 * Math.cos((minute / 1440) * 2 * Math.PI));
      end += Math.round(6000 * level) + ((minute * minute * 7 + partition * 31) % 401);
      if (!isDown(minute)) position = Math.min(position + 15_000, end - ((minute * 131 + partition * 29) % 400));
      commits.push(position);
      ends.push(end);
    }
    const labels = { partition: String(partition), topic };
    const committed = series("consumergroup_current_offset", { consumergroup: group, ...labels }, commits);
    return `${committed},${series("topic_partition_current_offset", labels, ends)},`;
  };
  const members = () => {
    const counts = minutes.map((minute) => (isDown(minute) ? 0 : 20));
    return `${series("consumergroup_members", { consumergroup: first[0].group }, counts)}]}}`;
  };
  const piece = (index) => (index < first.length ? partitionSeries(first[index]) : members());
  const head = '{"status":"success","data":{"resultType":"matrix","result":[';
  return file(`history-${days}.json`, first.length + 1, piece, head);
}
