// Small controls that several views share.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Filter, Piece, Refusal } from "../generated/workbench.js";
import { finishTyping } from "../state/queries.js";
import { useStore, useStrings } from "../state/store.js";
import { copy } from "../transfer.js";

interface Wording {
  label: string;
  hint?: string;
  example?: string;
}

interface FieldProps extends Wording {
  value: string;
  onCommit(value: string): void;
  /** Values with their labels; the field is then a menu. */
  choices?: Record<string, string> | [string, string][];
  suggestions?: string[];
  onType?(value: string): void;
  /** The name that links to it use. */
  name?: string;
  isLong?: boolean;
  /** Why its value is wrong. */
  refusal?: Refusal;
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** A labelled field that reports its value when the user has finished with it. */
export function Field(props: FieldProps) {
  const { label, hint, name, example, value, choices, suggestions, isLong, refusal } = props;
  const lang = useStore("lang");
  const id = useId();
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  const read = (event: Event) => (event.currentTarget as HTMLInputElement).value;
  const shared = {
    id,
    value: draft,
    "aria-describedby": (hint || refusal) && `${id}-hint`,
    "aria-invalid": refusal && true,
    onChange: (event: Event) => props.onCommit(read(event)),
    onInput(event: Event) {
      setDraft(read(event));
      props.onType?.(read(event));
    },
  };
  const options = (entries: [string, string?][]) =>
    entries.map(([choice, text]) => (
      <option key={choice} value={choice}>
        {text}
      </option>
    ));
  return (
    <div class="field" data-field={name}>
      <label for={id}>{label}</label>
      {choices && <select {...shared}>{options(Array.isArray(choices) ? choices : Object.entries(choices))}</select>}
      {isLong && <textarea {...shared} rows={3} />}
      {!choices && !isLong && <input {...shared} type="text" placeholder={example} list={`${id}-list`} />}
      {!choices && !isLong && <datalist id={`${id}-list`}>{options((suggestions ?? []).map((s) => [s]))}</datalist>}
      {hint && !refusal && <small id={`${id}-hint`}>{hint}</small>}
      {refusal && (
        <small id={`${id}-hint`} class="wrong" role="alert" ref={reveal}>
          {refusal.lines[lang].flat().map(({ text }) => text)}
        </small>
      )}
    </div>
  );
}

export function Toggle(props: Wording & { name?: string; isOn: boolean; onToggle(isOn: boolean): void }) {
  return (
    <label class="toggle" data-field={props.name}>
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.onToggle(event.currentTarget.checked)} />
      <span>
        {props.label} {props.hint && <small>{props.hint}</small>}
      </span>
    </label>
  );
}

const FEW_CHIPS = 6;

export function Chips({ chips }: { chips: { label: string; remove(): void }[] }) {
  const { common } = useStrings();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? chips : chips.slice(0, FEW_CHIPS);
  return (
    <>
      {shown.map(({ label, remove }) => (
        <span class="chip" key={label}>
          <span>{label}</span>
          <button type="button" aria-label={common.remove(label)} onClick={remove}>
            ×
          </button>
        </span>
      ))}
      {shown.length < chips.length && (
        <button type="button" onClick={() => setShowsAll(true)}>
          {common.more(chips.length - shown.length)}
        </button>
      )}
    </>
  );
}

export function CopyButton(props: {
  text: string | (() => Promise<string | undefined>);
  children?: ComponentChildren;
}) {
  const { common } = useStrings();
  const [status, setStatus] = useState<"copied" | "notCopied">();
  async function onClick() {
    const text = typeof props.text === "string" ? props.text : await finishTyping().then(props.text);
    setStatus(text !== undefined && (await copy(text)) ? "copied" : "notCopied");
    setTimeout(() => setStatus(undefined), 2000);
  }
  return (
    <button type="button" onClick={onClick} aria-live="polite">
      {status ? common[status] : (props.children ?? common.copy)}
    </button>
  );
}

export function Filters(props: { filters: Filter[]; chosen: string; onChoose(id: string): void }) {
  return (
    <>
      {props.filters.map(({ id, label, count }) => (
        <button
          type="button"
          class="filter"
          key={id}
          aria-pressed={id === props.chosen}
          onClick={() => props.onChoose(id)}
        >
          {label} <span>{count}</span>
        </button>
      ))}
    </>
  );
}

/** Pages are counted from 0 and shown from 1. */
export function Pager({ page, pages, onTurn }: { page: number; pages: number; onTurn(page: number): void }) {
  const { common } = useStrings();
  if (pages < 2) return null;
  const turn = (wanted: number) => onTurn(Math.min(Math.max(Math.floor(wanted) || 0, 0), pages - 1));
  // `aria-disabled` keeps the focus on a button that has just reached the end.
  return (
    <div class="row pager">
      <button type="button" aria-disabled={page === 0} onClick={() => turn(page - 1)}>
        {common.previous}
      </button>
      <input
        type="number"
        aria-label={common.page}
        min={1}
        max={pages}
        value={page + 1}
        onChange={(event) => turn(event.currentTarget.valueAsNumber - 1)}
      />
      <span>/ {pages.toLocaleString("en")}</span>
      <button type="button" aria-disabled={page === pages - 1} onClick={() => turn(page + 1)}>
        {common.next}
      </button>
    </div>
  );
}

/** A sentence from Rust, which may name fields. */
export function Sentence({ pieces }: { pieces: Piece[] }) {
  return <>{pieces.map(({ text, href }) => (href === null ? text : <a href={href}>{text}</a>))}</>;
}

/** `isEcho` is set where the field has already raised the alert. */
export function Refused({ refusal, isEcho }: { refusal: Refusal; isEcho?: boolean }) {
  return (
    <div class="trouble" role={isEcho ? undefined : "alert"}>
      {refusal.lines[useStore("lang")].map((line, index) => (
        <p key={index}>
          <Sentence pieces={line} />
        </p>
      ))}
    </div>
  );
}
