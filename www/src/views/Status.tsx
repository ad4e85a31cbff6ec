// Work in progress, and what stands in place of a result.

import { analyze, cancel } from "../state/analysis.js";
import { useCase, useStore, useStrings } from "../state/store.js";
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
  const wasRestarted = useStore("wasRestarted");
  if (outcome.kind === "refused") return <Refused refusal={outcome.refusal} />;
  if (outcome.kind === "cancelled" || outcome.kind === "crashed") {
    return (
      <div class="trouble" role="alert">
        <p>{outcome.kind === "crashed" ? status.crashed(outcome.reason) : status.cancelled}</p>
        <button type="button" onClick={() => analyze()}>
          {status.again}
        </button>
      </div>
    );
  }
  return wasRestarted ? (
    <div class="trouble" role="alert">
      <p>{status.restarted}</p>
    </div>
  ) : null;
}
