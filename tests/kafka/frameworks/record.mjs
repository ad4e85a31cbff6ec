// Runs real frameworks against two test brokers, and renews fixtures/kinds/ with what Kafka's tool prints of them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Broker, until } from "../broker.mjs";
import { fetchJars, smallJvm } from "../java.mjs";

/** Several snapshots fall between two commits of the frameworks that commit once a minute. */
const SNAPSHOTS = 8;
const INTERVAL_MS = 20_000;

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const folder = fs.mkdtempSync(join(tmpdir(), "laglens-frameworks-"));
const programs = [];

function classPath(profile) {
  const jars = join(folder, profile);
  fetchJars(beside("pom.xml"), `-P${profile}`, jars);
  return join(jars, "*");
}

function start(name, jars, ...words) {
  const log = join(folder, `${name}.log`);
  const output = fs.openSync(log, "w");
  const options = [...smallJvm(300), `-Djava.io.tmpdir=${folder}`, "-cp", jars];
  const child = spawn("java", [...options, ...words], { stdio: ["ignore", output, output] });
  programs.push({ name, child, ended: once(child, "exit") });
  return () => fs.readFileSync(log, "utf8");
}

function properties(name, settings) {
  const path = join(folder, `${name}.properties`);
  const lines = Object.entries(settings).map(([key, value]) => `${key}=${value}\n`);
  fs.writeFileSync(path, lines.join(""));
  return path;
}

function startConnect(jars, broker) {
  const worker = properties("worker", {
    "bootstrap.servers": broker.address,
    listeners: "http://127.0.0.1:0",
    "key.converter": "org.apache.kafka.connect.storage.StringConverter",
    "value.converter": "org.apache.kafka.connect.storage.StringConverter",
    "offset.storage.file.filename": join(folder, "connect.offsets"),
    "plugin.discovery": "service_load",
  });
  const sink = properties("sink", {
    name: "order-archive",
    "connector.class": "org.apache.kafka.connect.file.FileStreamSinkConnector",
    "tasks.max": 2,
    topics: "orders",
    file: join(folder, "orders.txt"),
  });
  start("connect", jars, "org.apache.kafka.connect.cli.ConnectStandalone", worker, sink);
}

function startMirror(jars, source, target) {
  const topics = ["checkpoints.topic", "heartbeats.topic", "offset-syncs.topic"];
  const stores = ["offset.storage", "status.storage", "config.storage"];
  const settings = properties("mirror", {
    clusters: "east, west",
    "east.bootstrap.servers": source.address,
    "west.bootstrap.servers": target.address,
    "east->west.enabled": true,
    "east->west.topics": "orders",
    // Off by default, and the only way in which MirrorMaker 2 writes to a consumer group.
    "east->west.sync.group.offsets.enabled": true,
    // By default a group that starts after the mirror is found ten minutes later.
    "refresh.groups.interval.seconds": 10,
    "plugin.discovery": "service_load",
    "offset.storage.partitions": 1,
    "status.storage.partitions": 1,
    "replication.factor": 1,
    ...Object.fromEntries([...topics, ...stores].map((topic) => [`${topic}.replication.factor`, 1])),
  });
  start("mirror", jars, "org.apache.kafka.connect.mirror.MirrorMaker", settings);
}

/** The tool prints its notices on standard error, and a user's paste holds both streams. */
function describe(broker) {
  const ended = programs.find(({ child }) => child.exitCode !== null);
  if (ended) throw new Error(`${ended.name} ended early. Its log is in ${folder}`);
  const command = 'date -u +%FT%TZ; "$0" --bootstrap-server "$1" --describe --all-groups 2>&1';
  const words = ["-c", command, join(broker.bin, "kafka-consumer-groups.sh"), broker.address];
  return execFileSync("sh", words, { encoding: "utf8" });
}

async function record(source, target) {
  const [kafka, spring, flink] = ["kafka", "spring", "flink"].map(classPath);
  await Promise.all([source.start(), target.start()]);
  const plain = start("plain", kafka, beside("Plain.java"), source.address);
  await until("orders are written", () => plain().includes("producing"));
  startMirror(kafka, source, target);
  startConnect(kafka, source);
  start("streams", kafka, beside("Streams.java"), source.address, join(folder, "state"));
  start("spring", spring, beside("Spring.java"), source.address);
  start("flink", flink, beside("Flink.java"), source.address);
  const reading = ["--bootstrap-server", source.address, "--topic", "orders"];
  start("console", kafka, "org.apache.kafka.tools.consumer.ConsoleConsumer", ...reading);

  // These are the last to commit.
  await until("every framework has committed", async () => {
    await pause(INTERVAL_MS / 2);
    const text = describe(source);
    const hasCommitted = (group) => new RegExp(`^${group} +\\S+ +\\d+ +\\d`, "m").test(text);
    return ["connect-order-archive", "fraud-scores", "order-totals", "shipping-dlt"].every(hasCommitted);
  });

  const texts = { frameworks: "", "mirror-target": "" };
  for (let taken = 0; taken < SNAPSHOTS; taken++) {
    const next = pause(INTERVAL_MS);
    texts.frameworks += describe(source);
    texts["mirror-target"] += describe(target);
    await next;
  }
  const fixtures = beside("../../../fixtures/kinds");
  fs.mkdirSync(fixtures, { recursive: true });
  for (const [name, text] of Object.entries(texts)) fs.writeFileSync(join(fixtures, `${name}.txt`), text);
  console.log(`Topics of the source:\n${source.tool("topics", "--list")}`);
  console.log(`Topics of the target:\n${target.tool("topics", "--list")}`);
}

const brokers = ["source", "target"].map((name) => new Broker(fs.mkdtempSync(join(folder, name))));
try {
  await record(...brokers);
} finally {
  for (const { child } of programs) child.kill("SIGKILL");
  await Promise.all([...programs.map(({ ended }) => ended), ...brokers.map((broker) => broker.stop())]);
}
fs.rmSync(folder, { recursive: true });
