// Narrows the diagnosis to one period, and widens it again. Back undoes either.

import type { Zoom } from "../generated/workbench.js";
import { whenIdle } from "./busy.js";
import { configure } from "./input.js";
import { addStep } from "./route.js";
import { current, updateView } from "./store.js";

/** The new diagnosis replaces what had the focus, so the reader is led to its top: the period's chips and the verdict. */
export async function choosePeriod(bounds: { from?: string; until?: string }, route?: string): Promise<void> {
  addStep(route);
  updateView({ compared: undefined });
  configure(bounds);
  await whenIdle();
  const report = document.getElementById("report");
  report?.scrollIntoView();
  (document.querySelector<HTMLElement>(".way-back button") ?? report)?.focus({ preventScroll: true });
}

export function zoomTo({ from, until, view }: Zoom): void {
  choosePeriod({ from, until }, view !== null && current().view.route === "" ? view : undefined);
}

export function showWholeCapture(): void {
  choosePeriod({ from: "", until: "" });
}
