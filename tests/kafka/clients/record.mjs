// Provokes real clients against a test broker, and renews fixtures/logs/real/ with excerpts of their logs.
// Usage: node record.mjs FOLDER [PATTERN]. FOLDER keeps the clients and the whole logs; PATTERN picks runs by name.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { Broker, until } from "../broker.mjs";
import { excerpt, threads } from "./excerpt.mjs";
import { beside, commands, install } from "./setup.mjs";

/** Every client has a session of 6 s and a poll interval of 10 s, and takes 15 s over the record `slow`. */
const PAUSE_MS = 8000;
const SLOW_MS = 15_000;
const SETTLE_MS = 6000;
const AT_ONCE = 24;
/** The runs of which the broker's account is kept too. */
const BROKER_SIDE = ["spring/healthy", "spring/slow", "kafka-go/paused", "librdkafka-new-protocol/healthy"];

const folder = resolve(process.argv[2]);
const wanted = new RegExp(process.argv[3] ?? "");
const fixtures = beside("../../../fixtures/logs/real");
const children = [];

class Run {
  handled = "";

  constructor(client, scenario, number) {
    Object.assign(this, { client, scenario, group: `billing${number}`, topic: `orders${number}` });
    this.name = `${client}/${scenario}`;
    this.log = join(folder, "logs", `${client}-${scenario}.log`);
  }

  start(reset = "earliest") {
    const [program, ...words] = commands(folder)[this.client];
    const env = { ...process.env, TZ: "UTC", NODE_PATH: join(folder, "node_modules") };
    const stdio = ["ignore", "pipe", fs.openSync(this.log, "a")];
    const child = spawn(program, [...words, broker.address, this.group, this.topic, reset], { env, stdio });
    child.stdout.on("data", (text) => (this.handled += text));
    child.ended = once(child, "exit");
    children.push(child);
    return child;
  }

  send(...values) {
    return producer.send({ topic: this.topic, messages: values.map((value) => ({ value, partition: 0 })) });
  }

  /** Sends a record, and waits until it is handled and committed. */
  async pass(value) {
    await this.send(value);
    await until(`${this.name} has handled ${value}`, () => this.handled.includes(value));
    await pause(2000);
  }

  /** Deletes the offsets below 8, as retention would. */
  async overtake() {
    await this.send(...Array(9).fill("order"));
    // KafkaJS deletes only from a topic whose leader it has looked up.
    await admin.fetchTopicOffsets(this.topic);
    await admin.deleteTopicRecords({ topic: this.topic, partitions: [{ partition: 0, offset: "8" }] });
  }

  async dump(child, name, tool, ...words) {
    if (this.client !== "spring") return;
    const { stdout } = await promisify(execFile)(tool, [String(child.pid), ...words]);
    save(`threads/${name}.txt`, threads(stdout));
  }
}

function stop(child, signal = "SIGTERM") {
  child.kill(signal);
  return child.ended;
}

/** Each begins with a member that has handled offset 0, and returns the member that is left. */
const SCENARIOS = {
  async healthy(run, member) {
    await run.dump(member, "polling", "jcmd", "Thread.print");
    const next = run.start();
    await pause(2 * SETTLE_MS);
    await stop(member);
    await run.pass("second");
    await stop(next);
    return next;
  },
  async slow(run, member) {
    await run.send("slow", ...Array(5).fill("order"));
    const waited = pause(SLOW_MS + SETTLE_MS);
    for (const name of ["blocked-1", "blocked-2"]) {
      await pause(3000);
      await run.dump(member, name, "jstack");
    }
    await waited;
    return member;
  },
  async paused(run, member) {
    member.kill("SIGSTOP");
    await pause(PAUSE_MS);
    member.kill("SIGCONT");
    await run.send("order");
    await pause(2 * SETTLE_MS);
    return member;
  },
  /** The committed offset is deleted while no member runs, and the next one resets to the end. */
  async expired(run, member) {
    await stop(member);
    await run.overtake();
    const next = run.start("latest");
    await pause(3 * SETTLE_MS);
    return next;
  },
  /** The position is deleted under a running member, which resets to the start. */
  async overtaken(run, member) {
    member.kill("SIGSTOP");
    // Its open fetch must come back empty first.
    await pause(2200);
    await run.overtake();
    member.kill("SIGCONT");
    await pause(SETTLE_MS);
    return member;
  },
  async failing(run, member) {
    await run.send("bad");
    await pause(SETTLE_MS);
    return member;
  },
};

