// What ships: the page with its checksum, and the npm tarball installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { pagePath } from "./support/launch.js";
import { root, scratch } from "./support/project.js";
import { twoPartitions } from "./support/tickets.js";

const page = readFileSync(pagePath);
const app = scratch();
const run = (program, ...args) => execFileSync(program, args, { cwd: app, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `
import { analyze, LagLensError, render } from "laglens";
const paste = ${JSON.stringify(twoPartitions)};
const report = await analyze(paste, { settings: { sla: "5m" } });
const lag: number | null | undefined = report.groups[0]?.total_lag;
const html = await render([{ name: "a.txt", content: new TextEncoder().encode(paste) }], "html", { lang: "zh" });
const kind = await analyze("hello").catch((error) => error instanceof LagLensError && error.kind);
// @ts-expect-error: there is no such format
await render(paste, "pdf").catch(() => {});
console.log(JSON.stringify([lag, html.includes("95,000"), kind]));
`;

before(() => {
  run("npm", "pack", "--ignore-scripts", root);
  const [tarball] = readdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  writeFileSync(join(app, "main.ts"), PROGRAM);
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
});

test("the page is within its size budget and matches its checksum", () => {
  assert.ok(page.length <= 3_000_000, `${page.length} bytes`);
  const sum = createHash("sha256").update(page).digest("hex");
  assert.equal(readFileSync(`${pagePath}.sha256`, "utf8"), `${sum}  laglens.html\n`);
});

test("the page holds no path of the machine that built it", () => {
  // The same four letters can come by chance inside other packed text.
  const packed = String(page).match(/(?<![\w+/])H4sI[\w+/]{99,}/g);
  const wasm = readFileSync(join(root, "target", "glue", "laglens_bg.wasm"));
  const contents = [wasm, ...packed.map((text) => gunzipSync(Buffer.from(text, "base64")))];
  for (const path of [join(root, "src"), join(homedir(), ".cargo"), join(homedir(), ".cache")]) {
    assert.ok(![page, ...contents].some((bytes) => bytes.includes(path)), path);
  }
});

test("the npm package and the crate have one version, and the lock file names no registry", () => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.equal(readFileSync(join(root, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1], version);
  assert.doesNotMatch(readFileSync(join(root, "package-lock.json"), "utf8"), /"resolved"/);
});

test("the installed package holds the page", () => {
  assert.ok(readFileSync(join(app, "node_modules", "laglens", "dist", "laglens.html")).equals(page));
});

test("a typed program that uses the package compiles and runs in Node", () => {
  run(process.execPath, join(root, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "main.ts");
  assert.deepEqual(JSON.parse(run(process.execPath, "main.js")), [95_000, true, "unrecognised"]);
});

test("the same program runs when bundled for a browser", () => {
  buildSync({ absWorkingDir: app, entryPoints: ["main.ts"], bundle: true, format: "esm", outfile: "bundled.js" });
  assert.deepEqual(JSON.parse(run(process.execPath, "bundled.js")), [95_000, true, "unrecognised"]);
});
