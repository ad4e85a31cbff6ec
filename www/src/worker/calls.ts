// What the page can ask of Rust.

import type {
  ActionResult,
  Cell,
  Export,
  GroupChoice,
  Lang,
  Overview,
  Piece,
  Screen,
  SnapshotIdentity,
  SourcePage,
  SourceQuery,
  TablePage,
  TableQuery,
} from "../generated/workbench.js";
import { pieces } from "./pieces.js";
import { nameOrder, type Session } from "./session.js";

export type Setting = [name: string, value: string];

export interface Source {
  /** Changes whenever the content does. */
  id: number;
  name: string;
  blob: Blob;
}

/** The share of the progress bar that stands for reading files; analysis takes the rest. */
const READING_SHARE = 0.3;

export function createCalls(session: Session, report: (share: number) => void) {
  const held: Pick<Source, "id" | "name">[] = [];

  /** Reads only what has changed. Order matters, so everything after the first change is read again. */
  async function hold(sources: Source[]): Promise<void> {
    const changed = held.findIndex(({ id }, index) => sources[index]?.id !== id);
    for (const { name } of held.splice(changed < 0 ? held.length : changed)) session.remove(name);
    const missing = sources.slice(held.length);
    const total = missing.reduce((sum, { blob }) => sum + blob.size, 0);
    let done = 0;
    for (const { id, name, blob } of missing) {
      const upload = session.start_upload(name, blob);
      for await (const piece of pieces(blob)) {
        upload.append(piece);
        done += piece.length;
        report((READING_SHARE * done) / total);
      }
      session.finish_upload(upload);
      held.push({ id, name });
    }
  }

  async function analyze(sources: Source[], settings: Setting[]): Promise<void> {
    session.configure(JSON.stringify(settings));
    await hold(sources);
    if (sources.length > 0) session.analyze((share: number) => report(READING_SHARE + (1 - READING_SHARE) * share));
  }

  return {
    analyze,
    async snapshotIdentities(sources: Source[], settings: Setting[]): Promise<SnapshotIdentity[]> {
      await analyze(sources, settings);
      return JSON.parse(session.snapshot_identities());
    },
    /** The indexes of `names`, in the order in which a folder's files are taken. */
    nameOrder: (names: string[]): number[] =>
      [...names.keys()].sort((a, b) => nameOrder(names[a] ?? "", names[b] ?? "")),
    overview: (): Overview => JSON.parse(session.overview()),
    trail: (lang: Lang, view: string): Cell[] => JSON.parse(session.trail(lang, view)),
    screen: (lang: Lang, view: string): Screen => JSON.parse(session.screen(lang, view)),
    table: (lang: Lang, query: TableQuery): TablePage => JSON.parse(session.table(lang, JSON.stringify(query))),
    source: (lang: Lang, query: SourceQuery): SourcePage => JSON.parse(session.source(lang, JSON.stringify(query))),
    snapshotName: (lang: Lang, index: number): string => session.snapshot_name(lang, index),
    groups: (lang: Lang, view: string, search: string, chosen: string): GroupChoice[] =>
      JSON.parse(session.groups(lang, view, search, chosen)),
    notes: (lang: Lang): Piece[][] => JSON.parse(session.notes(lang)),
    runbook: (lang: Lang, code: string): string => session.runbook(lang, code),
    act: (lang: Lang, name: string, options: Setting[]): ActionResult =>
      JSON.parse(session.act(lang, name, JSON.stringify(options))),
    text: (lang: Lang, what: Export): string => session.export(lang, what),
    // A large export never crosses to the main thread as text.
    file: (lang: Lang, what: Export): Blob => new Blob([session.export(lang, what)]),
  };
}

export type Calls = ReturnType<typeof createCalls>;
