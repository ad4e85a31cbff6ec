// A time is given to a snapshot by its number. When other input changes the numbers, each time follows its snapshot.

import type { Engine } from "../engine.js";
import type { SnapshotIdentity } from "../generated/workbench.js";
import type { Case, Setting, Source } from "./store.js";

const NAME = "snapshot-time";

/** These apply after snapshots are numbered, and could hide some or their sources' names. */
const LATER = [NAME, "from", "until", "anonymize"];

const LIKENESSES = [
  ({ source, digest }: SnapshotIdentity) => `${digest} ${source}`,
  // A snapshot whose rows were edited is still the same one.
  ({ source }: SnapshotIdentity) => source,
];

/** Among snapshots that are alike, only the order tells which is which, and only while there are as many. */
function follow(old: SnapshotIdentity, before: SnapshotIdentity[], after: SnapshotIdentity[]): number | undefined {
  for (const likeness of LIKENESSES) {
    const isAlike = (other: SnapshotIdentity) => likeness(other) === likeness(old);
    const [were, are] = [before.filter(isAlike), after.filter(isAlike)];
    const isCopied = likeness === LIKENESSES[0] && are.length > were.length;
    if (are.length === were.length || isCopied) return are[were.indexOf(old)]?.number;
  }
  return undefined;
}

export function needsRenumbering({ sources, numberedSources, settings }: Case): boolean {
  return sources !== numberedSources && settings.some(([name]) => name === NAME);
}

/** The settings for the present sources, less the times of snapshots that are gone. Nothing while those give no analysis. */
export async function renumbered(engine: Engine, { sources, numberedSources, settings }: Case) {
  const earlier = settings.filter(([name]) => !LATER.includes(name));
  const identify = async (each: Source[]) => (await engine.call("snapshotIdentities", each, earlier)).value;
  const [before, after] = await Promise.all([identify(numberedSources), identify(sources)]);
  if (!after) return undefined;
  return settings.flatMap(([name, value]): Setting[] => {
    const old = name === NAME && before?.find(({ number }) => number === Number.parseInt(value, 10));
    if (!old || !before) return [[name, value]];
    const number = follow(old, before, after);
    return number === undefined ? [] : [[name, number + value.slice(value.indexOf("="))]];
  });
}
