// What goes into a report, and the ways to take it out of the page.

import { useState } from "preact/hooks";
import type { Export } from "../generated/workbench.js";
import { configure, valuesOf } from "../state/input.js";
import { ask, finishTyping, useQuery } from "../state/queries.js";
import { updateCase, useCase, useStrings } from "../state/store.js";
import { download } from "../transfer.js";
import { Chips, CopyButton, Field, Toggle } from "./controls.js";
import { SettingField, SettingToggle } from "./Settings.js";

const FILE_NAMES = {
  html: "laglens-report.html",
  "html-without-data": "laglens-report.html",
  markdown: "laglens-report.md",
  text: "laglens-report.txt",
  json: "laglens-report.json",
  csv: "laglens-partitions.csv",
  "incidents-csv": "laglens-incidents.csv",
  dump: "laglens-dump.json",
  mapping: "laglens-mapping.csv",
} satisfies Partial<Record<Export, string>>;

async function save(what: keyof typeof FILE_NAMES): Promise<void> {
  await finishTyping();
  const { value: file } = await ask("file", [what]);
  if (file) download(FILE_NAMES[what], file);
}

export function Share() {
  const { share } = useStrings();
  const isAnonymized = valuesOf(useCase("settings"), "anonymize").length > 0;
  const hasData = useCase("isSavedWithData");
  const { value: preview } = useQuery("text", ["text"]);
  return (
    <div class="columns">
      <section class="part stack">
        <h2>{share.contents}</h2>
        <SettingField name="title" />
        <SettingField name="notes" />
        <GroupPicker isLocked={isAnonymized} />
        <Exclusions />
      </section>
      <section class="part stack">
        <h2>{share.save}</h2>
        <SettingToggle name="anonymize" />
        <Toggle {...share.withData} isOn={hasData} onToggle={(isSavedWithData) => updateCase({ isSavedWithData })} />
        <div class="row">
          <button type="button" class="primary" onClick={() => save(hasData ? "html" : "html-without-data")}>
            {share.html}
          </button>
          <CopyButton text={async () => (await ask("text", ["markdown"])).value}>{share.copyMarkdown}</CopyButton>
        </div>
        <div class="row">
          {(["markdown", "text", "json", "csv", "incidents-csv", "dump"] as const).map((what) => (
            <button type="button" key={what} onClick={() => save(what)}>
              {share.formats[what]}
            </button>
          ))}
        </div>
        {isAnonymized && (
          <div class="row">
            <button type="button" onClick={() => save("mapping")}>
              {share.mapping}
            </button>
            <span class="hint">{share.mappingHint}</span>
          </div>
        )}
        <h3>{share.preview}</h3>
        <textarea class="output" readOnly wrap="off" rows={18} aria-label={share.preview} value={preview} />
      </section>
    </div>
  );
}

/** Each pattern joins the active filters, where it can be removed. */
function Exclusions() {
  const { setting, settings } = useStrings();
  const patterns = valuesOf(useCase("settings"), "exclude");
  const [pattern, setPattern] = useState("");
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (pattern.trim() !== "") configure({ exclude: [...new Set([...patterns, pattern.trim()])] });
        setPattern("");
      }}
    >
      <Field {...setting.exclude} name="exclude" value={pattern} onCommit={setPattern} onType={setPattern} />
      <div class="row">
        <button type="submit">{settings.set}</button>
      </div>
    </form>
  );
}

/** The choice is applied in one step, since an analysis that is limited to some groups knows no others. */
function GroupPicker({ isLocked }: { isLocked: boolean }) {
  const { share, common, setting } = useStrings();
  const applied = valuesOf(useCase("settings"), "group");
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<string[]>([]);
  const { value: groups = [] } = useQuery("groups", ["", search, ""]);
  const names = [...new Set(groups.map(({ name }) => name).filter((name) => name !== ""))];
  const toggle = (name: string) => (isOn: boolean) =>
    setChosen(isOn ? [...chosen, name] : chosen.filter((other) => other !== name));
  const apply = (group: string[]) => {
    setChosen([]);
    configure({ group });
  };
  if (applied.length > 0) {
    return (
      <div class="row" data-field="group">
        <span>{share.limitedTo(applied.length)}</span>
        <button type="button" onClick={() => apply([])}>
          {share.allGroups}
        </button>
      </div>
    );
  }
  if (search === "" && names.length < 2) return null;
  if (isLocked) return <p class="hint">{share.chooseFirst}</p>;
  return (
    <fieldset class="stack" data-field="group">
      <legend>{setting.group.label}</legend>
      <input
        type="search"
        aria-label={common.searchIn(setting.group.label)}
        placeholder={common.search}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="choices">
        {names.map((name) => (
          <Toggle key={name} label={name} isOn={chosen.includes(name)} onToggle={toggle(name)} />
        ))}
      </div>
      <div class="row">
        <button type="button" disabled={chosen.length === 0} onClick={() => apply(chosen)}>
          {share.limit}
        </button>
        <Chips chips={chosen.map((name) => ({ label: name, remove: () => toggle(name)(false) }))} />
      </div>
    </fieldset>
  );
}
