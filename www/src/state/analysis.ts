// Keeps the outcome in step with the input. Only the newest run may show its result.

import { Engine } from "../engine.js";
import { whileBusy } from "./busy.js";
import { leaveView } from "./route.js";
import { current, type Outcome, type Setting, update } from "./store.js";

/** A run that has taken this long is worth a new worker; a shorter one is left to finish. */
const PATIENCE_MS = 250;

let newestRun = 0;
let runningSince: number | undefined;
let hasRetried = false;

export const engine = new Engine({
  onProgress: (progress) => runningSince !== undefined && update({ progress }),
  onCrash(reason) {
    // Input that crashes the worker twice would do so for ever.
    if (hasRetried) return abandon({ kind: "crashed", reason });
    analyze();
    hasRetried = true;
    update({ wasRestarted: true });
  },
});

function abandon(outcome: Outcome): void {
  newestRun++;
  runningSince = undefined;
  update({ outcome, progress: undefined, wasRestarted: false });
}

/** Names what the drill-down view shows. Its address is an index, which new input can give to another group. */
async function subjectOfView(): Promise<string | undefined> {
  const { drillDown } = current().view;
  if (drillDown === "") return "";
  const { value } = await engine.call("trail", "en", drillDown);
  return value?.map(({ text }) => text).join("\n");
}

async function run(id: number, delayMs: number): Promise<void> {
  if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
  if (id !== newestRun) return;
  if (runningSince !== undefined && performance.now() - runningSince > PATIENCE_MS) engine.stop();
  runningSince = performance.now();
  const { sources, settings, actionOptions } = current().case;
  const typed = Object.entries(actionOptions).map(([name, value]): Setting => ["action-option", `${name}=${value}`]);
  update({ progress: 0 });
  const [subjectBefore, { refusal }, { value: overview }, subjectAfter] = await Promise.all([
    subjectOfView(),
    engine.call("analyze", sources, [...settings, ...typed]),
    engine.call("overview"),
    subjectOfView(),
  ]);
  if (id !== newestRun) return;
  runningSince = undefined;
  if (subjectAfter === undefined || subjectAfter !== subjectBefore) leaveView();
  const analysed: Outcome = overview ? { kind: "ready", overview } : { kind: "empty" };
  update({ outcome: refusal ? { kind: "refused", refusal } : analysed, progress: undefined });
}

export function analyze(delayMs = 0): void {
  hasRetried = false;
  update({ wasRestarted: false });
  whileBusy(run(++newestRun, delayMs));
}

export function cancel(): void {
  engine.stop();
  abandon({ kind: "cancelled" });
}
