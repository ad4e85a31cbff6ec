// A table that Rust filters, sorts, pages and words. Only one page of it ever leaves the worker.

import type { Cell, Heading, Sort, TableKind } from "../generated/workbench.js";
import { useQuery } from "../state/queries.js";
import { current, type TableChoice, updateView, useStrings, useView } from "../state/store.js";
import { Filters, Pager, Refused } from "./controls.js";

const UNTOUCHED: TableChoice = { search: "", filter: null, sort: null, page: 0 };

function useChoice(key: string): [TableChoice, (change: Partial<TableChoice>) => void] {
  const choose = (change: Partial<TableChoice>) => {
    const { tables } = current().view;
    updateView({ tables: { ...tables, [key]: { ...(tables[key] ?? UNTOUCHED), page: 0, ...change } } });
  };
  return [useView("tables")[key] ?? UNTOUCHED, choose];
}

export function Table({ table, label, pageSize = 25 }: { table: TableKind; label: string; pageSize?: number }) {
  const { common } = useStrings();
  const [choice, choose] = useChoice(`${table.kind} ${"view" in table ? table.view : ""}`);
  const { value: page, refusal } = useQuery("table", [{ table, pageSize, ...choice }]);
  if (refusal) return <Refused refusal={refusal} />;
  if (!page) return null;
  return (
    <div class="live-table">
      {page.summary && <p>{page.summary}</p>}
      <div class="row">
        {page.isSearchable && (
          <input
            type="search"
            aria-label={common.searchIn(label)}
            placeholder={common.search}
            value={choice.search}
            onInput={(event) => choose({ search: event.currentTarget.value })}
          />
        )}
        <Filters filters={page.filters} chosen={page.filter} onChoose={(filter) => choose({ filter })} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table */}
      <section class="scroller" tabIndex={0} aria-label={label}>
        <table class="stacks">
          <thead>
            <tr>
              {page.columns.map((column) => (
                <SortButton key={column.id} column={column} sort={page.sort} onSort={(sort) => choose({ sort })} />
              ))}
            </tr>
          </thead>
          <tbody>
            {page.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, index) => (
                  <Value key={index} cell={cell} column={page.columns[index]} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="row spread">
        <span class="hint" role="status">
          {page.extent}
        </span>
        <Pager page={page.page} pages={page.pages} onTurn={(turned) => choose({ page: turned })} />
      </div>
    </div>
  );
}

function SortButton({ column, sort, onSort }: { column: Heading; sort: Sort; onSort(sort: Sort): void }) {
  const isSorted = sort.column === column.id;
  const direction = sort.isDescending ? "descending" : "ascending";
  const isDescending = isSorted ? !sort.isDescending : column.kind === "amount";
  return (
    <th scope="col" class={column.kind} aria-sort={isSorted ? direction : undefined}>
      <button type="button" onClick={() => onSort({ column: column.id, isDescending })}>
        {column.title}
      </button>
    </th>
  );
}

function Value({ cell: { text, href, badge, tone, share }, column }: { cell: Cell; column: Heading | undefined }) {
  const Text = href === null ? "span" : "a";
  return (
    <td
      class={column?.kind}
      data-label={column?.title}
      style={share === null ? undefined : { "--share": `${share * 100}%` }}
    >
      {badge && <span class={`badge ${tone}`}>{badge} </span>}
      <Text href={href ?? undefined} class={badge ? undefined : (tone ?? undefined)}>
        {column?.kind === "name" ? breakable(text) : text}
      </Text>
    </td>
  );
}

/** A browser breaks a line after a hyphen, but not after the other marks that part a name. */
function breakable(name: string) {
  return name.split(/(?<=[._])/).flatMap((part, index) => [index > 0 && <wbr key={index} />, part]);
}
