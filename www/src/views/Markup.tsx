// The one place where markup is inserted. It comes from Rust, which escapes all of the user's text.

import { useLayoutEffect, useRef } from "preact/hooks";
import { enliven } from "../charts/enliven.js";
import { configure } from "../state/input.js";
import { useStrings } from "../state/store.js";

export function Markup({ html }: { html: string }) {
  const { chart } = useStrings();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    holder.current.innerHTML = html;
    for (const figure of holder.current.querySelectorAll<HTMLElement>("figure.chart")) {
      enliven(figure, chart, (from, until) => configure({ from, until }));
    }
  }, [html, chart]);
  return <div class="report" ref={holder} />;
}
