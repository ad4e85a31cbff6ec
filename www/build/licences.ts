// Collects the licence of LagLens and of everything that is compiled into the page.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_LIBRARY } from "./cargo.js";
import { ask, fail, root } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

interface Package {
  name: string;
  version: string;
  license: string;
  folder: string;
}

function cargo(...args: string[]): string {
  return ask("cargo", [...args, "--locked"]) ?? fail(`cargo ${args.join(" ")} failed`);
}

function crates(): Package[] {
  const tree = cargo("tree", ...WASM_LIBRARY, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = cargo("metadata", "--format-version", "1", "--filter-platform", WASM_TARGET);
  const packages: (Package & { manifest_path: string })[] = JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackage(name: string): Package {
  const folder = join(root, "node_modules", name);
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

function notice({ name, version, license, folder }: Package): string {
  const named = readdirSync(folder, { withFileTypes: true }).filter((it) =>
    /^(licen[cs]e|copying|notice)/i.test(it.name),
  );
  const files = named.flatMap((it) =>
    it.isDirectory() ? readdirSync(join(folder, it.name)).map((file) => join(it.name, file)) : [it.name],
  );
  // Where there is a choice we take MIT, so the long Apache text is not repeated for each crate.
  const chosen = files.some((file) => /mit/i.test(file)) ? files.filter((file) => !/apache/i.test(file)) : files;
  const texts = chosen.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`== ${name} ${version} (${license})`, ...texts].join("\n\n");
}

export function licences(): string {
  const notices = [...crates(), npmPackage("preact")].map(notice);
  return `${notices.join("\n\n\n")}\n`;
}
