// Any two snapshots side by side.

import { useState } from "preact/hooks";
import { useQuery } from "../state/queries.js";
import { useStrings, useView } from "../state/store.js";
import { Trail } from "./Diagnosis.js";
import { Table } from "./Table.js";

export function Compare({ snapshots }: { snapshots: number }) {
  const { compare } = useStrings();
  const view = useView("drillDown");
  const [before, setBefore] = useState(0);
  const [after, setAfter] = useState(snapshots - 1);
  return (
    <>
      {view !== "" && <Trail view={view} />}
      <section class="part">
        <h2>{compare.title}</h2>
        <div class="sliders">
          <Slider label={compare.before} snapshots={snapshots} chosen={before} onChoose={setBefore} />
          <Slider label={compare.after} snapshots={snapshots} chosen={after} onChoose={setAfter} />
        </div>
        <Table table={{ kind: "comparison", view, before, after }} label={compare.title} />
      </section>
    </>
  );
}

function Slider(props: { label: string; snapshots: number; chosen: number; onChoose(index: number): void }) {
  const { value: name } = useQuery("snapshotName", [props.chosen]);
  return (
    <label>
      <span>
        {props.label} <strong>{name}</strong>
      </span>
      <input
        type="range"
        min={0}
        max={props.snapshots - 1}
        value={props.chosen}
        aria-valuetext={name}
        onInput={(event) => props.onChoose(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
