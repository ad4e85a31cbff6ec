// A time is given to a snapshot by its number. When other input changes the numbers, each time follows its snapshot.

import type { Engine } from "../engine.js";
import type { SnapshotIdentity } from "../generated/workbench.js";
import type { Case, Setting, Source } from "./store.js";

const NAME = "snapshot-time";

/** These apply after snapshots are numbered, and could hide some or their sources' names. */
const APPLIED_LATER = [NAME, "from", "until", "anonymize"];

const MATCH_KEYS = [
  ({ source, digest }: SnapshotIdentity) => `${digest} ${source}`,
  // A snapshot whose rows were edited is still the same one.
  ({ source }: SnapshotIdentity) => source,
];

/** Snapshots with the same key are matched by their order, which works only while their number is the same. */
function newNumber(old: SnapshotIdentity, before: SnapshotIdentity[], after: SnapshotIdentity[]): number | undefined {
  for (const key of MATCH_KEYS) {
    const isAlike = (other: SnapshotIdentity) => key(other) === key(old);
    const [were, are] = [before.filter(isAlike), after.filter(isAlike)];
    const isCopied = key === MATCH_KEYS[0] && are.length > were.length;
    if (are.length === were.length || isCopied) return are[were.indexOf(old)]?.number;
  }
  return undefined;
}

export function needsRenumbering({ sources, numberedSources, settings }: Case): boolean {
  return sources !== numberedSources && settings.some(([name]) => name === NAME);
}

/** Renumbers the times, and drops those whose snapshot is gone. Undefined if the sources cannot be analysed. */
export async function renumbered(engine: Engine, { sources, numberedSources, settings }: Case) {
  const earlier = settings.filter(([name]) => !APPLIED_LATER.includes(name));
  const identify = async (each: Source[]) => (await engine.call("snapshotIdentities", each, earlier)).value;
  const [before, after] = await Promise.all([identify(numberedSources), identify(sources)]);
  if (!after) return undefined;
  return settings.flatMap(([name, value]): Setting[] => {
    const old = name === NAME && before?.find(({ number }) => number === Number.parseInt(value, 10));
    if (!old || !before) return [[name, value]];
    const number = newNumber(old, before, after);
    return number === undefined ? [] : [[name, number + value.slice(value.indexOf("="))]];
  });
}
