// The only importer of the wasm glue.

import initialise, { has_panicked, name_order, Session } from "laglens-wasm";
import type { Refusal } from "../generated/workbench.js";
import { unpack } from "../unpack.js";
import type { Crash } from "./messages.js";

export { name_order as nameOrder, Session };

/** Takes the module packed or already compiled, and returns it compiled. */
export async function startWasm(wasm: string | WebAssembly.Module): Promise<WebAssembly.Module> {
  const module = typeof wasm === "string" ? await WebAssembly.compileStreaming(unpack(wasm, "application/wasm")) : wasm;
  await initialise({ module_or_path: module });
  return module;
}

/** Rust throws a refusal as JSON text. Anything else is a crash, after which the module cannot be trusted. */
export function asRefusal(thrown: unknown): Refusal | undefined {
  return typeof thrown === "string" ? JSON.parse(thrown) : undefined;
}

/** Rust stops with the trap "unreachable" after a panic, and when it is refused memory. */
export function asCrash(thrown: unknown): Crash {
  const reason = String(thrown);
  if (thrown instanceof WebAssembly.RuntimeError) {
    return { isOutOfMemory: /unreachable/i.test(reason) && !has_panicked(), reason: "" };
  }
  return { isOutOfMemory: /out of memory|allocat|invalid string length|string longer/i.test(reason), reason };
}
