// The command and the WebAssembly module give the same bytes, and those fit the published schemas.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { LagLensError, render } from "../../dist/laglens.js";
import { fixtures, laglens, root } from "./support/project.js";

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

for (const [format, lang, args] of OUTPUTS) {
  test(`every fixture gives the same ${format} (${lang}) natively and in wasm`, async () => {
    let analysed = 0;
    for (const name of fixtures()) {
      const native = laglens([...args, "--lang", lang, name]);
      const wasm = render({ name, content: readFileSync(join(root, name)) }, format, { lang });
      if (native.status !== 0) {
        const isSameRefusal = (error) => error instanceof LagLensError && native.stderr.includes(error.message);
        await assert.rejects(wasm, isSameRefusal, name);
        continue;
      }
      assert.equal(await wasm, native.stdout, name);
      const validate = VALIDATORS[format];
      if (validate) assert.ok(validate(JSON.parse(native.stdout)), `${name}: ${ajv.errorsText(validate.errors)}`);
      analysed++;
    }
    assert.ok(analysed > fixtures().length / 3, `only ${analysed} fixtures were analysed`);
  });
}

test("the schemas reject output of the wrong shape", () => {
  const report = JSON.parse(laglens(["analyze", "--format", "json", "fixtures/examples/one-snapshot.txt"]).stdout);
  report.groups[0].verdict = "fine";
  assert.equal(VALIDATORS.json(report), false);
  assert.equal(VALIDATORS.dump({ schema: 1, snapshots: [{ rows: [{ committed: "many" }] }] }), false);
});
