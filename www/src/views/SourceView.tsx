// The input line by line, with what became of each line and why.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SourceQuery } from "../generated/workbench.js";
import { useQuery } from "../state/queries.js";
import { useStrings } from "../state/store.js";
import { Field, Filters, Pager, Refused, Sentence } from "./controls.js";
import { SnapshotTimes } from "./Settings.js";
import { Table } from "./Table.js";

export function SourceView({ line }: { line: number | null }) {
  const { source } = useStrings();
  return (
    <>
      <SourceLines line={line} />
      <section class="part">
        <h2>{source.sources}</h2>
        <Table table={{ kind: "sources" }} label={source.sources} pageSize={10} />
      </section>
      <section class="part">
        <h2>{source.snapshots}</h2>
        <Table table={{ kind: "snapshots" }} label={source.snapshots} pageSize={10} />
        <SnapshotTimes />
      </section>
    </>
  );
}

export function SourceLines({ line }: { line: number | null }) {
  return (
    <section class="part">
      <h2>{useStrings().source.lines}</h2>
      <Lines line={line} />
    </section>
  );
}

function Lines({ line }: { line: number | null }) {
  const { source } = useStrings();
  const [query, setQuery] = useState<SourceQuery>({ line, source: null, filter: "all", page: null });
  const { value: page, refusal } = useQuery("source", [query]);
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const target = scroller.current?.querySelector<HTMLElement>("[aria-current]");
    scroller.current?.scrollTo({ top: target ? target.offsetTop - scroller.current.clientHeight / 3 : 0 });
  }, [page]);
  if (refusal) return <Refused refusal={refusal} />;
  if (!page) return null;
  const named = (place: number): [number, string] => [place, page.sources[place] ?? ""];
  const change = (changes: Partial<SourceQuery>) =>
    setQuery({ ...query, source: named(page.source), page: 0, ...changes });
  return (
    <>
      <div class="row bottom">
        {page.sources.length > 1 && (
          <Field
            label={source.source}
            choices={Object.fromEntries(page.sources.entries())}
            value={String(page.source)}
            onCommit={(index) => change({ source: named(Number(index)), filter: "all" })}
          />
        )}
        <Filters filters={page.filters} chosen={query.filter} onChoose={(filter) => change({ filter })} />
      </div>
      {page.remark.length > 0 && (
        <p class="hint">
          <Sentence pieces={page.remark} />
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the lines */}
      <section class="scroller lines" tabIndex={0} aria-label={source.lines} ref={scroller}>
        <table>
          <thead>
            <tr>
              <th scope="col">{source.number}</th>
              <th scope="col">{source.fate}</th>
              <th scope="col">{source.text}</th>
            </tr>
          </thead>
          <tbody>
            {page.lines.map(({ number, fate, reason, text, isTarget }) => (
              <tr key={number} aria-current={isTarget || undefined}>
                <td>{number}</td>
                <td>
                  <span class={fate.tone ?? undefined}>{fate.text}</span>
                </td>
                <td>
                  <code>{text}</code>
                  {reason.length > 0 && (
                    <small>
                      <Sentence pieces={reason} />
                    </small>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Pager page={page.page} pages={page.pages} onTurn={(turned) => change({ page: turned })} />
    </>
  );
}
