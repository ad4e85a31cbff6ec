// The worker: answers the page's requests in order.

import { type Calls, createCalls } from "./calls.js";
import type { Reply, Request } from "./messages.js";
import { asCrash, asRefusal, Session, startWasm } from "./session.js";

const reply = (message: Reply) => self.postMessage(message);

/** Each report makes the page draw, which takes the processor from the work. */
const MS_BETWEEN_REPORTS = 200;
let lastReport = 0;

function reportProgress(share: number): void {
  if (performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  reply({ kind: "progress", share });
}

async function start(wasm: string | WebAssembly.Module): Promise<Calls> {
  reply({ kind: "compiled", module: await startWasm(wasm) });
  return createCalls(new Session(), reportProgress);
}

async function answer(calls: Promise<Calls>, { id, name, args }: Request): Promise<void> {
  try {
    reply({ kind: "done", id, value: await Reflect.apply((await calls)[name], undefined, args) });
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    reply(refusal ? { kind: "refused", id, refusal } : { kind: "crashed", crash: asCrash(thrown) });
  }
}

self.onmessage = ({ data: wasm }: MessageEvent<string | WebAssembly.Module>) => {
  const calls = start(wasm);
  let answered = Promise.resolve();
  self.onmessage = ({ data: request }: MessageEvent<Request>) => {
    answered = answered.then(() => answer(calls, request));
  };
};
