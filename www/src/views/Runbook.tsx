// One page of the runbook, or its index.

import { useQuery } from "../state/queries.js";
import { useStrings } from "../state/store.js";
import { Refused } from "./controls.js";
import { Markup } from "./Markup.js";

export function Runbook({ code }: { code: string }) {
  const { runbook } = useStrings();
  const { value: html, refusal } = useQuery("runbook", [code]);
  return (
    <article class="part prose">
      {code !== "" && <a href="#runbook">{runbook.index}</a>}
      {refusal && <Refused refusal={refusal} />}
      {html && <Markup html={html} />}
    </article>
  );
}