function applies({ client, scenario, name }) {
  // Only these two call the handler themselves.
  if (scenario === "failing" && !["kafkajs", "spring"].includes(client)) return false;
  // The new protocol's session lasts 45 s, and its fetches are those of the old one.
  if (client === "librdkafka-new-protocol") return ["healthy", "slow"].includes(scenario) && wanted.test(name);
  return wanted.test(name);
}

/** A client that logged nothing has no file. */
function save(name, text) {
  const path = join(fixtures, name);
  fs.mkdirSync(join(path, ".."), { recursive: true });
  if (text) fs.writeFileSync(path, text);
  else fs.rmSync(path, { force: true });
}

async function record(run) {
  fs.rmSync(run.log, { force: true });
  const member = run.start();
  await run.pass("first");
  await stop(await SCENARIOS[run.scenario](run, member), "SIGKILL");
  const text = fs.readFileSync(run.log, "utf8").replaceAll(folder, "/app").replaceAll(beside("."), "/app/");
  save(`${run.name}.log`, excerpt(text));
  if (!BROKER_SIDE.includes(run.name)) return;
  const lines = fs.readFileSync(join(folder, "logs/broker.log"), "utf8").split("\n");
  const own = lines.filter((line) => line.includes(run.group));
  save(`broker/${run.client}-${run.scenario}.log`, excerpt(own.join("\n")));
}

/** The test broker has no logging of its own, so it gets some on its boot class path. */
async function startBroker() {
  const jars = fs.readdirSync(join(folder, "logging")).map((jar) => join(folder, "logging", jar));
  const log = [`-Dlog4j.configuration=file:${beside("log4j.properties")}`, `-Dbroker.log=${folder}/logs/broker.log`];
  process.env.JAVA_TOOL_OPTIONS = [`-Xbootclasspath/a:${jars.join(":")}`, "-Duser.timezone=UTC", ...log].join(" ");
  await broker.start();
  delete process.env.JAVA_TOOL_OPTIONS;
}

fs.rmSync(join(folder, "logs/broker.log"), { force: true });
fs.mkdirSync(join(folder, "logs"), { recursive: true });
if (!fs.existsSync(join(folder, "classes"))) install(folder);
const runs = Object.keys(commands(folder))
  .flatMap((client, c) => Object.keys(SCENARIOS).map((scenario, s) => new Run(client, scenario, `${c + 1}${s + 1}`)))
  .filter(applies);
const { Kafka, Partitioners, logLevel } = createRequire(`${folder}/`)("kafkajs");
const broker = new Broker(fs.mkdtempSync(join(folder, "broker-")));
const kafka = new Kafka({ brokers: () => [broker.address], logLevel: logLevel.NOTHING, retry: { retries: 10 } });
const [admin, producer] = [kafka.admin(), kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner })];
try {
  await startBroker();
  await Promise.all([admin.connect(), producer.connect()]);
  await admin.createTopics({ topics: runs.map(({ topic }) => ({ topic })), waitForLeaders: false });
  // The first group makes the broker create its offsets topic, which no client should have to wait for.
  await admin.fetchOffsets({ groupId: "first" });
  const work = async (_, index) => {
    await pause(400 * index);
    while (runs.length > 0) await record(runs.shift());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
} finally {
  await Promise.all(children.map((child) => stop(child, "SIGKILL")));
  await Promise.all([admin.disconnect(), producer.disconnect()]);
  await broker.stop();
  fs.rmSync(broker.folder, { recursive: true });
}
