// Generated scripts against a real broker: capture, diagnose, reset, and go back.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { Broker, until } from "./broker.mjs";
import { AWKWARD_NAME, laglens, scratchFolder } from "./product.mjs";

const hasPowerShell = spawnSync("pwsh", ["-Version"]).status === 0;
const SHELLS = { sh: {}, kubectl: {}, powershell: { skip: !hasPowerShell && "pwsh is not on PATH" } };
/** The incident is seconds old, not minutes. */
const SHORT_THRESHOLDS = ["--stall-after", "10s", "--commit-interval", "1s"];
const LONG_TOPIC = "refunds.awaiting.approval.v1";

const folder = scratchFolder();
const broker = new Broker(folder);
let incident;
let capture;

before(async () => {
  await broker.start();
  incident = await broker.stage(AWKWARD_NAME);
  // There is no pod: this runs on the spot what would be run in one, with a broker's variables.
  const kubectl = `#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift\n${brokerVariables()}\nexec "$@"\n`;
  fs.writeFileSync(join(broker.bin, "kubectl"), kubectl, { mode: 0o755 });
  fs.writeFileSync(join(folder, "client settings.properties"), "client.id=laglens-test\n");
});

after(async () => {
  await broker.stop();
  fs.rmSync(folder, { recursive: true });
});

/** The port is in use, and Java stops at an agent that it cannot load. The last option leaves a trace if it is kept. */
function brokerVariables() {
  const jmx = ["host=127.0.0.1", "authenticate=false", "ssl=false"].map((it) => `-Dcom.sun.management.jmxremote.${it}`);
  const options = "-javaagent:exporter.jar=9404:rules.yml -Xlog:gc:file=kept.log";
  return `export JMX_PORT=${broker.address.split(":")[1]} KAFKA_JMX_OPTS='${jmx.join(" ")}' KAFKA_OPTS='${options}'`;
}

function connection(shell) {
  const config = join(folder, "client settings.properties");
  return ["--shell", shell, "--bootstrap-server", broker.address, "--command-config", config];
}

