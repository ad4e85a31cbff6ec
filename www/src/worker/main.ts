// The worker: answers the page's requests in order.

import { type Calls, createCalls } from "./calls.js";
import type { Reply, Request } from "./messages.js";
import { asRefusal, initialise, Session } from "./session.js";

const reply = (message: Reply) => self.postMessage(message);

async function start(module: WebAssembly.Module): Promise<Calls> {
  await initialise({ module_or_path: module });
  return createCalls(new Session(), (share) => reply({ kind: "progress", share }));
}

async function answer(calls: Promise<Calls>, { id, name, args }: Request): Promise<void> {
  try {
    reply({ kind: "done", id, value: Reflect.apply((await calls)[name], undefined, args) });
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    reply(refusal ? { kind: "refused", id, refusal } : { kind: "crashed", reason: String(thrown) });
  }
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const calls = start(module);
  self.onmessage = ({ data: request }: MessageEvent<Request>) => answer(calls, request);
};
