// Any two snapshots side by side.

import { useQuery } from "../state/queries.js";
import { updateView, useStrings, useView } from "../state/store.js";
import { Trail } from "./Diagnosis.js";
import { Table } from "./Table.js";

export function Compare({ snapshots }: { snapshots: number }) {
  const { compare } = useStrings();
  const view = useView("drillDown");
  const compared = useView("compared");
  const { before, after } = compared?.snapshots === snapshots ? compared : { before: 0, after: snapshots - 1 };
  const choose = (before: number, after: number) => updateView({ compared: { before, after, snapshots } });
  return (
    <>
      {view !== "" && <Trail view={view} />}
      <section class="part">
        <h2>{compare.title}</h2>
        <div class="sliders">
          <Slider
            label={compare.before}
            snapshots={snapshots}
            chosen={before}
            allowed={[0, after - 1]}
            onChoose={(index) => choose(index, after)}
          />
          <Slider
            label={compare.after}
            snapshots={snapshots}
            chosen={after}
            allowed={[before + 1, snapshots - 1]}
            onChoose={(index) => choose(before, index)}
          />
        </div>
        <Table table={{ kind: "comparison", view, before, after }} label={compare.title} />
      </section>
    </>
  );
}

interface SliderProps {
  label: string;
  snapshots: number;
  chosen: number;
  /** Both sliders show the whole capture, and each stops short of the other. */
  allowed: [least: number, most: number];
  onChoose(index: number): void;
}

function Slider(props: SliderProps) {
  const [least, most] = props.allowed;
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
        onInput={({ currentTarget: slider }) => {
          slider.valueAsNumber = Math.min(Math.max(slider.valueAsNumber, least), most);
          props.onChoose(slider.valueAsNumber);
        }}
      />
    </label>
  );
}
