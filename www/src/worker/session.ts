// The only importer of the wasm glue.

import initialise, { Session } from "laglens-wasm";
import type { Refusal } from "../generated/workbench.js";

export { initialise, Session };

/** Rust throws a refusal as JSON text. Anything else is a crash, after which the module cannot be trusted. */
export function asRefusal(thrown: unknown): Refusal | undefined {
  return typeof thrown === "string" ? JSON.parse(thrown) : undefined;
}
