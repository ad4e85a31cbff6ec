// Work in progress, and what stands in place of a result.

import { analyze, cancel } from "../state/analysis.js";
import { isInSettings } from "../state/fields.js";
import { useCase, useStore, useStrings } from "../state/store.js";
import type { Crash } from "../worker/messages.js";
import { Refused } from "./controls.js";

export function Progress() {
  const { status } = useStrings();
  const progress = useStore("progress");
  const hasInput = useCase("sources").length > 0;
  if (progress === undefined || !hasInput) return null;
  return (
    <div class="row progress">
      <label>
        {status.working} <progress value={progress} />
      </label>
      <button type="button" onClick={cancel}>
        {status.cancel}
      </button>
    </div>
  );
}

export function Trouble() {
  const { status } = useStrings();
  const outcome = useStore("outcome");
  const restartedAfter = useStore("restartedAfter");
  const showsSettings = useStore("showsSettings");
  if (outcome.kind === "refused") {
    return <Refused refusal={outcome.refusal} isEcho={showsSettings && isInSettings(outcome.refusal.setting)} />;
  }
  if (outcome.kind === "cancelled" || outcome.kind === "crashed") {
    const stopped = ({ isOutOfMemory, reason }: Crash) => (isOutOfMemory ? status.outOfMemory : status.crashed(reason));
    return (
      <div class="trouble" role="alert">
        <p>{outcome.kind === "crashed" ? stopped(outcome.crash) : status.cancelled}</p>
        <button type="button" onClick={() => analyze()}>
          {status.again}
        </button>
      </div>
    );
  }
  return restartedAfter ? (
    <div class="trouble" role="alert">
      <p>{restartedAfter.isOutOfMemory ? status.restartedForMemory : status.restarted}</p>
    </div>
  ) : null;
}
