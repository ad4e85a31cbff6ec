// Narrows the diagnosis to one period, and widens it again.

import type { Zoom } from "../generated/workbench.js";
import { whenIdle } from "./busy.js";
import { configure } from "./input.js";
import { navigate } from "./route.js";
import { current } from "./store.js";

/** The new diagnosis is of another length and replaces what had the focus, so the reader is led back to its charts. */
async function choose(from: string, until: string): Promise<void> {
  configure({ from, until });
  await whenIdle();
  const part = document.querySelector('[data-section="incidents"], [data-section="charts"]');
  if (!part) return;
  part.scrollIntoView();
  const next = document.querySelector<HTMLElement>(".way-back button") ?? part.querySelector<HTMLElement>("[tabindex]");
  next?.focus({ preventScroll: true });
}

export function zoomTo({ from, until, view }: Zoom): void {
  if (view !== null && current().view.drillDown === "") navigate(view);
  choose(from, until);
}

export function showWholeCapture(): void {
  choose("", "");
}
