// A real Prometheus on loopback, whose only target is an exporter that this file serves.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePorts } from "./ports.mjs";

const PATIENCE_MS = 90_000;

/** Gives one minute of `history` to each scrape, dated so that the last is now. That spares the test the wait. */
async function startExporter(history) {
  const start = Date.now() - (history.length - 1) * 60_000;
  const exporter = { scrapes: 0 };
  exporter.server = createServer((_, response) => {
    const minute = exporter.scrapes++;
    response.setHeader("Content-Type", "text/plain; version=0.0.4");
    response.end((history[minute] ?? []).map((sample) => `${sample} ${start + minute * 60_000}\n`).join(""));
  });
  await once(exporter.server.listen(0, "127.0.0.1"), "listening");
  return exporter;
}

/** The rule groups, with their alerts, once Prometheus has evaluated each on the whole of `history`. */
export async function rulesInPrometheus(folder, ruleFiles, history) {
  const exporter = await startExporter(history);
  const targets = [`127.0.0.1:${exporter.server.address().port}`];
  const config = {
    global: { scrape_interval: "500ms", evaluation_interval: "1s" },
    rule_files: ruleFiles,
    scrape_configs: [{ job_name: "exporter", honor_labels: true, static_configs: [{ targets }] }],
  };
  writeFileSync(join(folder, "prometheus.yml"), JSON.stringify(config));
  // Older versions do not log the port that they were given, so they cannot be left to choose one.
  const address = `127.0.0.1:${(await freePorts(1))[0]}`;
  const flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", `--web.listen-address=${address}`];
  const prometheus = spawn("prometheus", flags, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const closed = new Promise((resolve) => prometheus.on("close", resolve));
  let log = "";
  prometheus.on("error", () => (log += "Install Prometheus"));
  prometheus.stderr.on("data", (text) => (log += text));

  const deadline = Date.now() + PATIENCE_MS;
  const until = async (read) => {
    while (prometheus.exitCode === null && Date.now() < deadline) {
      const value = await read();
      if (value) return value;
      await sleep(200);
    }
    throw new Error(`Prometheus stopped or timed out:\n${log}`);
  };
  try {
    await until(() => exporter.scrapes > history.length);
    const scraped = Date.now();
    return await until(async () => {
      const { groups } = (await (await fetch(`http://${address}/api/v1/rules`)).json()).data;
      return groups.every(({ lastEvaluation }) => Date.parse(lastEvaluation) > scraped + 1000) && groups;
    });
  } finally {
    prometheus.kill();
    exporter.server.close();
    await closed;
  }
}
