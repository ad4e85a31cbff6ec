// Each step of the browser's history holds a whole view, so Back and Forward restore it.

import { busyUntilDrawn, whenIdle } from "./busy.js";
import { current, type Setting, subscribe, updateCase, updateView, type View } from "./store.js";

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

interface Step {
  view: View;
  period: Setting[];
  scrollY: number;
}

/**
 * The steps that the reader has left. The browser saves its history to disk and a search holds names, so the
 * history gets only these keys.
 */
const steps = new Map<string, Step>();
let stepKey = "";
let stepCount = 0;
/** Analyses under way that bring back an earlier period. */
let restorations = 0;

export function parseRoute(route: string): { tab: Tab; argument: string } {
  const [head = "", argument = ""] = route.split("/");
  return { tab: TABS.get(head) ?? "diagnosis", argument };
}

export const needsInput = (tab: Tab) => tab !== "runbook" && tab !== "about";

export const isPeriod = ([name]: Setting) => name === "from" || name === "until";

/** The history outlives a reload, so a key names the page's load too. */
function newKey(): string {
  stepKey = `${performance.timeOrigin} ${++stepCount}`;
  return stepKey;
}

function keepStep(): void {
  steps.set(stepKey, { view: current().view, period: current().case.settings.filter(isPeriod), scrollY });
}

function readAddress(): void {
  const route = location.hash.slice(1);
  updateView(parseRoute(route).tab === "diagnosis" ? { route, drillDown: route } : { route });
}

/** Begins a step, so that Back undoes whatever is changed next. */
export function addStep(route = current().view.route): void {
  keepStep();
  history.pushState(newKey(), "", `#${route}`);
  readAddress();
}

export function navigate(route: string): void {
  if (route === location.hash.slice(1)) readAddress();
  else addStep(route);
  busyUntilDrawn();
}

/** Returns the diagnosis to its top level, and stays on any other tab. */
export function leaveView(): void {
  // While Back restores a period, the address already belongs to that period.
  if (restorations > 0) return;
  updateView({ drillDown: "" });
  if (parseRoute(location.hash.slice(1)).tab !== "diagnosis") return;
  history.replaceState(stepKey, "", "#");
  readAddress();
}

async function restore({ view, period, scrollY }: Step, analyze: () => void): Promise<void> {
  const { settings } = current().case;
  const isOtherPeriod = JSON.stringify(settings.filter(isPeriod)) !== JSON.stringify(period);
  const key = stepKey;
  updateView(view);
  if (isOtherPeriod) {
    restorations++;
    updateCase({ settings: [...settings.filter((setting) => !isPeriod(setting)), ...period] });
    analyze();
  }
  await whenIdle();
  if (isOtherPeriod) restorations--;
  if (key === stepKey) scrollTo({ top: scrollY });
}

function forgetStepsOnNewCase(): void {
  let caseId = current().case.id;
  subscribe(() => {
    if (caseId === current().case.id) return;
    caseId = current().case.id;
    steps.clear();
    updateView({ compared: undefined, tables: {} });
  });
}

export function startRouting(analyze: () => void): void {
  // A reloaded page has no input, so only the pages that need none keep their address.
  history.replaceState(newKey(), "", needsInput(parseRoute(location.hash.slice(1)).tab) ? "#" : location.hash);
  // The browser would scroll before the view is drawn.
  history.scrollRestoration = "manual";
  readAddress();
  forgetStepsOnNewCase();
  addEventListener("popstate", ({ state }) => {
    keepStep();
    busyUntilDrawn();
    const step = steps.get(state);
    if (step) {
      stepKey = state;
      restore(step, analyze);
    } else {
      history.replaceState(newKey(), "");
      readAddress();
    }
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!link) return;
    event.preventDefault();
    navigate(link.slice(1));
  });
}
