// The one place where markup is inserted. It comes from Rust, which escapes all of the user's text.

import { useLayoutEffect, useRef } from "preact/hooks";
import { makeInteractive } from "../charts/interaction.js";
import { zoomTo } from "../state/period.js";
import { useStrings } from "../state/store.js";

export function Markup({ html }: { html: string }) {
  const { chart } = useStrings();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    holder.current.innerHTML = html;
    for (const figure of holder.current.querySelectorAll<HTMLElement>("figure.chart")) {
      makeInteractive(figure, chart, zoomTo);
    }
    for (const button of holder.current.querySelectorAll<HTMLElement>("button[data-zoom]")) {
      button.title = chart.zoom;
      button.onclick = () => zoomTo(JSON.parse(button.dataset.zoom ?? ""));
    }
    for (const table of holder.current.querySelectorAll<HTMLTableElement>(".scroll:not(.records) table:has(.number)")) {
      labelCells(table);
    }
  }, [html, chart]);
  return <div class="report" ref={holder} />;
}

/** On a phone a row of figures is stacked, and each then needs its heading. */
function labelCells(table: HTMLTableElement): void {
  const headings = table.rows[0]?.cells;
  table.classList.add("stacks");
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = headings?.[cell.cellIndex]?.textContent ?? "";
}
