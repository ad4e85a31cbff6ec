// Inputs of the kinds that support tickets bring, made from known rates so that the right answers are known.

import { describe, member, range } from "./describe.js";

const orders = (partition, committed, end, owner) => ({
  group: "orders-app",
  topic: "orders",
  partition,
  committed: Math.round(committed),
  end: Math.round(end),
  ...member(`app-${owner}`, `10.0.4.${11 + owner}`, owner),
});

export const twoPartitions = describe([orders(0, 1000, 50_000, 0), orders(1, 2000, 48_000, 1)]);

/** Lag falls from 900,000 to 780,000, while partition 5 stands at 8,812,004 and its owner moves on elsewhere. */
export function twoPastes() {
  const first = range(6).map((p) => orders(p, p === 5 ? 8_812_004 : 9e6, p === 5 ? 8_872_004 : 9_168_000, p % 3));
  const second = first.map((row) =>
    row.partition === 5
      ? { ...row, end: row.end + 35_000 }
      : { ...row, end: row.end + 73_000, committed: row.committed + 104_000 },
  );
  return [describe(first), describe(second)];
}

/** Two hours by the minute. Production is 9,000/s from 14:21 to 15:10 and else 4,000/s; capacity is 6,000/s. */
export function watchLoop() {
  const offsets = range(12).map(() => ({ committed: 5e7, end: 5e7 }));
  const samples = range(111).map((minute) => {
    const produced = ((minute > 21 && minute <= 70 ? 9000 : 4000) * 60) / 12;
    for (const [partition, offset] of offsets.entries()) {
      const wobble = 1 + 0.02 * Math.sin(minute * 7 + partition * 3);
      offset.end += produced * wobble;
      offset.committed = Math.min(offset.end - 800 * wobble, offset.committed + (6000 * 60) / 12);
    }
    const time = new Date(Date.UTC(2026, 2, 2, 14, minute)).toISOString().replace(".000", "");
    return `${time}\n${describe(offsets.map(({ committed, end }, p) => orders(p, committed, end, p >> 1)))}`;
  });
  return samples.join("\n").replaceAll("\n", "\r\n");
}

/** 2,140 groups, of which 1,610 have no members. Five live ones stand at one offset of payments 4. */
export function wholeCluster() {
  const tables = range(2140).map((index) => {
    const [isDead, isBlocked] = [index < 1610, index >= 2135];
    const deadName = index % 2 ? `console-consumer-${10_000 + index}` : `retired-job-${index}`;
    const group = isDead ? deadName : `${isBlocked ? "billing" : "service"}-${index}`;
    const topic = isBlocked || index % 100 === 0 ? "payments" : `events-${index % 90}`;
    const rows = range(48).map((partition) => {
      const end = 78_000_000 + partition * 1000;
      const usual = end - (isDead ? 4_000_000 + index * 100 : (index * 7 + partition * 13) % 90);
      const owner = member(`${group}-${partition % 4}`, `10.1.${index % 200}.${partition % 4}`, index);
      const committed = isBlocked && partition === 4 ? 77_120_455 : usual;
      return { group, topic, partition, committed, end, ...(isDead ? {} : owner) };
    });
    return `${isDead ? `\nConsumer group '${group}' has no active members.\n` : ""}${describe(rows)}`;
  });
  return tables.join("");
}

/** A range query over three nights. From 02:00 production rises eightfold for 25 minutes, and lag clears by 02:45. */
export function prometheusNights() {
  const result = range(3).flatMap((partition) => {
    let [committed, end] = [2e7, 2e7];
    const [commits, ends] = [[], []];
    for (const minute of range(54 * 60)) {
      const sinceTwo = (minute % 1440) - 120;
      end += (sinceTwo > 0 && sinceTwo <= 25 ? 80 : 10) * 60 + ((minute * 31 + partition * 7) % 23);
      committed = Math.min(end - 20 - (minute % 7), committed + 52 * 60);
      const time = Date.UTC(2026, 2, 2) / 1000 + minute * 60;
      commits.push([time, String(committed)]);
      ends.push([time, String(end)]);
    }
    const labels = { topic: "invoices", partition: String(partition), job: "kafka-exporter" };
    return [
      {
        metric: { __name__: "kafka_consumergroup_current_offset", consumergroup: "ledger", ...labels },
        values: commits,
      },
      { metric: { __name__: "kafka_topic_partition_current_offset", ...labels }, values: ends },
    ];
  });
  return JSON.stringify({ status: "success", data: { resultType: "matrix", result } });
}
