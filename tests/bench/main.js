// Measures each speed and memory target. Arguments choose benchmarks by name; a missed target exits 1.

import { statSync } from "node:fs";
import { cpus } from "node:os";
import { pagePath } from "../e2e/support/launch.js";
import { closeBrowser, interaction, javascript, report } from "./browser.js";
import { applicationLog, capture, csv, history, jsonLines, oneTopic, prometheus, table } from "./inputs.js";
import { analyze, mawk } from "./native.js";
import { prose } from "./prose.js";
import { seriesBenchmarks } from "./series.js";
import { peakMemory } from "./wasm.js";

const ROUNDS = Number(process.env.LAGLENS_ROUNDS ?? 5);
const GROUPS = 20_000;
const LOG_BYTES = 300e6;

/** Runs the contenders in turns, so that the machine's mood falls on all alike, and gives each one's medians. */
async function medians(...contenders) {
  const runs = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries()) runs[index].push(await contender());
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  return runs.map((all) =>
    Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((run) => run[key]))])),
  );
}

const ms = (value) => `${Math.round(value)} ms`;
const mb = (value) => `${(value / 1e6).toFixed(value < 1e7 ? 2 : 0)} MB`;
const times = (value) => `${value.toFixed(2)} ×`;

function row(work, shown, value, limit, unit) {
  const isMissed = limit !== undefined && !(value <= limit);
  if (isMissed) process.exitCode = 1;
  const target = limit === undefined ? "none" : `${unit(limit)}: ${isMissed ? "MISSED" : "met"}`;
  console.log(`| ${work} | ${shown} | ${target} |`);
}

const figure = (work, unit, value, limit) => row(work, unit(value), value, limit, unit);

function ratio(work, unit, ours, theirs, limit) {
  row(work, `${unit(ours)} / ${unit(theirs)} = ${times(ours / theirs)}`, ours / theirs, limit, times);
}

const BENCHMARKS = {
  async chromium() {
    const [ours, theirs, small] = await medians(report(table(GROUPS)), javascript(table(GROUPS)), report(table(2000)));
    ratio("1,000,000 rows in Chromium / JavaScript split and sum", ms, ours.ms, theirs.ms, 0.75);
    figure("100,000 rows in Chromium", ms, small.ms, 1000);
    figure("Page ready", ms, small.readyMs, 300);
    figure("Page size", mb, statSync(pagePath).size, 3e6);
  },

  async native() {
    const [ours, theirs, day] = await medians(analyze(table(GROUPS)), mawk(table(GROUPS)), analyze(capture(5760)));
    ratio("1,000,000 rows with `laglens analyze` / mawk", ms, ours.ms, theirs.ms, 1);
    figure("A day at 15 s, 200 partitions", ms, day.ms, 3000);
    const [fortnight, week] = await medians(analyze(history(14)), analyze(history(7)));
    figure("14 days at 1 min, 200 partitions", ms, fortnight.ms, 3000);
    ratio("14 days / 7 days", ms, fortnight.ms, week.ms, 2.4);
  },

  async formats() {
    for (const [place, run] of Object.entries({ natively: analyze, "in Chromium": report })) {
      const forms = [table, jsonLines, csv, prometheus].map((form) => run(form(GROUPS)));
      const [plain, json, separated, scrape] = await medians(...forms);
      ratio(`JSON Lines / table, ${place}`, ms, json.ms, plain.ms, 2);
      ratio(`CSV / table, ${place}`, ms, separated.ms, plain.ms, 2);
      ratio(`Prometheus text / table, ${place}`, ms, scrape.ms, plain.ms, 3);
    }
  },

  async logs() {
    // The table has as many bytes as the log.
    const groups = Math.round((GROUPS * LOG_BYTES) / statSync(table(GROUPS)).size);
    const [log, plain] = await medians(analyze(applicationLog(LOG_BYTES)), analyze(table(groups)));
    ratio("300 MB application log / table", ms, log.ms, plain.ms, 3);
  },

  prose: () => prose({ medians, ratio, ms, mb }),

  ...seriesBenchmarks({ row, ratio, ms, mb }),

  async scaling() {
    const shapes = {
      rows: (scale) => table(2000 * scale),
      groups: (scale) => table(20_000 * scale, 1),
      "groups on one topic": (scale) => oneTopic(20_000 * scale),
      "partitions of one topic": (scale) => table(1, 50_000 * scale),
      snapshots: (scale) => capture(576 * scale),
    };
    for (const [what, input] of Object.entries(shapes)) {
      const [large, small] = await medians(analyze(input(10)), analyze(input(1)));
      ratio(`Ten times the ${what}: time`, ms, large.ms, small.ms, 12);
      ratio(`Ten times the ${what}: memory`, mb, large.bytes, small.bytes, 12);
    }
  },

  async memory() {
    const inputs = { table: table(GROUPS), "JSON Lines": jsonLines(GROUPS), CSV: csv(GROUPS), capture: capture(5760) };
    for (const [form, path] of Object.entries(inputs)) {
      ratio(`Peak memory / input, ${form}, natively`, mb, analyze(path)().bytes, statSync(path).size, 2);
      ratio(`Peak memory / input, ${form}, in wasm`, mb, await peakMemory(path), statSync(path).size, 2);
    }
  },

  async interaction() {
    const [{ longestTask, sortMs, filterMs }] = await medians(interaction(table(GROUPS)));
    // Browsers report no task shorter than 50 ms.
    row("Longest main-thread task", longestTask ? ms(longestTask) : "under 50 ms", longestTask, 100, ms);
    figure("Sorting 1,000,000 rows, slowest column", ms, sortMs, 200);
    figure("Filtering 1,000,000 rows", ms, filterMs, 200);
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => name in BENCHMARKS)) throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS)}`);
console.log(
  `${cpus().length} × ${cpus()[0].model}, medians of ${ROUNDS}\n\n| Work | Measured | At most |\n|---|---|---|`,
);
try {
  for (const name of names) await BENCHMARKS[name]();
} finally {
  await closeBrowser();
}
