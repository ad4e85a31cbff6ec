// A real Kafka broker on loopback, with its command-line tools under their usual names.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { fetchJars, smallJvm } from "./java.mjs";
import { freePorts } from "./ports.mjs";

const BROKER_VERSION = "4.4.0";
/** The tools decide the layout of the output, so another version of them is worth a run. */
export const TOOLS_VERSION = process.env.KAFKA_TOOLS_VERSION ?? BROKER_VERSION;
const JVM_OPTIONS = smallJvm(400);
const PATIENCE_MS = 240_000;

/** Each tool's main class, which moved between releases. Before 3.0 there was no script for `GetOffsetShell`. */
const TOOLS = {
  "consumer-groups": ["org.apache.kafka.tools.consumer.group.ConsumerGroupCommand", "kafka.admin.ConsumerGroupCommand"],
  "get-offsets": ["org.apache.kafka.tools.GetOffsetShell"],
  topics: ["org.apache.kafka.tools.TopicCommand", "kafka.admin.TopicCommand"],
  configs: ["org.apache.kafka.tools.ConfigCommand", "kafka.admin.ConfigCommand"],
  transactions: ["org.apache.kafka.tools.TransactionsCommand"],
};

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The class path of a Kafka release, fetched once into the user's cache folder. */
function classPath(version) {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "laglens", `kafka-${version}`);
  if (!fs.existsSync(folder)) {
    const partial = `${folder}.${process.pid}`;
    fetchJars(beside("pom.xml"), `-Dkafka.version=${version}`, partial);
    // A second logging binding would print a warning that no real installation does.
    const isOtherBinding = (jar) => /^slf4j-(?!api|nop)/.test(jar);
    for (const jar of fs.readdirSync(partial).filter(isOtherBinding)) fs.rmSync(join(partial, jar));
    fs.renameSync(partial, folder);
  }
  return join(folder, "*");
}

export async function until(what, condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}`);
    await pause(200);
  }
}

function accepts(port) {
  const socket = connect(port, "127.0.0.1");
  const answer = once(socket, "connect").then(
    () => true,
    () => false,
  );
  return answer.finally(() => socket.destroy());
}

/** Runs Java until `stop`, or until this process ends in any way: both close the pipe that a shell waits on. */
function startJava(...words) {
  const watched = 'exec 3<&0; java "$@" & java=$!; { read -r _ <&3; kill -9 $java; } >/dev/null 2>&1 & wait $java';
  const child = spawn("sh", ["-c", watched, "sh", ...JVM_OPTIONS, "-cp", classPath(BROKER_VERSION), ...words]);
  const ended = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  return {
    output() {
      if (child.exitCode !== null) throw new Error(`${words[0]} ended early:\n${output}`);
      return output;
    },
    async stop() {
      child.stdin.destroy();
      await ended;
    },
  };
}

function writeTools(bin) {
  const jars = classPath(TOOLS_VERSION);
  const own = [`kafka-tools-${TOOLS_VERSION}.jar`, `kafka_2.13-${TOOLS_VERSION}.jar`];
  const listing = Buffer.concat(own.map((jar) => fs.readFileSync(join(dirname(jars), jar))));
  const write = (name, main) => {
    // The variables are read as kafka-run-class.sh reads them.
    const inherited = `$KAFKA_JMX_OPTS \${JMX_PORT:+-Dcom.sun.management.jmxremote.port=$JMX_PORT} $KAFKA_OPTS`;
    const script = `#!/bin/sh\nexec java ${JVM_OPTIONS.join(" ")} ${inherited} -cp '${jars.replaceAll("'", "'\\''")}' ${main} "$@"\n`;
    fs.writeFileSync(join(bin, `kafka-${name}.sh`), script, { mode: 0o755 });
  };
  fs.mkdirSync(bin);
  write("run-class", "");
  for (const [name, classes] of Object.entries(TOOLS)) {
    const main = classes.find((candidate) => listing.includes(`${candidate.replaceAll(".", "/")}.class`));
    if (main) write(name, main);
  }
}

export class Broker {
  #programs = [];

  constructor(folder) {
    this.folder = folder;
    this.bin = join(folder, "bin");
  }

  async start() {
    const [port, controller] = await freePorts(2);
    this.address = `127.0.0.1:${port}`;
    const settings = join(this.folder, "server.properties");
    const lines = [
      "process.roles=broker,controller",
      "node.id=1",
      `controller.quorum.voters=1@127.0.0.1:${controller}`,
      "controller.listener.names=CONTROLLER",
      `listeners=PLAINTEXT://${this.address},CONTROLLER://127.0.0.1:${controller}`,
      `log.dirs=${join(this.folder, "data")}`,
      "offsets.topic.replication.factor=1",
      "offsets.topic.num.partitions=1",
      "group.initial.rebalance.delay.ms=0",
      "group.min.session.timeout.ms=1000",
      "broker.session.timeout.ms=120000",
      "log.cleaner.dedupe.buffer.size=2097152",
    ];
    fs.writeFileSync(settings, lines.join("\n"));
    writeTools(this.bin);
    const format = ["kafka.tools.StorageTool", "format", "-t", "bGFnbGVucy10ZXN0LWlkMQ", "-c", settings];
    execFileSync("java", [...JVM_OPTIONS, "-cp", classPath(BROKER_VERSION), ...format], { stdio: "pipe" });
    const broker = this.#run("kafka.Kafka", settings);
    await until("the broker listens", () => broker.output() !== null && accepts(port));
  }

  /** Starts the traffic and the member of `Incident.java`. */
  stage(group) {
    return this.stageWith(beside("Incident.java"), group);
  }

  /** Runs a Java source file against the broker, and waits until it prints “staged”. */
  async stageWith(source, ...words) {
    const incident = this.#run(source, this.address, ...words);
    await until("the incident is staged", () => incident.output().includes("staged"));
    return incident;
  }

  tool(name, ...words) {
    const path = join(this.bin, `kafka-${name}.sh`);
    return execFileSync(path, ["--bootstrap-server", this.address, ...words], { encoding: "utf8", stdio: "pipe" });
  }

  async stop() {
    await Promise.all(this.#programs.map((program) => program.stop()));
  }

  #run(...words) {
    this.#programs.push(startJava(...words));
    return this.#programs.at(-1);
  }
}
