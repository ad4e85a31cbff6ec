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
