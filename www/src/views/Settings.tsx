// The settings. Each has the name of its command-line option, and Rust judges its value.

import { useState } from "preact/hooks";
import { configure, configureEntry, configureField, valuesOf } from "../state/input.js";
import { remember } from "../state/preferences.js";
import { useCase, useStore, useStrings } from "../state/store.js";
import type { Strings } from "../strings/en.js";
import { Chips, Field, Toggle } from "./controls.js";

type Name = keyof Strings["setting"];

const SUGGESTIONS: Partial<Record<Name, string[]>> = {
  encoding: ["utf-8", "gbk", "big5", "shift_jis", "utf-16le", "windows-1252"],
  zone: ["UTC", "+08:00", "Asia/Shanghai", "Asia/Kolkata", "Europe/Berlin", "America/New_York", "America/Los_Angeles"],
  columns: ["group,topic,partition,committed,end,lag", "topic,partition,committed,end,lag", "partition,end,committed"],
};

export function Settings() {
  const { settings } = useStrings();
  const sources = useCase("sources");
  const fields = (...names: Name[]) => names.map((name) => <SettingField key={name} name={name} />);
  return (
    <div class="settings">
      <fieldset>
        <legend>{settings.expectations}</legend>
        {fields("sla", "expect-members", "commit-interval", "produce-rate", "consume-rate")}
      </fieldset>
      <fieldset>
        <legend>{settings.thresholds}</legend>
        {fields("stall-after", "skew-ratio", "skew-floor")}
      </fieldset>
      <fieldset>
        <legend>{settings.times}</legend>
        {fields("interval", "zone", "date-order", "from", "until")}
        <SettingToggle name="file-times" />
        <SnapshotTimes />
      </fieldset>
      <fieldset>
        <legend>{settings.reading}</legend>
        {fields("encoding", "columns", "bare-offsets", "topic")}
        <Entries name="cluster" keyLabel={settings.source} keys={sources.map(({ name }) => name)} />
      </fieldset>
      <Toggle {...settings.remember} isOn={useStore("isRemembered")} onToggle={remember} />
    </div>
  );
}

function useRefusal(name: Name) {
  const outcome = useStore("outcome");
  return outcome.kind === "refused" && outcome.refusal.setting === name ? outcome.refusal : undefined;
}

export function SettingField({ name }: { name: Name }) {
  const outcome = useStore("outcome");
  const settings = useCase("settings");
  const isEmptied = valuesOf(settings, "forget").includes(name);
  const inherited = outcome.kind === "ready" && !isEmptied ? outcome.overview.settings : [];
  return (
    <Field
      {...useStrings().setting[name]}
      value={valuesOf([...settings, ...inherited], name)[0] ?? ""}
      suggestions={SUGGESTIONS[name]}
      name={name}
      isLong={name === "notes"}
      refusal={useRefusal(name)}
      onCommit={(value) => configureField(name, value)}
    />
  );
}

export function SettingToggle({ name }: { name: Name }) {
  return (
    <Toggle
      {...useStrings().setting[name]}
      name={name}
      isOn={valuesOf(useCase("settings"), name).length > 0}
      onToggle={(isOn) => configure({ [name]: isOn ? "true" : "" })}
    />
  );
}

export function SnapshotTimes() {
  return <Entries name="snapshot-time" keyLabel={useStrings().settings.snapshot} />;
}

/** A setting that is a list of `key=value`. */
function Entries({ name, keyLabel, keys }: { name: Name; keyLabel: string; keys?: string[] }) {
  const strings = useStrings();
  const entries = valuesOf(useCase("settings"), name);
  const [key, setKey] = useState("");
  const [value, setValue] = useState("");
  const remove = (entry: string) => () => configure({ [name]: entries.filter((other) => other !== entry) });
  return (
    <form
      class="entries"
      onSubmit={(event) => {
        event.preventDefault();
        configureEntry(name, key, value);
      }}
    >
      <Field label={keyLabel} suggestions={keys} value={key} onCommit={setKey} onType={setKey} />
      <Field
        {...strings.setting[name]}
        name={name}
        refusal={useRefusal(name)}
        value={value}
        onCommit={setValue}
        onType={setValue}
      />
      <div class="row">
        <button type="submit">{strings.settings.set}</button>
        <Chips chips={entries.map((entry) => ({ label: entry, remove: remove(entry) }))} />
      </div>
    </form>
  );
}
