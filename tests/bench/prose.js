// Text that holds no offsets, in the kinds that tickets bring. Each should be read nearly as fast as a table.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, member, range } from "../e2e/support/describe.js";
import { scratch } from "../e2e/support/project.js";
import { table } from "./inputs.js";
import { analyze } from "./native.js";

const BYTES = 100e6;
const LINES = 20_011;

/** `#` stands for a number. */
const ENGLISH = [
  "Hi team, any news?",
  "Thanks, we will check.",
  "It started again this morning",
  "The consumer is still behind after the restart.",
  "Could you take another look?",
  "Nothing was deployed yesterday, as far as I know.",
  "We see the lag going up on the orders topic",
  "ok, trying that now",
  "Our customers are waiting for their invoices!",
  "I don't think the database is the problem.",
  "Best regards,",
  "Let me ask the team that owns it (they are in Berlin).",
];
const ENGLISH_NUMBERS = [
  "We are # messages behind now",
  "It has been like this for # minutes.",
  "We went from # pods to # and nothing changed.",
  "See ticket #, which was much the same.",
  "CPU is at #% on every host",
];
const CHINESE = [
  "你好，有进展吗？",
  "好的，我们再看一下。",
  "今天早上又出现了",
  "重启之后消费者还是追不上。",
  "昨天没有发布新版本。",
  "订单这边的积压一直在涨",
  "客户在催了，麻烦尽快处理！",
  "应该不是数据库的问题。",
];
const CHINESE_NUMBERS = ["现在落后#条消息", "已经持续 # 分钟了。", "从#个实例扩到#个也没用。", "工单#也是类似的问题。"];
const PEOPLE = ["Alice", "Bob", "Chen", "Dana", "Support"];

const pick = (list, index) => list[(Math.imul(index + 1, 0x9e3779b1) >>> 8) % list.length];
const sentence = (list) => (index) => pick(list, index).replace(/#/g, (_, at) => (index * 31 + at) % 997);
const english = sentence([...ENGLISH, ...ENGLISH_NUMBERS]);
const time = (index) => new Date(Date.UTC(2026, 2, 2) + index * 100).toISOString();
const frame = (line) => `\tat com.example.billing.InvoiceService.handle(InvoiceService.java:${line})`;

function consumerLine(index) {
  const place = `orders-${index % 12}`;
  const routine = [
    `Adding newly assigned partitions: ${place}`,
    `Setting offset for partition ${place} to the committed offset FetchPosition{offset=${index}}`,
    "Discovered group coordinator kafka-1:9092 (id: 2147483646 rack: null)",
    "(Re-)joining group",
  ];
  const message = index % 10 === 0 ? `Successfully joined group with generation ${index}` : pick(routine, index);
  return `${time(index)} [worker-0] INFO [Consumer clientId=app-${index % 7}, groupId=service-1] ${message}`;
}

function jsonLine(index) {
  const message = `Handled invoice ${1e9 + index} in ${index % 90} ms`;
  return JSON.stringify({ "@timestamp": time(index), level: "INFO", logger: "com.example.InvoiceService", message });
}

function stackTrace(index) {
  const opening = `${time(index)} [worker-0] ERROR com.example.billing.InvoiceService - Could not save an invoice`;
  return [opening, "java.sql.SQLTransientConnectionException: Connection is not available", ...range(30).map(frame)];
}

const KINDS = {
  "English prose": sentence(ENGLISH),
  "English prose with numbers": english,
  "Chinese prose": sentence(CHINESE),
  "Chinese prose with numbers": sentence([...CHINESE, ...CHINESE_NUMBERS]),
  "Quoted mail": (index) => `${pick(["", "> ", "> > "], index >> 4)}${index % 4 === 0 ? "" : english(index)}`,
  "Chat with names": (index) => `${pick(PEOPLE, index * 7)}: ${english(index)}`,
  "Chat with times": (index) => `[${time(index).slice(11, 16)}] ${pick(PEOPLE, index * 7)}: ${english(index)}`,
  "A consumer's log, every tenth line an event": consumerLine,
  "JSON log": jsonLine,
  "Stack traces": (index) => stackTrace(index).join("\n"),
};

/** A small table, so that there is something to report, and then the lines over and over. */
function file(line) {
  const row = { group: "service-1", topic: "orders", partition: 0, committed: 5, end: 9 };
  const block = Buffer.from(`${range(LINES).map(line).join("\n")}\n`);
  const path = join(scratch(), "text.txt");
  const blocks = range(Math.ceil(BYTES / block.length)).map(() => block);
  const text = Buffer.concat([Buffer.from(describe([{ ...row, ...member("app", "10.0.0.1", 1) }])), ...blocks]);
  writeFileSync(path, text.subarray(0, text.lastIndexOf("\n", BYTES) + 1));
  return path;
}

/** Takes the runner's ways to measure and to report. */
export async function prose({ medians, ratio, ms, mb }) {
  const plain = table(Math.round((1000 * BYTES) / statSync(table(1000)).size));
  for (const [kind, line] of Object.entries(KINDS)) {
    const path = file(line);
    const [text, rows] = await medians(analyze(path), analyze(plain));
    ratio(`${kind} / table, 100 MB`, ms, text.ms, rows.ms, 3);
    ratio(`Peak memory / input, ${kind}`, mb, text.bytes, statSync(path).size, 1.25);
  }
}
