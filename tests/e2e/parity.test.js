// The command and the WebAssembly module give the same bytes, and those fit the published schemas.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import Ajv from "ajv";
import { LagLensError, render } from "../../dist/laglens.js";
import { command, fixtures, laglens, root } from "./support/project.js";

const ajv = new Ajv({ strict: false, validateFormats: false });
const schema = (name) => ajv.compile(JSON.parse(readFileSync(join(root, "schemas", `${name}.schema.json`), "utf8")));
const VALIDATORS = { json: schema("report"), dump: schema("dump") };

const OUTPUTS = [
  ["dump", "en", ["parse"]],
  ["json", "en", ["analyze", "--format", "json"]],
  ["html", "en", ["analyze", "--format", "html"]],
  ["html", "zh", ["analyze", "--format", "html"]],
  ["text", "zh", ["analyze", "--format", "text"]],
  ["markdown", "en", ["analyze", "--format", "markdown"]],
  ["csv", "en", ["analyze", "--format", "csv"]],
];

/** The command's output, or its error. It does not block, so that the wasm module can work meanwhile. */
const runNative = (args) =>
  promisify(execFile)(command, args, { cwd: root, maxBuffer: 1 << 28 }).catch((error) => error);

test("every fixture gives the same outputs or the same refusal natively and in wasm", async () => {
  const names = fixtures();
  let compared = 0;
  for (const name of names) {
    const input = { name, content: readFileSync(join(root, name)) };
    const refusals = new Set();
    for (const [format, lang, args] of OUTPUTS) {
      // Input is refused before any format is written, so one refusal in each language is enough.
      const attempt = `${args[0]} ${lang}`;
      if (refusals.has(attempt)) continue;
      const [native, wasm] = await Promise.all([
        runNative([...args, "--lang", lang, name]),
        render(input, format, { lang }).catch((error) => error),
      ]);
      const what = `${name} as ${format} (${lang})`;
      if (native instanceof Error) {
        assert.ok(wasm instanceof LagLensError && native.stderr.includes(wasm.message), `${what}: ${native.stderr}`);
        refusals.add(attempt);
        continue;
      }
      assert.equal(wasm, native.stdout, what);
      const validate = VALIDATORS[format];
      if (validate) assert.ok(validate(JSON.parse(wasm)), `${what}: ${ajv.errorsText(validate.errors)}`);
      compared++;
    }
  }
  assert.ok(compared > (names.length * OUTPUTS.length) / 2, `only ${compared} outputs were compared`);
});

test("the schemas reject output of the wrong shape", () => {
  const report = JSON.parse(laglens(["analyze", "--format", "json", "fixtures/examples/one-snapshot.txt"]));
  report.groups[0].verdict = "fine";
  assert.equal(VALIDATORS.json(report), false);
  assert.equal(VALIDATORS.dump({ schema: 1, snapshots: [{ rows: [{ committed: "many" }] }] }), false);
});
