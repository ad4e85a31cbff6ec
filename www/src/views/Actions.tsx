// What to send back: the reply, and the generated scripts and plans. Options are named as the command's flags.

import type { GroupChoice } from "../generated/workbench.js";
import { OPTIONS, type Option } from "../state/fields.js";
import { setActionOption } from "../state/input.js";
import { ask, finishTyping, useQuery } from "../state/queries.js";
import { current, type Setting, updateCase, useCase, useStrings, useView } from "../state/store.js";
import { download } from "../transfer.js";
import { CopyButton, Field, Refused, Sentence } from "./controls.js";
import { Markup } from "./Markup.js";

const CONNECTION: Option[] = ["bootstrap-server", "command-config", "kafka-bin"];
const POD: Option[] = ["pod", "namespace", "container"];
/** A reset has no default. Filling in one of these settles its group too. */
const GOALS: Option[] = ["to", "skip"];

type Name = keyof typeof OPTIONS;
const NAMES = Object.keys(OPTIONS) as Name[];

export function Actions({ name }: { name: string }) {
  const { actions } = useStrings();
  const chosen = NAMES.find((each) => each === name) ?? "reply";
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
      {chosen === "reply" ? <Reply /> : <Action key={chosen} name={chosen} />}
    </section>
  );
}

function Reply() {
  const { actions } = useStrings();
  const { value: reply } = useQuery("text", ["reply"]);
  const { value: notes = [] } = useQuery("notes", []);
  return (
    <>
      <div class="row">
        {(["en", "zh"] as const).map((lang) => (
          <CopyButton key={lang} text={async () => (await ask("text", ["reply"], lang)).value}>
            {actions.copyReply[lang]}
          </CopyButton>
        ))}
      </div>
      <div class="reply-and-notes">
        <pre class="reply">{reply}</pre>
        {notes.length > 0 && (
          <aside class="reply-notes">
            <h2>{actions.replyNotes}</h2>
            <ul>
              {notes.map((note, index) => (
                <li key={index}>
                  <Sentence pieces={note} />
                </li>
              ))}
            </ul>
          </aside>
        )}
      </div>
    </>
  );
}

function connectionOf(name: Name, values: Record<string, string>): Option[] {
  const own: Option[] = OPTIONS[name];
  return own.includes("shell") ? [...CONNECTION, ...(values.shell === "kubectl" ? POD : [])] : [];
}

/** The options as they stand in the form now. */
function optionsOf(name: Name, group: GroupChoice | undefined): Setting[] {
  const values = current().case.actionOptions;
  return [
    ["group", group?.name ?? ""],
    ["in-cluster", group?.cluster ?? ""],
    ...[...OPTIONS[name], ...connectionOf(name, values)].map((each): Setting => [each, values[each] ?? ""]),
  ];
}

function Action({ name }: { name: Name }) {
  const { actions, option } = useStrings();
  const values = useCase("actionOptions");
  const chosen = useCase("actionGroup");
  const { value: groups } = useQuery("groups", [useView("drillDown"), "", chosen]);
  if (!groups) return null;
  const group = chosen === "" ? groups[0] : groups.find(({ id }) => id === chosen);
  // No other group takes the place of one that has left the case: a command for the wrong one does harm.
  const isGone = chosen !== "" && !group;
  const choices = groups.map(({ id, label }): [string, string] => [id, label]);
  const connection = connectionOf(name, values);
  const field = (each: Option) => (
    <Field
      key={each}
      {...option[each]}
      name={each}
      value={values[each] ?? ""}
      onCommit={(value) => {
        if (GOALS.includes(each) && group) updateCase({ actionGroup: group.id });
        setActionOption(each, value);
      }}
    />
  );
  const isComplete = name !== "reset-plan" || GOALS.some((goal) => values[goal]);
  return (
    <>
      <div class="options">
        {(groups.length > 1 || isGone) && (
          <Field
            label={actions.group}
            choices={isGone ? [[chosen, "–"], ...choices] : choices}
            value={group?.id ?? chosen}
            onCommit={(actionGroup) => updateCase({ actionGroup })}
          />
        )}
        {OPTIONS[name].map(field)}
      </div>
      {connection.length > 0 && (
        <details>
          <summary>{actions.connection}</summary>
          <div class="options">{connection.map(field)}</div>
        </details>
      )}
      {isGone && <p role="alert">{actions.groupGone}</p>}
      {isComplete && !isGone && <Result name={name} group={group} />}
    </>
  );
}

function Result({ name, group }: { name: Name; group: GroupChoice | undefined }) {
  const { actions } = useStrings();
  const { value: result, refusal } = useQuery("act", [name, optionsOf(name, group)]);
  if (refusal) return <Refused refusal={refusal} />;
  if (!result) return null;
  // `result` may be older than the field that was typed in last.
  const latest = async () => (await ask("act", [name, optionsOf(name, group)])).value;
  async function save(file: string) {
    const content = (await finishTyping().then(latest))?.files.find(([each]) => each === file)?.[1];
    if (content !== undefined) download(file, new Blob([content]));
  }
  return (
    <>
      <div class="row">
        <CopyButton text={async () => (await latest())?.text}>{actions.copyAll}</CopyButton>
        {result.files.map(([file]) => (
          <button type="button" key={file} onClick={() => save(file)}>
            {actions.save(file)}
          </button>
        ))}
      </div>
      <Markup html={result.html} />
    </>
  );
}
