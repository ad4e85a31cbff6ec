// The built binary, and a folder for each test file to work in.

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const AWKWARD_NAME = `a b'$(x)"`;

if (!process.env.LAGLENS_BIN) throw new Error("Set LAGLENS_BIN to a built laglens, or use npm run test:kafka");
const BINARY = resolve(process.env.LAGLENS_BIN);

export function laglens(words, input = "") {
  return execFileSync(BINARY, words, { input, encoding: "utf8", stdio: "pipe" });
}

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), "laglens-kafka-"));
}
