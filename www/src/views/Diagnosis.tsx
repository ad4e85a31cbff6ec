// The diagnosis of the whole case or of one part of it: Rust's sections, with live tables for the long ones.

import type { Section } from "../generated/workbench.js";
import { useQuery } from "../state/queries.js";
import { useStrings } from "../state/store.js";
import { Refused } from "./controls.js";
import { Markup } from "./Markup.js";
import { Table } from "./Table.js";

export function Diagnosis({ view }: { view: string }) {
  const { value: screen, refusal } = useQuery("screen", [view]);
  if (refusal) return <Refused refusal={refusal} />;
  if (!screen) return null;
  return (
    <>
      {screen.view !== "" && <Trail view={screen.view} />}
      {screen.sections.map((section) => (
        <section key={`${screen.view} ${section.id}`} class="part" data-section={section.id}>
          <h2>{section.title}</h2>
          <Body section={section} view={screen.view} />
        </section>
      ))}
    </>
  );
}

function Body({ section, view }: { section: Section; view: string }) {
  if (section.id === "groups") return <Table table={{ kind: "groups" }} label={section.title} pageSize={10} />;
  if (section.id === "partitions") return <Table table={{ kind: "partitions", view }} label={section.title} />;
  return <Markup html={section.html} />;
}

export function Trail({ view }: { view: string }) {
  const { diagnosis } = useStrings();
  const { value: trail = [] } = useQuery("trail", [view]);
  return (
    <nav class="trail" aria-label={diagnosis.trail}>
      <ol>
        {trail.map(({ text, href }) => (
          <li key={text}>{href === null ? <span aria-current="page">{text}</span> : <a href={href}>{text}</a>}</li>
        ))}
      </ol>
    </nav>
  );
}
