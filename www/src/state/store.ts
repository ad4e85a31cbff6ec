// Everything that the page shows, in one value.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lang, Overview, Refusal } from "../generated/workbench.js";
import { en, type Strings } from "../strings/en.js";
import { zh } from "../strings/zh.js";
import type { Setting, Source } from "../worker/calls.js";

export type { Setting, Source };
export type Theme = "auto" | "light" | "dark";

export type Outcome =
  | { kind: "empty" }
  | { kind: "ready"; overview: Overview }
  | { kind: "refused"; refusal: Refusal }
  | { kind: "cancelled" }
  | { kind: "crashed"; reason: string };

export interface State {
  lang: Lang;
  theme: Theme;
  isRemembered: boolean;
  /** The address after `#`. It holds indexes and fixed words, never a name from the input. */
  route: string;
  /** The drill-down view last visited, which the other tabs return to. */
  view: string;
  /** What stands in the paste box. */
  text: string;
  sources: Source[];
  settings: Setting[];
  /** What stands in the forms of the actions, by option. */
  actionOptions: Record<string, string>;
  outcome: Outcome;
  /** From 0 to 1 while an analysis runs. */
  progress: number | undefined;
  wasRestarted: boolean;
}

let state: State = {
  lang: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "auto",
  isRemembered: false,
  route: "",
  view: "",
  text: "",
  sources: [],
  settings: [],
  actionOptions: {},
  outcome: { kind: "empty" },
  progress: undefined,
  wasRestarted: false,
};

const listeners = new Set<() => void>();

export function current(): State {
  return state;
}

export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** One field of the state. The component is drawn again when that field changes. */
export function useStore<Field extends keyof State>(field: Field): State[Field] {
  const [, setSeen] = useState(state[field]);
  useLayoutEffect(() => {
    const see = () => setSeen(state[field]);
    see();
    return subscribe(see);
  }, [field]);
  return state[field];
}

export function strings(lang = state.lang): Strings {
  return { en, zh }[lang];
}

export function useStrings(): Strings {
  return strings(useStore("lang"));
}
