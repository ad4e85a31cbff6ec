// The address decides what is shown, so Back and Forward work.

import { whileBusy } from "./busy.js";
import { updateView } from "./store.js";

export type Tab = "diagnosis" | "source" | "compare" | "actions" | "share" | "runbook" | "about";

const TABS = new Map<string, Tab>([
  ["source", "source"],
  ["line", "source"],
  ["compare", "compare"],
  ["actions", "actions"],
  ["share", "share"],
  ["runbook", "runbook"],
  ["about", "about"],
]);

export function parseRoute(route: string): { tab: Tab; argument: string } {
  const [head = "", argument = ""] = route.split("/");
  return { tab: TABS.get(head) ?? "diagnosis", argument };
}

function follow(): void {
  const route = location.hash.slice(1);
  updateView(parseRoute(route).tab === "diagnosis" ? { route, drillDown: route } : { route });
}

export function navigate(route: string): void {
  if (route !== location.hash.slice(1)) history.pushState(null, "", `#${route}`);
  follow();
  whileBusy(Promise.resolve());
}

/** Returns the diagnosis to its top level, and stays on any other tab. */
export function leaveView(): void {
  updateView({ drillDown: "" });
  if (parseRoute(location.hash.slice(1)).tab !== "diagnosis") return;
  history.replaceState(null, "", "#");
  follow();
}

export function startRouting(): void {
  // A reloaded page has no input, so only the pages that need none keep their address.
  if (!["runbook", "about"].includes(parseRoute(location.hash.slice(1)).tab)) history.replaceState(null, "", "#");
  follow();
  addEventListener("popstate", follow);
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!link) return;
    event.preventDefault();
    navigate(link.slice(1));
  });
}
