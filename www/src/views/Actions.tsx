// What to send back: the reply, and the generated scripts and plans. Options are named as the command's flags.

import { useState } from "preact/hooks";
import type { GroupChoice } from "../generated/workbench.js";
import { ask, useQuery } from "../state/queries.js";
import { type Setting, update, useStore, useStrings } from "../state/store.js";
import type { Strings } from "../strings/en.js";
import { download } from "../transfer.js";
import { CopyButton, Field, Refused } from "./controls.js";
import { Markup } from "./Markup.js";

type Option = keyof Strings["option"];

const OPTIONS = {
  capture: ["shell", "everything", "samples", "every", "history"],
  plan: ["members", "speed", "traffic", "deadline", "current-members"],
  "reset-plan": ["to", "skip", "shell"],
  alerts: ["label"],
} satisfies Record<string, Option[]>;

const CONNECTION: Option[] = ["bootstrap-server", "command-config", "kafka-bin"];
const POD: Option[] = ["pod", "namespace", "container"];

type Name = keyof typeof OPTIONS;
const NAMES = Object.keys(OPTIONS) as Name[];

export function Actions({ name }: { name: string }) {
  const { actions } = useStrings();
  const chosen = NAMES.find((each) => each === name) ?? "reply";
  const { value: groups } = useQuery("groups", [useStore("view"), ""]);
  const [label, setLabel] = useState<string>();
  const group = groups?.find((each) => each.label === label) ?? groups?.[0];
  return (
    <section class="part stack">
      <nav class="row action-names" aria-label={actions.label}>
        {(["reply", ...NAMES] as const).map((each) => (
          <a key={each} href={`#actions/${each}`} aria-current={each === chosen ? "page" : undefined}>
            {actions.names[each]}
          </a>
        ))}
      </nav>
      <p>{actions.purposes[chosen]}</p>
      {chosen === "reply" && <Reply />}
      {chosen !== "reply" && groups && (
        <Action key={chosen} name={chosen} groups={groups} group={group} onGroup={setLabel} />
      )}
    </section>
  );
}

function Reply() {
  const { actions } = useStrings();
  const { value: reply } = useQuery("text", ["reply"]);
  const { value: notes } = useQuery("text", ["reply-notes"]);
  return (
    <>
      <div class="row">
        {(["en", "zh"] as const).map((lang) => (
          <CopyButton key={lang} text={async () => (await ask("text", ["reply"], lang)).value}>
            {actions.copyReply[lang]}
          </CopyButton>
        ))}
      </div>
      <pre class="reply">{reply}</pre>
      {notes && (
        <aside class="reply-notes">
          <h3>{actions.replyNotes}</h3>
          <ul>
            {notes.split("\n").map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </aside>
      )}
    </>
  );
}

function Action(props: { name: Name; groups: GroupChoice[]; group?: GroupChoice; onGroup(label: string): void }) {
  const { name, groups, group } = props;
  const { actions, option } = useStrings();
  const values = useStore("actionOptions");
  const own: Option[] = OPTIONS[name];
  const connection = own.includes("shell") ? [...CONNECTION, ...(values.shell === "kubectl" ? POD : [])] : [];
  const options: Setting[] = [
    ["group", group?.name ?? ""],
    ["in-cluster", group?.cluster ?? ""],
    ...[...own, ...connection].map((each): Setting => [each, values[each] ?? ""]),
  ];
  const field = (each: Option) => (
    <Field
      key={each}
      {...option[each]}
      value={values[each] ?? ""}
      onCommit={(value) => update({ actionOptions: { ...values, [each]: value } })}
    />
  );
  // A reset has no default, and the purpose above it says what to fill in.
  const isComplete = name !== "reset-plan" || values.to || values.skip;
  return (
    <>
      <div class="options">
        {group && groups.length > 1 && (
          <Field
            label={actions.group}
            choices={groups.map(({ label }) => [label, label])}
            value={group.label}
            onCommit={props.onGroup}
          />
        )}
        {own.map(field)}
      </div>
      {connection.length > 0 && (
        <details>
          <summary>{actions.connection}</summary>
          <div class="options">{connection.map(field)}</div>
        </details>
      )}
      {isComplete && <Result name={name} options={options} />}
    </>
  );
}

function Result({ name, options }: { name: Name; options: Setting[] }) {
  const { actions } = useStrings();
  const { value: result, refusal } = useQuery("act", [name, options]);
  if (refusal) return <Refused refusal={refusal} />;
  if (!result) return null;
  return (
    <>
      <div class="row">
        <CopyButton text={result.text}>{actions.copyAll}</CopyButton>
        {result.files.map(([file, content]) => (
          <button type="button" key={file} onClick={() => download(file, new Blob([content]))}>
            {actions.save(file)}
          </button>
        ))}
      </div>
      <Markup html={result.html} />
    </>
  );
}
