// The checkout: its fixtures and its built command.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { executable, root } from "../../../www/build/shell.js";

export { root };
export const command = process.env.LAGLENS_BIN ?? join(root, "target", "release", executable("laglens"));

export const example = (name) => readFileSync(join(root, "fixtures", "examples", `${name}.txt`), "utf8");

/** Paths from the root. */
export function fixtures() {
  const paths = readdirSync(join(root, "fixtures"), { recursive: true }).map((path) => join("fixtures", path));
  return paths.filter((path) => statSync(join(root, path)).isFile()).sort();
}

export function laglens(args, options = {}) {
  return spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28, ...options });
}

const scratchRoot = mkdtempSync(join(tmpdir(), "laglens-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** An empty folder outside the checkout, removed when the tests end. */
export function scratch() {
  return mkdtempSync(join(scratchRoot, "test-"));
}
