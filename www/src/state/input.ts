// Changes to the sources and the settings. Each starts a new analysis.

import { unpackText } from "../unpack.js";
import { analyze } from "./analysis.js";
import { whileBusy } from "./busy.js";
import { navigate, parseRoute } from "./route.js";
import { current, type Setting, type Source, update } from "./store.js";

export interface NamedBlob {
  name: string;
  blob: Blob;
}

/** The name of the source that the paste box holds. */
export const PASTE = "paste";

/** A browser takes seconds to lay out a text box much longer than this, so such a paste is kept as a file. */
export const LONGEST_TEXT = 100_000;

/** Settings that point into one case and would hide or misdate the next. */
const CASE_SETTINGS = ["group", "exclude", "topic", "from", "until", "snapshot-time", "cluster"];

export const THRESHOLDS = ["sla", "stall-after", "skew-ratio", "skew-floor"];

const TYPING_PAUSE_MS = 150;

let lastId = 0;

function setSources(sources: Source[], delayMs = 0): void {
  const { settings, route } = current();
  const kept = sources.length > 0 ? settings : settings.filter(([name]) => !CASE_SETTINGS.includes(name));
  update({ sources, settings: kept });
  const isOutsideCase = ["runbook", "about"].includes(parseRoute(route).tab);
  if (isOutsideCase || sources.length === 0) navigate("");
  analyze(delayMs);
}

export function setText(text: string, isTyped = false): void {
  const { sources } = current();
  const place = sources.findIndex(({ name }) => name === PASTE);
  const changed = sources.filter(({ name }) => name !== PASTE);
  // The byte-order mark tells Rust that this is UTF-8, whatever encoding is set for files.
  const paste = { id: ++lastId, name: PASTE, blob: new Blob(["\ufeff", text]) };
  if (text.trim() !== "") changed.splice(place < 0 ? changed.length : place, 0, paste);
  update({ text });
  setSources(changed, isTyped ? TYPING_PAUSE_MS : 0);
}

export function addFiles(files: NamedBlob[]): void {
  const taken = new Set([PASTE, ...current().sources.map(({ name }) => name)]);
  const added = files.map(({ name, blob }) => {
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name} (${copy})`;
    taken.add(unique);
    return { id: ++lastId, name: unique, blob };
  });
  if (added.length > 0) setSources([...current().sources, ...added]);
}

export function addLongPaste(text: string): void {
  addFiles([{ name: PASTE, blob: new Blob(["\ufeff", text]) }]);
}

export function removeSource(name: string): void {
  update({ settings: current().settings.filter(([key, value]) => key !== "cluster" || !value.startsWith(`${name}=`)) });
  setSources(current().sources.filter((source) => source.name !== name));
}

/** Starts a new case. Only the thresholds are kept. */
export function clear(): void {
  update({ text: "", actionOptions: {}, settings: current().settings.filter(([name]) => THRESHOLDS.includes(name)) });
  setSources([]);
}

export async function loadExample(name: string): Promise<void> {
  setText(await whileBusy(unpackText(PACKED_EXAMPLES[name] ?? "")));
}

export function valuesOf(settings: Setting[], name: string): string[] {
  return settings.filter(([key]) => key === name).map(([, value]) => value);
}

/** Replaces all values of each named setting. An empty value unsets it. */
export function configure(changes: Record<string, string | string[]>): void {
  const kept = current().settings.filter(([name]) => !(name in changes));
  const given = Object.entries(changes).flatMap(([name, values]) =>
    [values].flat().map((value): Setting => [name, value]),
  );
  update({ settings: [...kept, ...given.filter(([, value]) => value.trim() !== "")] });
  analyze();
}

/** Sets the entry for `key` in a setting that is a list of `key=value`. */
export function configureEntry(name: string, key: string, value: string): void {
  const others = valuesOf(current().settings, name).filter((entry) => !entry.startsWith(`${key}=`));
  configure({ [name]: value.trim() === "" ? others : [...others, `${key}=${value}`] });
}
