// Settings that hide or change part of the input stay in sight, with a way to undo each.

import { configure, valuesOf } from "../state/input.js";
import { choosePeriod, showWholeCapture } from "../state/period.js";
import { isPeriod } from "../state/route.js";
import { useCase, useStrings } from "../state/store.js";
import { Chips } from "./controls.js";

export function ActiveFilters() {
  const { filters } = useStrings();
  const settings = useCase("settings");
  const chips = (["anonymize", "from", "until", "group", "exclude", "topic"] as const).flatMap((name) => {
    const values = valuesOf(settings, name);
    return values.map((value) => ({
      label: filters[name](value),
      remove: () =>
        isPeriod([name, value])
          ? choosePeriod({ [name]: "" })
          : configure({ [name]: values.filter((other) => other !== value) }),
    }));
  });
  const hasRange = settings.some(isPeriod);
  if (chips.length === 0) return null;
  return (
    <div class="row active-filters">
      <Chips chips={chips} />
      {hasRange && <WayBack />}
    </div>
  );
}

/** Floats, so that nobody far down the page takes a period for the whole. */
function WayBack() {
  const { filters } = useStrings();
  return (
    <div class="row way-back" role="status">
      {filters.period}
      <button type="button" class="primary" onClick={showWholeCapture}>
        {filters.wholeCapture}
      </button>
    </div>
  );
}
