// Generated rules and dashboard queries in promtool, and the rules in a running Prometheus: each alert fires on its
// fault and on no other.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { AWKWARD_NAME, laglens, scratchFolder } from "./product.mjs";
import { rulesInPrometheus } from "./prometheus.mjs";

const NAMES = [AWKWARD_NAME, "two\nlines\u001b\u0085\\", "订单 {{ .Value }} $topic #: *"];

/** An hour of one partition, a value a minute. Traffic is 100 a second, and the acceptable delay five minutes. */
const HEALTHY = { end: "900000+6000x60", commit: "899500+6000x60", lag: "500x60", start: "1x60", members: "2x60" };
const STILL = { end: "900000x60", commit: "899999x60", lag: "1x60" };
const IDLE = { end: "900000x60", commit: "900000x60", lag: "0x60" };
const STOPPED = { end: "900000+10x60", commit: "900000+10x35 900350x24", lag: "0x35 10+10x24" };
const INCIDENTS = [
  [{}, []],
  [STILL, []],
  [{ commit: "-1x60", lag: "-1x60" }, []],
  [{ commit: "840000+6000x60", lag: "60000x60" }, ["LagTooOld", "BacklogHigh"]],
  [{ commit: "899500+5700x60", lag: "500+300x60" }, ["LagGrowing"]],
  [{ ...STILL, commit: "899950x60", lag: "50x60" }, ["LagTooOld", "CommitsFrozen"]],
  [{ ...STILL, members: "0x60" }, ["GroupEmpty"]],
  [{ ...IDLE, members: "2x30 0x30" }, ["GroupEmpty"]],
  [{ ...STOPPED, members: "2x36 0x24" }, ["LagTooOld", "CommitsFrozen", "GroupEmpty"]],
  // A restart, and then groups with group.protocol=consumer, whose members the exporter does not count.
  [{ ...IDLE, members: "2x42 0x2 2x15" }, []],
  [{ members: "0x60" }, []],
  [{ members: "2x30 0x30" }, []],
  [{ ...IDLE, members: "0x60" }, []],
  [{ ...IDLE, end: "900000x42 900001x17", lag: "0x42 1x17", members: "0x60" }, []],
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

function generate(group, lang, ...options) {
  const rows = [{ group, topic: "orders", partition: 0, committed: 120, end: 150 }];
  const words = ["alerts", "--sla", "5m", "--produce-rate", "100", "--lang", lang, "--out-dir", folder];
  laglens([...words, ...options], JSON.stringify({ schema: 1, snapshots: [{ rows }] }));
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

test("Prometheus accepts the regular expressions that are let through", () => {
  const patterns = ["a.*", "(?i)a|b+?", "(?P<n>a){2,3}", "[]a-c[:digit:]\\-]", "\\Q(\\E\\.\\d", "a{x}", "\\p{Han}*"];
  generate("billing", "en", ...patterns.flatMap((pattern) => ["--label", `job=~\`${pattern}\``]));
  promtool("check", "rules", "kafka-lag-rules.yml");
});

/** What the exporter says of a cluster at a minute. Without `isUp`, the group has never moved. */
function exposition(minute, { job, env, isUp }) {
  const [log, member] = ['topic="orders",partition="0"', `consumergroup=${spelled(AWKWARD_NAME)}`];
  const end = 900000 + 6000 * minute;
  const commit = isUp ? end - 500 : 899500;
  return [
    ["kafka_topic_partition_current_offset", log, end],
    ["kafka_topic_partition_oldest_offset", log, 1],
    ["kafka_consumergroup_current_offset", `${member},${log}`, commit],
    ["kafka_consumergroup_lag", `${member},${log}`, end - commit],
    ["kafka_consumergroup_members", member, 0],
  ].map(([metric, labels, value]) => `${metric}{${labels},job="${job}",env="${env}"} ${value}`);
}

test("a running Prometheus loads the rules, and alerts on the cluster that the labels choose", async () => {
  const clusters = [
    { job: "kafka", env: "prod", isUp: true },
    { job: "kafka-old", env: "test", isUp: false },
  ];
  const down = ["BacklogHigh", "CommitsFrozen", "GroupEmpty", "LagGrowing", "LagTooOld"];
  const choices = [
    ['job="kafka"', []],
    ["job=kafka,env=prod", []],
    ["{job!~'.*-old'}", []],
    ["job=~kafka-.*", down],
    ["env!=prod", down],
    ["job=elsewhere", ["MetricsMissing"]],
  ];
  const files = choices.map(([label], index) => {
    generate(AWKWARD_NAME, index % 2 ? "zh" : "en", "--label", label);
    const file = join(folder, `rules-${index}.yml`);
    fs.renameSync(join(folder, "kafka-lag-rules.yml"), file);
    return file;
  });
  const history = Array.from({ length: 20 }, (_, minute) => clusters.flatMap((one) => exposition(minute, one)));
  const groups = await rulesInPrometheus(folder, files, history);
  for (const [index, [label, expected]] of choices.entries()) {
    const { rules } = groups.find(({ file }) => file === files[index]);
    assert.deepEqual(
      rules.map(({ health }) => health),
      Array(7).fill("ok"),
    );
    const alerts = rules.flatMap((rule) => rule.alerts);
    const names = alerts.map(({ labels }) => labels.alertname.replace("KafkaConsumer", ""));
    assert.deepEqual(names.sort(), expected, label);
    for (const { annotations } of alerts) assert.ok(annotations.summary.startsWith(AWKWARD_NAME), annotations.summary);
  }
});
