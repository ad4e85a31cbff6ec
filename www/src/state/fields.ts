// Where each field stands, and the links that lead to one: `#field/NAME`.

import type { Strings } from "../strings/en.js";
import { busyUntilDrawn, whenIdle } from "./busy.js";
import { navigate } from "./route.js";
import { current, strings, update } from "./store.js";

export type Option = keyof Strings["option"];

export const OPTIONS = {
  capture: ["shell", "everything", "samples", "every", "history"],
  plan: ["members", "speed", "traffic", "deadline", "current-members"],
  "reset-plan": ["to", "skip", "shell"],
  alerts: ["label"],
} satisfies Record<string, Option[]>;

const UNDER_SHARE = ["title", "notes", "group", "exclude", "anonymize"];

export function isInSettings(name: string | null): boolean {
  return name !== null && name in strings().setting && !UNDER_SHARE.includes(name);
}

function find(name: string): HTMLElement | null {
  return document.querySelector(`[data-field="${name}"] :is(input, select, textarea, button)`);
}

function routeTo(name: string): string {
  if (UNDER_SHARE.includes(name)) return "share";
  const [action = "capture"] = Object.entries<string[]>(OPTIONS).find(([, names]) => names.includes(name)) ?? [];
  return `actions/${action}`;
}

async function openField(name: string): Promise<void> {
  if (isInSettings(name)) update({ showsSettings: true });
  else if (!find(name)) navigate(routeTo(name));
  busyUntilDrawn();
  await whenIdle();
  // The runbook can be read before there is a case, and so before there are actions.
  const field = find(name) ?? (current().outcome.kind === "ready" ? null : document.getElementById("input"));
  field?.closest("details")?.setAttribute("open", "");
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "center" });
}

export function startFieldLinks(): void {
  const follow = (event: Event) => {
    const address = (event.target as Element).closest("a[href^='#field/']")?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    // A field is no place in the history, so the router must not see it.
    event.stopPropagation();
    openField(address.slice("#field/".length));
  };
  addEventListener("click", follow, { capture: true });
}
