// Renews fixtures/formats/spaced-names for the tools of KAFKA_TOOLS_VERSION.

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Broker, TOOLS_VERSION } from "../broker.mjs";

const ACTIVE = "shop 3 trial";
const IDLE = ["etl 2", "10 20 30", 'nightly report, "eu" west 2'];
const reset = (groups) => [...groups.flatMap((group) => ["--group", group]), "--reset-offsets", "--all-topics"];
const RUNS = {
  describe: ["--describe", "--all-groups"],
  verbose: ["--describe", "--all-groups", "--verbose"],
  members: ["--describe", "--group", ACTIVE, "--members", "--verbose"],
  state: ["--describe", "--all-groups", "--state"],
  preview: [...reset(IDLE), "--to-earliest", "--dry-run"],
  export: [...reset(IDLE), "--to-current", "--dry-run", "--export"],
  "export-one": [...reset([IDLE[0]]), "--to-current", "--dry-run", "--export"],
};

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const quoted = (word) => (word.includes(" ") ? `'${word}'` : word);
const fixtures = beside("../../../fixtures/formats/spaced-names");
const broker = new Broker(fs.mkdtempSync(join(tmpdir(), "laglens-names-")));
try {
  await broker.start();
  await broker.stageWith(beside("Names.java"), ACTIVE, ...IDLE);
  fs.mkdirSync(fixtures, { recursive: true });
  for (const [name, words] of Object.entries(RUNS)) {
    const command = `$ kafka-consumer-groups.sh --bootstrap-server ${broker.address} ${words.map(quoted).join(" ")}`;
    const output = broker.tool("consumer-groups", ...words);
    fs.writeFileSync(join(fixtures, `${TOOLS_VERSION}-${name}.txt`), `${command}\n${output}`);
  }
} finally {
  await broker.stop();
  fs.rmSync(broker.folder, { recursive: true });
}
