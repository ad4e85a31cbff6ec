// Generated rules and dashboard queries in promtool: each alert fires on its fault and on no other.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { AWKWARD, laglens, scratchFolder } from "./product.mjs";

const NAMES = [AWKWARD, "two\nlines\u001b\u0085\\", "订单 {{ .Value }} $topic #: *"];

/** An hour of one partition, a value a minute. Traffic is 100 a second, and the acceptable delay five minutes. */
const HEALTHY = { end: "900000+6000x60", commit: "899500+6000x60", lag: "500x60", start: "1x60", members: "2x60" };
const STILL = { end: "900000x60", commit: "899999x60", lag: "1x60" };
const INCIDENTS = [
  [{}, []],
  [STILL, []],
  [{ commit: "-1x60", lag: "-1x60" }, []],
  [{ commit: "840000+6000x60", lag: "60000x60" }, ["LagTooOld", "BacklogHigh"]],
  [{ commit: "899500+5700x60", lag: "500+300x60" }, ["LagGrowing"]],
  [{ ...STILL, commit: "899950x60", lag: "50x60" }, ["LagTooOld", "CommitsFrozen"]],
  [{ ...STILL, members: "0x60" }, ["GroupEmpty"]],
  [
    { commit: "840000+6000x60", lag: "60000x60", start: "838000+6000x60" },
    ["LagTooOld", "BacklogHigh", "NearRetention"],
  ],
  [{ commit: "_x60", lag: "_x60", members: "_x60" }, ["MetricsMissing"]],
];

const folder = scratchFolder();
after(() => fs.rmSync(folder, { recursive: true }));

function promtool(...words) {
  const { status, stdout, stderr, error } = spawnSync("promtool", words, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, error ? "Install promtool, which comes with Prometheus" : stdout + stderr);
}

/** A string for PromQL or, since JSON is YAML, a whole test file. */
const spelled = (value) => JSON.stringify(value).replaceAll("\u0085", "\\u0085");

/** Two replicas of the exporter report every series. */
function series(group, values) {
  const [log, member] = ['topic="orders",partition="0"', `consumergroup=${spelled(group)}`];
  return ["a", "b"].flatMap((replica) =>
    [
      ["kafka_topic_partition_current_offset", log, values.end],
      ["kafka_topic_partition_oldest_offset", log, values.start],
      ["kafka_consumergroup_current_offset", `${member},${log}`, values.commit],
      ["kafka_consumergroup_lag", `${member},${log}`, values.lag],
      ["kafka_consumergroup_members", member, values.members],
    ].map(([metric, labels, values]) => ({ series: `${metric}{${labels},instance="${replica}"}`, values })),
  );
}

function evaluate(tests) {
  fs.writeFileSync(join(folder, "tests.yml"), spelled({ rule_files: ["kafka-lag-rules.yml"], tests }));
  promtool("test", "rules", "tests.yml");
}

function generate(group, lang) {
  const rows = [{ group, topic: "orders", partition: 0, committed: 120, end: 150 }];
  const words = ["alerts", "--sla", "5m", "--produce-rate", "100", "--lang", lang, "--out-dir", folder];
  laglens(words, JSON.stringify({ schema: 1, snapshots: [{ rows }] }));
}

for (const [index, group] of NAMES.entries()) {
  test(`the rules for ${spelled(group)} fire on their faults alone`, () => {
    generate(group, index % 2 ? "zh" : "en");
    promtool("check", "rules", "kafka-lag-rules.yml");
    const ofGroup = `count by (alertname) (ALERTS{alertstate="firing",consumergroup=${spelled(group)}})`;
    const alert = (name) => ({ labels: `{alertname="KafkaConsumer${name}"}`, value: 1 });
    evaluate(
      INCIDENTS.map(([fault, alerts]) => ({
        name: spelled(fault),
        interval: "1m",
        input_series: series(group, { ...HEALTHY, ...fault }),
        promql_expr_test: [{ expr: ofGroup, eval_time: "45m", exp_samples: alerts.map(alert) }],
      })),
    );
  });

  test(`the dashboard for ${spelled(group)} shows the right figures`, () => {
    generate(group, "en");
    const { panels } = JSON.parse(fs.readFileSync(join(folder, "kafka-lag-dashboard.json"), "utf8"));
    const queries = panels.flatMap((panel) => panel.targets.map(({ expr }) => expr.replaceAll("$topic", "orders")));
    const figures = [500, 500, 500, 500, 100, 100, 100, 2, 899500 + 6000 * 45 - 1];
    assert.equal(queries.length, figures.length);
    const check = (query, at) => ({
      expr: `round(sum(${query}))`,
      eval_time: "45m",
      exp_samples: [{ labels: "{}", value: figures[at] }],
    });
    evaluate([{ interval: "1m", input_series: series(group, HEALTHY), promql_expr_test: queries.map(check) }]);
  });
}
