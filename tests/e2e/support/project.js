// The checkout: its fixtures and its built command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { executable, root } from "../../../www/build/shell.js";

export { root };
export const command = process.env.LAGLENS_BIN ?? join(root, "target", "release", executable("laglens"));

export const fixture = (path) => readFileSync(join(root, "fixtures", path), "utf8");
export const example = (name) => fixture(`examples/${name}.txt`);

/** Paths from the root. */
export function fixtures() {
  const paths = readdirSync(join(root, "fixtures"), { recursive: true }).map((path) => join("fixtures", path));
  return paths.filter((path) => statSync(join(root, path)).isFile()).sort();
}

/** What the command prints. It throws if the command fails, so that no test can pass on empty output. */
export function laglens(args, options = {}) {
  return execFileSync(command, args, { cwd: root, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28, ...options });
}

const scratchRoot = mkdtempSync(join(tmpdir(), "laglens-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** An empty folder outside the checkout, removed when the tests end. */
export function scratch() {
  return mkdtempSync(join(scratchRoot, "test-"));
}
