// The paste box, the file pickers and the list of sources. The whole window takes drops and pastes.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { takePaste } from "../paste.js";
import { whileBusy } from "../state/busy.js";
import { addFiles, addInNameOrder, clear, PASTE, removeSource, setText } from "../state/input.js";
import { strings, update, useCase, useStore, useStrings } from "../state/store.js";
import { chosenFiles, droppedFiles } from "../transfer.js";
import { Chips } from "./controls.js";
import { Settings } from "./Settings.js";

export function Input({ isCompact }: { isCompact: boolean }) {
  const { input } = useStrings();
  const text = useCase("text");
  const sources = useCase("sources");
  const caseId = useCase("id");
  const isDragging = useDrops();
  useLayoutEffect(() => document.addEventListener("paste", takePaste), []);
  const replacesAll = useRef(false);
  const showsSettings = useStore("showsSettings");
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
        onInput={({ currentTarget, inputType }) => {
          setText(currentTarget.value, {
            isTyped: !inputType?.startsWith("insertFrom"),
            replacesAll: replacesAll.current,
            isUndo: inputType === "historyUndo",
          });
          // The page's own edits are not announced beforehand.
          replacesAll.current = false;
        }}
      />
      <div class="row">
        <FilePicker id="files" label={input.addFiles} />
        <FilePicker id="folder" label={input.addFolder} isFolder />
        <button type="button" aria-expanded={showsSettings} onClick={() => update({ showsSettings: !showsSettings })}>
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
          const files = chosenFiles(currentTarget.files);
          if (isFolder) whileBusy(addInNameOrder(files));
          else addFiles(files);
          // Otherwise choosing the same file again would be no change.
          currentTarget.value = "";
        }}
      />
    </label>
  );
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
        whileBusy(droppedFiles(event.dataTransfer).then(addInNameOrder, () => alert(strings().input.dropFailed)));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, drag);
  }, []);
  return isDragging;
}
