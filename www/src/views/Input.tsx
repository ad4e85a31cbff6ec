// The paste box, the file pickers and the list of sources. The whole window takes drops and pastes.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { whileBusy } from "../state/busy.js";
import { addFiles, addLongPaste, clear, LONGEST_TEXT, PASTE, removeSource, setText } from "../state/input.js";
import { current, strings, useCase, useStore, useStrings } from "../state/store.js";
import { chosenFiles, droppedFiles } from "../transfer.js";
import { Chips } from "./controls.js";
import { Settings } from "./Settings.js";

export function Input({ isCompact }: { isCompact: boolean }) {
  const { input } = useStrings();
  const text = useCase("text");
  const sources = useCase("sources");
  const outcome = useStore("outcome");
  const caseId = useCase("id");
  const isDragging = useDrops();
  const replacesAll = useRef(false);
  const [isOpen, setOpen] = useState(false);
  const hasBadSetting = outcome.kind === "refused" && outcome.refusal.setting !== null;
  const showsSettings = isOpen || hasBadSetting;
  const files = sources.filter(({ name }) => name !== PASTE);
  return (
    <section class={`input ${isCompact ? "compact" : ""} ${isDragging ? "dragging" : ""}`} aria-label={input.region}>
      <textarea
        id="input"
        aria-label={input.label}
        placeholder={files.length > 0 ? input.placeholderMore : input.placeholder}
        value={text}
        wrap="off"
        spellcheck={false}
        autocomplete="off"
        onBeforeInput={({ currentTarget: { value, selectionStart, selectionEnd } }) => {
          replacesAll.current = (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === "";
        }}
        onInput={({ currentTarget, inputType }) =>
          setText(currentTarget.value, {
            isTyped: !inputType?.startsWith("insertFrom"),
            replacesAll: replacesAll.current,
            isUndo: inputType === "historyUndo",
          })
        }
      />
      <div class="row">
        <FilePicker id="files" label={input.addFiles} />
        <FilePicker id="folder" label={input.addFolder} isFolder />
        <button type="button" aria-expanded={showsSettings} onClick={() => setOpen(!showsSettings)}>
          {input.settings}
        </button>
        {sources.length > 0 && (
          <button type="button" onClick={clear}>
            {input.clear}
          </button>
        )}
        <Chips chips={files.map(({ name }) => ({ label: name, remove: () => removeSource(name) }))} />
      </div>
      {showsSettings && <Settings key={caseId} />}
    </section>
  );
}

function FilePicker({ id, label, isFolder }: { id: string; label: string; isFolder?: boolean }) {
  return (
    <label class="button">
      {label}
      <input
        id={id}
        type="file"
        multiple
        {...{ webkitdirectory: isFolder }}
        onChange={({ currentTarget }) => {
          addFiles(chosenFiles(currentTarget.files));
          // Otherwise choosing the same file again would be no change.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

function takePaste(event: ClipboardEvent): void {
  const field = (event.target as Element).closest?.<HTMLTextAreaElement>("input, textarea");
  if (!event.clipboardData || (field && field.id !== "input")) return;
  const [text, before] = [event.clipboardData.getData("text/plain"), current().case.text];
  // A second capture must not run on from the last line of the first.
  const wouldRunOn = field?.selectionStart === before.length && /[^\n]$/.test(before) && text.trim().includes("\n");
  if (text === "") addFiles(chosenFiles(event.clipboardData.files));
  else if (text.length > LONGEST_TEXT) addLongPaste(text);
  else if (field && !wouldRunOn) return void requestAnimationFrame(() => field.scrollTo({ left: 0 }));
  else
    setText(
      before === ""
        ? text
        : `${before}
${text}`,
    );
  event.preventDefault();
}

/** Whether files are being dragged over the window. */
function useDrops(): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const drag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop")
        whileBusy(droppedFiles(event.dataTransfer).then(addFiles, () => alert(strings().input.dropFailed)));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, drag);
    document.addEventListener("paste", takePaste);
  }, []);
  return isDragging;
}
