// Changes to the sources and the settings. Each starts a new analysis.

import { unpackText } from "../unpack.js";
import { analyze, engine } from "./analysis.js";
import { whileBusy } from "./busy.js";
import { navigate, needsInput, parseRoute } from "./route.js";
import { type Case, current, emptyCase, type Setting, type Source, update, updateCase } from "./store.js";

export interface NamedBlob {
  name: string;
  blob: Blob;
}

/** The name of the source that the paste box holds. */
export const PASTE = "paste";

/** A browser takes seconds to lay out a text box much longer than this, so such a paste is kept as a file. */
export const LONGEST_TEXT = 100_000;

export const THRESHOLDS = ["sla", "stall-after", "skew-ratio", "skew-floor"];

const TYPING_PAUSE_MS = 150;

let lastId = 0;

/** The case that the last edit of the paste box ended. Only undoing that edit brings it back. */
let overwritten: Case | undefined;

/** The byte-order mark tells Rust that this is UTF-8, whatever encoding is set for files. */
const asBlob = (text: string) => new Blob(["\ufeff", text]);

/** Only the thresholds are kept. */
function startCase(): void {
  const settings = current().case.settings.filter(([name]) => THRESHOLDS.includes(name));
  overwritten = undefined;
  update({ case: { ...emptyCase(), settings }, outcome: { kind: "empty" } });
  navigate("");
}

function setSources(sources: Source[], delayMs = 0): void {
  updateCase({ sources });
  if (!needsInput(parseRoute(current().view.route).tab)) navigate("");
  analyze(delayMs);
}

interface Edit {
  isTyped?: boolean;
  /** All of the box was selected. */
  replacesAll?: boolean;
  isUndo?: boolean;
}

/** Whether an edit leaves nothing of the case's input. A longer copy of the same capture continues the case. */
function endsCase(text: string, { replacesAll }: Edit): boolean {
  const { text: before, sources } = current().case;
  const isAllInput = sources.length === 1 && sources[0]?.name === PASTE;
  return isAllInput && (text.trim() === "" || (replacesAll === true && !text.includes(before.trim())));
}

export function setText(text: string, edit: Edit = {}): void {
  if (edit.isUndo && overwritten?.text === text) {
    update({ case: overwritten });
    overwritten = undefined;
  } else if (endsCase(text, edit)) {
    const ended = current().case;
    startCase();
    overwritten = ended;
  }
  const { sources } = current().case;
  const place = sources.findIndex(({ name }) => name === PASTE);
  const changed = sources.filter(({ name }) => name !== PASTE);
  const paste = { id: ++lastId, name: PASTE, blob: asBlob(text) };
  if (text.trim() !== "") changed.splice(place < 0 ? changed.length : place, 0, paste);
  updateCase({ text });
  setSources(changed, edit.isTyped ? TYPING_PAUSE_MS : 0);
}

export function addFiles(files: NamedBlob[]): void {
  overwritten = undefined;
  const taken = new Set([PASTE, ...current().case.sources.map(({ name }) => name)]);
  const added = files.map(({ name, blob }) => {
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name} (${copy})`;
    taken.add(unique);
    return { id: ++lastId, name: unique, blob };
  });
  if (added.length > 0) setSources([...current().case.sources, ...added]);
}

/** Browsers list a folder or a drop in no fixed order, and snapshots without times are taken in the order given. */
export async function addInNameOrder(files: NamedBlob[]): Promise<void> {
  if (files.length < 2) return addFiles(files);
  const names = files.map(({ name }) => name);
  const { value: order } = await engine.call("nameOrder", names);
  // A worker that was stopped meanwhile gives no answer.
  addFiles(order ? order.flatMap((index) => files[index] ?? []) : files);
}

/** The paste takes the place of the `selected` text in the box, which `removeSelected` deletes. */
export function addLongPaste(text: string, selected: string, removeSelected: () => void): void {
  // Emptying the box would end the case, which a longer copy of the same capture continues.
  const continues = text.replaceAll("\r\n", "\n").includes(selected.trim());
  if (!continues) removeSelected();
  const ended = continues ? undefined : overwritten;
  addFiles([{ name: PASTE, blob: asBlob(text) }]);
  overwritten = ended;
  if (continues && selected !== "") removeSelected();
}

export function removeSource(name: string): void {
  const { settings, sources } = current().case;
  const others = sources.filter((source) => source.name !== name);
  if (others.length === 0) startCase();
  else updateCase({ settings: settings.filter(([key, value]) => key !== "cluster" || !value.startsWith(`${name}=`)) });
  setSources(others);
}

export function clear(): void {
  startCase();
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
  const kept = current().case.settings.filter(([name]) => !(name in changes));
  const given = Object.entries(changes).flatMap(([name, values]) =>
    [values].flat().map((value): Setting => [name, value]),
  );
  updateCase({ settings: [...kept, ...given.filter(([, value]) => value.trim() !== "")] });
  analyze();
}

/** Sets a setting from its field. One that is emptied stays empty, even if a saved report brought a value. */
export function configureField(name: string, value: string): void {
  const others = valuesOf(current().case.settings, "forget").filter((other) => other !== name);
  configure({ [name]: value, forget: value.trim() === "" ? [...others, name] : others });
}

export function setActionOption(name: string, value: string): void {
  const { actionOptions, settings } = current().case;
  updateCase({ actionOptions: { ...actionOptions, [name]: value } });
  // The value may be a name, which then needs a pseudonym.
  if (valuesOf(settings, "anonymize").length > 0) analyze();
}

/** Sets the entry for `key` in a setting that is a list of `key=value`. */
export function configureEntry(name: string, key: string, value: string): void {
  const others = valuesOf(current().case.settings, name).filter((entry) => !entry.startsWith(`${key}=`));
  configure({ [name]: value.trim() === "" ? others : [...others, `${key}=${value}`] });
}
