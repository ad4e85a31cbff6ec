// Keeps the outcome in step with the input. Only the newest run may show its result.

import { Engine } from "../engine.js";
import { whileBusy } from "./busy.js";
import { isInSettings } from "./fields.js";
import { leaveView } from "./route.js";
import { needsRenumbering, renumbered } from "./snapshotTimes.js";
import { current, type Outcome, type Setting, update, updateCase } from "./store.js";

/** A run that has taken this long is worth a new worker; a shorter one is left to finish. */
const PATIENCE_MS = 250;

let newestRun = 0;
let runningSince: number | undefined;
let hasRetried = false;

export const engine = new Engine({
  onProgress: (progress) => runningSince !== undefined && update({ progress }),
  onCrash(crash) {
    // Input that crashes the worker twice would do so for ever.
    if (hasRetried) return abandon({ kind: "crashed", crash });
    analyze();
    hasRetried = true;
    update({ restartedAfter: crash });
  },
});

function abandon(outcome: Outcome): void {
  newestRun++;
  runningSince = undefined;
  update({ outcome, progress: undefined, restartedAfter: undefined });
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
  update({ progress: 0 });
  const subject = subjectOfView();
  const given = current().case;
  const followed = needsRenumbering(given) ? await renumbered(engine, given) : given.settings;
  if (id !== newestRun) return;
  if (followed) updateCase({ settings: followed, numberedSources: given.sources });
  const { sources, settings, actionOptions } = current().case;
  const typed = Object.entries(actionOptions).map(([name, value]): Setting => ["action-option", `${name}=${value}`]);
  const [subjectBefore, { refusal }, { value: overview }, subjectAfter] = await Promise.all([
    subject,
    engine.call("analyze", sources, [...settings, ...typed]),
    engine.call("overview"),
    subjectOfView(),
  ]);
  if (id !== newestRun) return;
  runningSince = undefined;
  if (subjectAfter === undefined || subjectAfter !== subjectBefore) leaveView();
  if (isInSettings(refusal?.setting ?? null)) update({ showsSettings: true });
  else update({ acceptedSettings: settings });
  const analysed: Outcome = overview ? { kind: "ready", overview } : { kind: "empty" };
  update({ outcome: refusal ? { kind: "refused", refusal } : analysed, progress: undefined });
}

export function analyze(delayMs = 0): void {
  hasRetried = false;
  update({ restartedAfter: undefined });
  whileBusy(run(++newestRun, delayMs));
}

export function cancel(): void {
  engine.stop();
  abandon({ kind: "cancelled" });
}
