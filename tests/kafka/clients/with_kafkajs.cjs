const { Console } = require("node:console");
const { setTimeout: pause } = require("node:timers/promises");
const { Kafka } = require("kafkajs");

const [address, groupId, topic, reset] = process.argv.slice(2);
// KafkaJS logs to both streams, and the recorder reads the handled records from standard output.
globalThis.console = new Console(process.stderr);

async function eachMessage({ message }) {
  const value = String(message.value);
  if (value === "slow") await pause(15_000);
  process.stdout.write(`${value}\n`);
  if (value === "bad") throw new TypeError("The order has no address");
}

async function main() {
  const kafka = new Kafka({ brokers: [address], clientId: "app" });
  const consumer = kafka.consumer({ groupId, sessionTimeout: 6000, heartbeatInterval: 1000, maxWaitTimeInMs: 500 });
  process.on("SIGTERM", () => consumer.disconnect().then(() => process.exit()));
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: reset === "earliest" });
  await consumer.run({ eachMessage });
}

main();
