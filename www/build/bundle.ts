// Writes dist/: the page as one file with its checksum, and the npm module with its types.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { buildWasm } from "./cargo.js";
import { licences } from "./licences.js";
import { announce, fail, root, runPackage } from "./shell.js";

const dist = join(root, "dist");
export const pagePath = join(dist, "laglens.html");
export const examplesFolder = join(root, "fixtures", "examples");

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const sha256 = (text: string) => createHash("sha256").update(text);

function pack(text: string): string {
  const packed = gzipSync(text, { level: 9 });
  // The header's tenth byte names the operating system.
  packed[9] = 255;
  return packed.toString("base64");
}

/** Bundles a file of www/src. `embedded` gives the values that embedded.d.ts declares. */
function bundle(entry: string, embedded: Record<string, unknown>, options: BuildOptions = {}): string {
  const define = Object.fromEntries(Object.entries(embedded).map(([name, value]) => [name, JSON.stringify(value)]));
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints: [join("www", "src", entry)],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox121", "safari16.4"],
    define,
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function page(wasm: string, licenceText: string): string {
  const examples = readdirSync(examplesFolder).sort();
  const script = bundle("main.tsx", {
    PACKED_LICENCES: pack(licenceText),
    PACKED_EXAMPLES: Object.fromEntries(examples.map((name) => [name, pack(read(examplesFolder, name))])),
    WORKER_SCRIPT: bundle("worker/main.ts", {}),
    VERSION: JSON.parse(read(root, "package.json")).version,
  });
  if (/<\/script|<!--/i.test(script)) fail("the script holds text that would end its element");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return read(root, "www", "index.html")
    .replace("POLICY", policy)
    .replace("PACKED_WASM", wasm)
    .replace("<style></style>", () => `<style>${bundle("styles/index.css", {})}</style>`)
    .replace("<script></script>", () => `<script>${script}</script>`);
}

function writeLibrary(wasm: string): void {
  writeFileSync(join(dist, "laglens.js"), bundle("library.ts", { PACKED_WASM: wasm }, { format: "esm" }));
  runPackage("typescript/bin/tsc", ["--project", "www/tsconfig.library.json"]);
  for (const types of ["library.d.ts", "generated"]) {
    cpSync(join(root, "target", "types", types), join(dist, "types", types), { recursive: true });
  }
}

export async function buildDist(): Promise<void> {
  const wasm = (await buildWasm()).toString("base64");
  announce("Bundling the page");
  const licenceText = licences();
  const html = page(wasm, licenceText);
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  writeFileSync(pagePath, html);
  writeFileSync(`${pagePath}.sha256`, `${sha256(html).digest("hex")}  laglens.html\n`);
  writeFileSync(join(dist, "LICENCES.txt"), licenceText);
  writeLibrary(wasm);
  console.error(`dist/laglens.html: ${Buffer.byteLength(html).toLocaleString("en")} bytes`);
}
