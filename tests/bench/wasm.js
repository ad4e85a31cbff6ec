// Reads the size of the module's memory, which never shrinks and so is its peak.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../e2e/support/project.js";

const glue = join(root, "target", "glue");
let instances = 0;

/** Makes the calls that the page makes for its first screen. */
export async function peakMemory(path) {
  // The glue keeps one instance, so each measurement imports its own copy.
  const { initSync, Session } = await import(`${pathToFileURL(join(glue, "laglens.js"))}?${instances++}`);
  const { memory } = initSync({ module: readFileSync(join(glue, "laglens_bg.wasm")) });
  const session = new Session();
  session.add("input", readFileSync(path));
  session.analyze(() => {});
  session.screen("en", "");
  for (const kind of ["groups", "partitions"]) {
    session.table("en", JSON.stringify({ table: { kind, view: "" }, search: "", page: 0, pageSize: 25 }));
  }
  return memory.buffer.byteLength;
}
