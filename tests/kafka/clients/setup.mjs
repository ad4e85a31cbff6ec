// Installs and builds the clients, and says how each is started.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fetchJars, smallJvm } from "../java.mjs";

const PYTHON = ["confluent-kafka==2.16.2", "kafka-python==3.0.13", "aiokafka==0.15.0"];

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

export function install(folder) {
  const run = (program, ...words) => execFileSync(program, words, { cwd: beside("go"), stdio: "inherit" });
  run("go", "build", "-o", `${join(folder, "bin")}/`, "./...");
  run("python3", "-m", "venv", join(folder, "venv"));
  run(join(folder, "venv/bin/pip"), "install", "--quiet", ...PYTHON);
  run("npm", "install", "--silent", "--prefix", folder, "kafkajs@2.2.4");
  for (const profile of ["spring", "logging"]) fetchJars(beside("pom.xml"), `-P${profile}`, join(folder, profile));
  run("javac", "-cp", join(folder, "spring/*"), "-d", join(folder, "classes"), beside("Billing.java"));
}

/** Each program takes the broker's address, a group, a topic and a reset policy, and prints the records it handles. */
export function commands(folder) {
  const python = (name, ...words) => [join(folder, "venv/bin/python"), beside(name), ...words];
  const jars = `${join(folder, "classes")}:${join(folder, "spring/*")}`;
  const logback = `-Dlogback.configurationFile=${beside("logback.xml")}`;
  return {
    librdkafka: python("with_librdkafka.py", "classic"),
    "librdkafka-new-protocol": python("with_librdkafka.py", "consumer"),
    "kafka-python": python("with_kafka_python.py"),
    aiokafka: python("with_aiokafka.py"),
    sarama: [join(folder, "bin/sarama")],
    "franz-go": [join(folder, "bin/franz-go")],
    "kafka-go": [join(folder, "bin/kafka-go")],
    kafkajs: [process.execPath, beside("with_kafkajs.cjs")],
    spring: ["java", ...smallJvm(200), logback, "-cp", jars, "com.example.billing.Billing"],
  };
}
