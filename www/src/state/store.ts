// Everything that the page shows, in one value.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lang, Overview, Refusal, TableQuery } from "../generated/workbench.js";
import { en, type Strings } from "../strings/en.js";
import { zh } from "../strings/zh.js";
import type { Setting, Source } from "../worker/calls.js";
import type { Crash } from "../worker/messages.js";

export type { Setting, Source };
export type Theme = "auto" | "light" | "dark";

export type Outcome =
  | { kind: "empty" }
  | { kind: "ready"; overview: Overview }
  | { kind: "refused"; refusal: Refusal }
  | { kind: "cancelled" }
  | { kind: "crashed"; crash: Crash };

/** Everything that belongs to one customer's case. A new case replaces it whole, so nothing can carry over. */
export interface Case {
  /** Keys the components that hold half-typed values. */
  id: number;
  /** What stands in the paste box. */
  text: string;
  sources: Source[];
  /** The sources as they were when the snapshots in `snapshot-time` got their numbers. */
  numberedSources: Source[];
  settings: Setting[];
  /** What stands in the forms of the actions, by option. */
  actionOptions: Record<string, string>;
  /** The id of the group that the actions are about. While it is empty, they follow the drill-down. */
  actionGroup: string;
  isSavedWithData: boolean;
}

export type TableChoice = Pick<TableQuery, "search" | "filter" | "sort" | "page">;

/** Where the reader is. Back restores it whole. */
export interface View {
  /** The address after `#`. It holds indexes and fixed words, never a name from the input. */
  route: string;
  /** The drill-down last visited, which the other tabs return to. */
  drillDown: string;
  /** The two snapshots of Compare, and how many there were to choose from. */
  compared: { before: number; after: number; snapshots: number } | undefined;
  /** What was chosen in each table, by its kind and drill-down. */
  tables: Record<string, TableChoice>;
}

interface State {
  lang: Lang;
  theme: Theme;
  isRemembered: boolean;
  case: Case;
  view: View;
  outcome: Outcome;
  /** From 0 to 1 while an analysis runs. */
  progress: number | undefined;
  restartedAfter: Crash | undefined;
  showsSettings: boolean;
  /** The last settings in which Rust found no wrong value. */
  acceptedSettings: Setting[];
}

let lastCase = 0;

export function emptyCase(): Case {
  return {
    id: ++lastCase,
    text: "",
    sources: [],
    numberedSources: [],
    settings: [],
    actionOptions: {},
    actionGroup: "",
    isSavedWithData: true,
  };
}

let state: State = {
  lang: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "auto",
  isRemembered: false,
  case: emptyCase(),
  view: { route: "", drillDown: "", compared: undefined, tables: {} },
  outcome: { kind: "empty" },
  progress: undefined,
  restartedAfter: undefined,
  showsSettings: false,
  acceptedSettings: [],
};

const listeners = new Set<() => void>();

export function current(): State {
  return state;
}

export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function updateCase(change: Partial<Case>): void {
  update({ case: { ...state.case, ...change } });
}

export function updateView(change: Partial<View>): void {
  update({ view: { ...state.view, ...change } });
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The component is drawn again when the value changes. */
function useValue<Value>(read: () => Value, field: string): Value {
  const [, setSeen] = useState(read);
  useLayoutEffect(() => {
    const see = () => setSeen(read);
    see();
    return subscribe(see);
  }, [field]);
  return read();
}

export function useStore<Field extends keyof State>(field: Field): State[Field] {
  return useValue(() => state[field], field);
}

export function useCase<Field extends keyof Case>(field: Field): Case[Field] {
  return useValue(() => state.case[field], field);
}

export function useView<Field extends keyof View>(field: Field): View[Field] {
  return useValue(() => state.view[field], field);
}

export function strings(lang = state.lang): Strings {
  return { en, zh }[lang];
}

export function useStrings(): Strings {
  return strings(useStore("lang"));
}
