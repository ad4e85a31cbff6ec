// Typed calls to the worker, which can be replaced at any moment: to cancel its work, or after a crash.

import type { Refusal } from "./generated/workbench.js";
import type { Calls } from "./worker/calls.js";
import type { Crash, Reply, Request } from "./worker/messages.js";

/** Neither field is set when the worker was replaced before it answered. */
export interface Answer<Value> {
  value?: Value;
  refusal?: Refusal;
}

interface Listener {
  onProgress(share: number): void;
  onCrash(crash: Crash): void;
}

/** The module stands last in the page, so that the paste box and the worker's start need not wait for it. */
async function packedWasm(): Promise<string> {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  return document.getElementById("core")?.textContent ?? "";
}

export class Engine {
  private readonly script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  /** The first worker unpacks and compiles it, so that later ones start at once and keep the optimised code. */
  private wasm: Promise<string | WebAssembly.Module> = packedWasm();
  /** Resolves when the present worker has been sent the module, which must be its first message. */
  private started: Promise<void> = Promise.resolve();
  private readonly waiting = new Map<number, (answer: Answer<never>) => void>();
  private worker: Worker | undefined;
  private lastId = 0;

  constructor(private readonly listener: Listener) {}

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
    const worker = this.worker ?? this.start();
    const request: Request = { id: ++this.lastId, name, args };
    return new Promise<Answer<Awaited<ReturnType<Calls[Name]>>>>((resolve) => {
      this.waiting.set(request.id, resolve);
      this.started.then(() => worker.postMessage(request));
    });
  }

  /** Drops the worker with all that it holds. The next call starts another. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.values()) resolve({});
    this.waiting.clear();
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    const receive = (reply: Reply) => worker === this.worker && this.receive(reply);
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({
        kind: "crashed",
        crash: { isOutOfMemory: /out of memory/i.test(event.message), reason: event.message },
      });
    };
    this.worker = worker;
    this.started = this.wasm.then((wasm) => worker.postMessage(wasm));
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.kind === "compiled") {
      this.wasm = Promise.resolve(reply.module);
    } else if (reply.kind === "progress") {
      this.listener.onProgress(reply.share);
    } else if (reply.kind === "crashed") {
      this.stop();
      this.listener.onCrash(reply.crash);
    } else {
      this.waiting.get(reply.id)?.(reply.kind === "done" ? { value: reply.value as never } : reply);
      this.waiting.delete(reply.id);
    }
  }
}