/** A customer's terminal in an empty folder. */
function terminal(shell) {
  const cwd = fs.mkdtempSync(join(folder, shell));
  const env = { ...process.env, PATH: broker.bin + delimiter + process.env.PATH, POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const command = shell === "powershell" ? ["pwsh", "-NoProfile", "-File", "script.ps1"] : ["sh", "script.sh"];
  return {
    cwd,
    read: (name) => fs.readFileSync(join(cwd, name), "utf8"),
    write: (name, text) => fs.writeFileSync(join(cwd, name), text),
    run(...lines) {
      fs.writeFileSync(join(cwd, command.at(-1)), lines.join("\n"));
      const { stdout, stderr } = spawnSync(command[0], command.slice(1), { cwd, env, encoding: "utf8" });
      return stdout + stderr;
    },
  };
}

function collect(shell, words, input) {
  const customer = terminal(shell);
  customer.run(laglens(["capture", "--group", AWKWARD_NAME, ...connection(shell), ...words], input));
  return customer.read("lag-capture.txt");
}

/** Reads a capture back, which must raise no notice at all. */
function parse(text) {
  const dump = JSON.parse(laglens(["parse"], text));
  assert.deepEqual(dump.notices, [], text);
  return dump;
}

/** The commits as Kafka's own tool prints them, read without the product. */
function commits() {
  const table = broker.tool("consumer-groups", "--describe", "--group", AWKWARD_NAME, "--timeout", "60000");
  const rows = [...table.matchAll(/ (orders\.v1|refunds\S+) +(\d+) +(\d+) +(\d+) /g)];
  assert.equal(rows.length, 4, table);
  const column = (at) => Object.fromEntries(rows.map((row) => [`${row[1]}:${row[2]}`, Number(row[at])]));
  return { committed: column(3), end: column(4) };
}

function resetPlan(shell, words, input) {
  const customer = terminal(shell);
  const html = laglens(["reset-plan", ...words, ...connection(shell), "--format", "html"], input);
  laglens(["reset-plan", ...words, ...connection(shell), "--out-dir", customer.cwd], input);
  const letters = { quot: '"', lt: "<", gt: ">", amp: "&" };
  const blocks = [...html.matchAll(/<pre[^>]*><code[^>]*>([^<]*)/g)];
  const [setUp, , save, dryRun, execute, wayBack] = blocks.map(([, code]) =>
    code.replace(/&(\w+);/g, (_, name) => letters[name]),
  );
  const cells = (line) => line.split(",").slice(-8);
  const changes = customer.read("changes.csv").trim().split("\n").slice(1).map(cells);
  return { ...customer, run: (...steps) => customer.run(setUp, ...steps), save, dryRun, execute, wayBack, changes };
}

test("the sh script captures the incident, and its output is diagnosed", () => {
  capture = collect("sh", ["--samples", "8", "--every", "3s"]);
  const { snapshots } = parse(capture);
  assert.equal(snapshots.length, 8);
  const rows = snapshots.at(-1).rows.map((row) => [row.group, row.topic, row.partition, row.start]);
  const expected = [0, 1, 2].map((partition) => [AWKWARD_NAME, "orders.v1", partition, 0]);
  assert.deepEqual(rows.sort(), [...expected, [AWKWARD_NAME, LONG_TOPIC, 0, 0]]);

  const { groups, findings } = JSON.parse(laglens(["analyze", "--format", "json", ...SHORT_THRESHOLDS], capture));
  assert.deepEqual([groups.length, groups[0].name, groups[0].verdict], [1, AWKWARD_NAME, "stalled"]);
  assert.ok(Math.abs(groups[0].produce_rate - 80) < 30, `80/s are written, not ${groups[0].produce_rate}`);
  const { code, topic, partitions } = findings[0];
  assert.deepEqual({ code, topic, partitions }, { code: "stuck-partition", topic: "orders.v1", partitions: [2] });
});

for (const [shell, options] of Object.entries(SHELLS)) {
  test(`${shell}: a second capture adds the producers of the stuck partition`, options, (context) => {
    if (!fs.existsSync(join(broker.bin, "kafka-transactions.sh"))) return context.skip("these tools predate it");
    const text = collect(shell, ["--everything", "--samples", "2", "--every", "1s", ...SHORT_THRESHOLDS], capture);
    assert.match(text, /Z describe-producers orders\.v1 2\nProducerId/);
    assert.match(text, /configs for topic refunds/);
    const stuck = parse(text).snapshots[1].rows.find((row) => row.partition === 2);
    assert.deepEqual([stuck.group, stuck.committed, stuck.start], [AWKWARD_NAME, 40, 0]);
  });
}

/** The command that the reply to `input` ends in. */
function asked(input) {
  return laglens(["reply", ...SHORT_THRESHOLDS], input)
    .trim()
    .split("\n")
    .at(-1);
}

for (const start of ["[kafka@kafka-0 kafka]$", "$ kubectl exec -it kafka-0 --"]) {
  test(`after “${start}”, each reply's command runs among a broker's variables and settles its question`, () => {
    const customer = terminal("sh");
    const answer = (command) =>
      customer.run(
        brokerVariables(),
        `KAFKA=${broker.address}`,
        "seq() { echo 1 2 3 4; }; sleep() { command sleep 3; }",
        command,
      );
    const pasted = `kafka-consumer-groups.sh --bootstrap-server $KAFKA --describe --all-groups`;
    assert.match(answer(`KAFKA_OPTS= ${pasted}`), /already in use/);
    let ticket = `${start} ${pasted}\n${broker.tool("consumer-groups", "--describe", "--all-groups")}`;
    const series = asked(ticket);
    assert.match(series, /^for i in/);
    answer(series);
    assert.ok(fs.existsSync(join(customer.cwd, "kept.log")));
    ticket = `${start} ${pasted}\n${customer.read("lag.txt")}`;
    assert.equal(parse(ticket).snapshots.length, 4);
    const starts = asked(ticket);
    assert.match(starts, /kafka-get-offsets/);
    ticket += `\n$ ${starts}\n${answer(starts)}`;
    assert.doesNotMatch(asked(ticket), /--bootstrap-server/);
  });
}

test("a reply without offsets asks for them, and reads the answer", () => {
  const ticket = `$ kafka-topics.sh --bootstrap-server ${broker.address} --list\nmax.poll.records=500\n`;
  assert.equal(parse(terminal("sh").run(asked(ticket))).snapshots[0].rows.length, 4);
});

test("a reply about a shared stall asks for the producers, and only once", (context) => {
  if (!fs.existsSync(join(broker.bin, "kafka-transactions.sh"))) return context.skip("these tools predate it");
  const dump = { ...parse(capture), access: [{ server: broker.address }] };
  for (const { rows } of dump.snapshots) rows.push(...rows.map((row) => ({ ...row, group: "mailer" })));
  const command = asked(JSON.stringify(dump));
  assert.match(command, /describe-producers --topic orders\.v1 --partition 2$/);
  const answer = `$ ${command}\n${terminal("sh").run(command)}`;
  assert.match(answer, /ProducerId/);
  assert.doesNotMatch(asked(`${JSON.stringify(dump)}\n${answer}`), /describe-producers/, answer);
});

test("a reset is not carried out while the group runs", () => {
  const { run, save, execute } = resetPlan("sh", ["--to", "latest"], capture);
  assert.match(run(save, execute), /Nothing was reset/);
  assert.equal(commits().committed["orders.v1:2"], 40);
});

test("the members stop", async () => {
  await incident.stop();
  const state = () => broker.tool("consumer-groups", "--describe", "--state", "--group", AWKWARD_NAME);
  await until("the group is empty", () => /Empty/.test(state()));
  // A commit at the log end would seem restored whatever the backup held.
  const rewind = ["--reset-offsets", "--topic", LONG_TOPIC, "--to-offset", "200", "--execute"];
  broker.tool("consumer-groups", "--group", AWKWARD_NAME, ...rewind);
});

for (const [shell, options] of Object.entries(SHELLS)) {
  test(`${shell}: a reset to latest is carried out and undone`, options, () => {
    const before = commits();
    assert.equal(before.committed[`${LONG_TOPIC}:0`], 200);
    const { run, save, dryRun, execute, wayBack } = resetPlan(shell, ["--to", "latest"], capture);
    assert.match(run(save, dryRun), /NEW-OFFSET/);
    assert.deepEqual(commits(), before);
    run(execute);
    assert.deepEqual(commits().committed, before.end);
    run(save, wayBack);
    assert.deepEqual(commits(), before);
  });

  test(`${shell}: a backup that lacks a partition stops the reset`, options, () => {
    const before = commits();
    const { run, write, save, execute } = resetPlan(shell, ["--to", "latest"], capture);
    write("backup-live.csv", "orders.v1,0,1\norders.v1,1,1\norders.v1,2,1\n");
    assert.ok(run(save, execute).includes(`lacks these partitions: ${LONG_TOPIC},0`));
    assert.deepEqual(commits(), before);
  });
}

test("a topic known only as a sum is reset, and Kafka's own export with CRLF undoes it", () => {
  const before = commits();
  const sum = { schema: 1, snapshots: [{ rows: [], totals: [{ group: AWKWARD_NAME, topic: LONG_TOPIC, lag: 5 }] }] };
  const { run, write, execute, wayBack } = resetPlan("sh", ["--to", "latest"], JSON.stringify(sum));
  const toCurrent = ["--reset-offsets", "--all-topics", "--to-current", "--export", "--dry-run"];
  const exported = broker.tool("consumer-groups", "--group", AWKWARD_NAME, ...toCurrent).trim();
  assert.ok(exported.includes(`"${LONG_TOPIC}",0,`), exported);
  write("backup-live.csv", `${exported}\n`.replaceAll("\n", "\r\n"));
  run(execute);
  const key = `${LONG_TOPIC}:0`;
  assert.deepEqual(commits().committed, { ...before.committed, [key]: before.end[key] });
  run(wayBack);
  assert.deepEqual(commits(), before);
});

test("the plan's own backup restores every topic", () => {
  const { run, save, execute, wayBack } = resetPlan("sh", ["--to", "latest"], capture);
  run(save, execute, wayBack.replace("backup-live.csv", "backup.csv"));
  const { committed } = commits();
  const { rows } = parse(capture).snapshots.at(-1);
  assert.deepEqual(committed, Object.fromEntries(rows.map((row) => [`${row.topic}:${row.partition}`, row.committed])));
});

test("a reset to a time lands within the stated bounds", () => {
  const before = commits();
  const times = parse(capture).snapshots.map((snapshot) => Date.parse(snapshot.time));
  const time = new Date((times[3] + times[4]) / 2).toISOString();
  const { run, save, execute, wayBack, changes } = resetPlan("sh", ["--to", time], capture);
  run(save, execute);
  const { committed } = commits();
  run(wayBack);
  assert.equal(changes.length, 4);
  for (const [topic, partition, , , low, high] of changes) {
    const offset = committed[`${topic}:${partition}`];
    assert.ok(Number(low) <= offset && offset <= Number(high), `${offset} is not from ${low} to ${high}`);
  }
  assert.deepEqual(commits(), before);
});

test("a skip passes one offset, and the plan's own backup restores it", () => {
  const before = commits().committed;
  const { run, save, execute, wayBack } = resetPlan("sh", ["--skip", "orders.v1:2"], capture);
  run(save, execute, execute);
  assert.deepEqual(commits().committed, { ...before, "orders.v1:2": 41 });
  run(wayBack.replace("backup-live.csv", "backup.csv"));
  assert.deepEqual(commits().committed, before);
});
