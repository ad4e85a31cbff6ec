// What passes between the page and the worker. The first message to the worker is the wasm.

import type { Refusal } from "../generated/workbench.js";
import type { Calls } from "./calls.js";

export interface Request {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export interface Crash {
  isOutOfMemory: boolean;
  /** What the browser said, where that can help. */
  reason: string;
}

export type Reply =
  | { kind: "done"; id: number; value: unknown }
  | { kind: "refused"; id: number; refusal: Refusal }
  | { kind: "compiled"; module: WebAssembly.Module }
  | { kind: "progress"; share: number }
  | { kind: "crashed"; crash: Crash };
