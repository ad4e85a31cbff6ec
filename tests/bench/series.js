// Monitors' exports: their memory, and the worst inputs on either side of the limits.

import { spawnSync } from "node:child_process";
import { closeSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { range } from "../e2e/support/describe.js";
import { command, scratch } from "../e2e/support/project.js";
import { analyze } from "./native.js";
import { peakMemory } from "./wasm.js";

const folder = scratch();
const FORTNIGHT = 14 * 1440;
const START = Date.UTC(2026, 2, 2) / 1000;

function file(name, head, pieces, piece, tail = "") {
  const path = join(folder, name);
  const handle = openSync(path, "w");
  let text = head;
  for (let index = 0; index < pieces; index++) {
    text += piece(index);
    if (text.length < 1e6) continue;
    writeSync(handle, text);
    text = "";
  }
  writeSync(handle, text + tail);
  closeSync(handle);
  return path;
}

/** A sawtooth, with an outage every third day in every hundredth series. */
function lag(series, minute) {
  const outage = series % 100 === 0 && minute % 4320 >= 2000 && minute % 4320 < 2120;
  return (outage ? ((minute % 4320) - 2000) * 6000 : 0) + ((minute * 131 + series * 29) % 400);
}

const digit = (series, minute) => (minute * 7 + series * 3) % 10;
const end = (series, minute) => 40_000_000 + series * 9973 + minute * 6000 + ((minute * minute * 7 + series) % 401);
const committed = (series, minute) => end(series, minute) - lag(series, minute);
const stamp = (minute) => new Date((START + minute * 60) * 1000).toISOString().slice(0, 19).replace("T", " ");

const total = (series) => ({ consumergroup: `service-${series}`, topic: `events-${series}` });
const partition = (series) => ({ consumergroup: "service-0", topic: "events", partition: String(series) });
const LAG = [["kafka_consumergroup_lag", lag]];
const OFFSETS = [
  ["kafka_consumergroup_current_offset", committed],
  ["kafka_topic_partition_current_offset", end],
];

/** Each metric of each subject, as its labels and its value at a minute. */
function seriesOf(count, subject, metrics) {
  const one = (index, [name, value]) => {
    const { consumergroup, ...log } = subject(index);
    const labels = { __name__: name, ...(name.includes("consumergroup") ? { consumergroup } : {}), ...log };
    return { labels, at: (minute) => value(index, minute) };
  };
  return range(count).flatMap((index) => metrics.map((metric) => one(index, metric)));
}

function wideCsv(series, minutes) {
  const legend = ({ labels: { __name__, ...labels } }) => {
    const pairs = Object.entries(labels).map(([key, value]) => `${key}=""${value}""`);
    return `"${__name__}{${pairs}}"`;
  };
  const row = (minute) => `${stamp(minute)},${series.map((one) => one.at(minute))}\n`;
  return file("wide.csv", `"Time",${series.map(legend)}\n`, minutes, row);
}

function rangeJson(series, minutes) {
  const result = (index) => {
    const values = range(minutes).map((minute) => `[${START + minute * 60},"${series[index].at(minute)}"]`);
    return `${index ? "," : ""}{"metric":${JSON.stringify(series[index].labels)},"values":[${values}]}`;
  };
  return file(
    "range.json",
    '{"status":"success","data":{"resultType":"matrix","result":[',
    series.length,
    result,
    "]}}",
  );
}

const SHAPES = {
  "lag of groups": (count) => seriesOf(count, total, LAG),
  "lag of one group's partitions": (count) => seriesOf(count, partition, LAG),
  "offsets of groups": (count) => seriesOf(count / 2, total, OFFSETS),
  "offsets of one group's partitions": (count) => seriesOf(count / 2, partition, OFFSETS),
};

const digits = (count, subject, names = ["kafka_consumergroup_lag"]) =>
  seriesOf(
    count,
    subject,
    names.map((name) => [name, digit]),
  );
const HEADER = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\n";
const tinyRows = (count, row) => file("rows.txt", HEADER, count, row);
const columns = (count, minutes) => {
  const row = (minute) => `${stamp(minute)}${`,${minute % 10}`.repeat(count)}\n`;
  return file("columns.csv", `Time,${range(count).map((index) => `g${index}`)}\n`, minutes, row);
};

/** Each with the word of its refusal, or with none if it must be analysed. */
const EXTREMES = {
  "100 million digits, 5,000 groups": [() => wideCsv(digits(5000, total), 20_000)],
  "100 million digits, one group": [() => wideCsv(digits(5000, partition), 20_000)],
  "100 million digits as offsets of one group": [
    () =>
      wideCsv(
        digits(
          2500,
          partition,
          OFFSETS.map(([name]) => name),
        ),
        20_000,
      ),
  ],
  "250 million digits": [() => columns(12_500, 20_000), "samples"],
  "1 million instants": [() => columns(1, 1e6)],
  "20 million instants": [() => columns(1, 2e7), "snapshots"],
  "1 million columns": [() => columns(999_000, 7), "groups"],
  "100,000 columns of 1,000 digits": [() => columns(1e5, 1000)],
  "10 million columns": [() => columns(1e7, 2), "series"],
  "15 million rows of a long export": [
    () => file("long.csv", "Time,Series,Value\n", 15e6, (row) => `${stamp(Math.floor(row / 1000))},g${row % 1000},1\n`),
  ],
  "8 million tiny rows, one snapshot": [() => tinyRows(7_999_000, (row) => `g t ${row} 1 2 1\n`)],
  "8 million tiny rows, 1,000 snapshots": [() => tinyRows(7_999_000, (row) => `g t ${row % 8000} 1 2 1\n`)],
  "8 million tiny rows, two snapshots": [() => tinyRows(7_999_000, (row) => `g t ${row % 4e6} 1 2 1\n`), "partitions"],
  "8 million tiny rows of 1.2 million partitions": [() => tinyRows(7_999_000, (row) => `g t ${row % 1.2e6} 1 2 1\n`)],
  "40 million tiny rows": [() => tinyRows(4e7, (row) => `g t ${row % 10} 1 2 1\n`), "rows"],
  "8 million log ends": [() => file("ends.txt", "", 7_999_000, (row) => `t:${row}:1\n`)],
  "30 million keys in one JSON object": [() => file("keys.json", "{", 3e7, (key) => `"${key}k":1,`, '"k":1}'), "keys"],
  "80 million offsets in one JSON object": [() => file("bare.json", '{"t":{', 8e7, () => '"0":1,', '"0":1}}'), "rows"],
  "160 million lines of unrelated JSON": [
    () => file("other.txt", `${HEADER}g t 0 1 2 1\nsee {"a":[\n`, 16e7, () => "1,\n", "1]}"),
  ],
  "20 million settings": [() => file("app.properties", "", 2e7, (line) => `max.poll.records=${line}\n`), "rows"],
  "20 million threads": [
    () => file("threads.txt", "Full thread dump Java (17):\n", 2e7, (thread) => `"t${thread}" #1 prio=5\n`),
    "rows",
  ],
};

/** Runs the command in the address space that WebAssembly has. */
function capped(path) {
  const start = performance.now();
  const args = ["-c", 'ulimit -v 4194304 && exec "$@"', "sh", command, "analyze", path];
  const { status, stderr } = spawnSync("sh", args, { stdio: ["ignore", "ignore", "pipe"] });
  return { ms: performance.now() - start, status, said: String(stderr) };
}

const PEAKS = { natively: (path) => analyze(path)().bytes, "in wasm": peakMemory };

/** The benchmarks, given the means of main.js to measure and to print. */
export const seriesBenchmarks = ({ row, ratio, ms, mb }) => ({
  async exports() {
    const bytes = (value) => `${value.toFixed(1)} bytes`;
    for (const [shape, series] of Object.entries(SHAPES)) {
      const csv = wideCsv(series(2000), FORTNIGHT);
      const json = rangeJson(series(400), FORTNIGHT);
      for (const [place, peak] of Object.entries(PEAKS)) {
        const each = ((await peak(csv)) - statSync(csv).size) / (2000 * FORTNIGHT);
        row(`Wide CSV, ${shape}, ${place}: memory a sample, beside the input`, bytes(each), each, 16, bytes);
        ratio(`Range JSON, ${shape}, ${place}: peak memory / input`, mb, await peak(json), statSync(json).size, 2);
      }
    }
  },

  async limits() {
    for (const [what, [input, limit]] of Object.entries(EXTREMES)) {
      const path = input();
      const run = capped(path);
      rmSync(path);
      const isRight = limit ? run.said.includes(`${limit}, which is the limit`) : run.status === 0;
      const outcome = run.status === 0 ? "analysed" : run.status === null ? "aborted" : "refused";
      row(`In 4 GB: ${what}`, `${outcome} in ${ms(run.ms)}`, isRight ? 0 : 1, 0, () =>
        limit ? "refused" : "analysed",
      );
    }
  },
});
