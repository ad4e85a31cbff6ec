// Takes a paste from anywhere on the page into the paste box, without breaking a line or a table that is there.

import { addFiles, addLongPaste, LONGEST_TEXT } from "./state/input.js";
import { chosenFiles } from "./transfer.js";

/** Edits the selection as the user would, which is the only way to keep the browser's undo. */
function replaceSelection(box: HTMLTextAreaElement, text: string): void {
  box.focus({ preventScroll: true });
  // Chromium takes seconds to insert many lines as text, and drops the last line break of markup. Firefox takes only text.
  const textContent = text.replace(/\n$/, "\n\n");
  const markup = Object.assign(document.createElement("span"), { textContent }).outerHTML;
  if (text === "") document.execCommand("delete");
  else if (!document.execCommand("insertHTML", false, markup)) document.execCommand("insertText", false, text);
}

/** Moves the caret to where `text` can stand, and returns it with the line breaks that it needs there. */
function makeRoom(box: HTMLTextAreaElement, text: string): string {
  const { value, selectionStart: caret } = box;
  const [before = "\n", after = "\n"] = [value[caret - 1], value[caret]];
  const isCorrection = before !== "\n" && after !== "\n" && /^[^\s:]+$/.test(text);
  if (isCorrection) return text;
  if (before === "\n") return after === "\n" || text.endsWith("\n") ? text : `${text}\n`;
  // A table pasted into another would make the rows below it its own, so it goes to the end.
  const place = after === "\n" && !text.trim().includes("\n") ? caret : value.length;
  box.setSelectionRange(place, place);
  return value[place - 1] === "\n" ? text : `\n${text}`;
}

export function takePaste(event: ClipboardEvent): void {
  const box = document.getElementById("input") as HTMLTextAreaElement;
  const field = (event.target as Element).closest?.("input, textarea");
  const data = event.clipboardData;
  if (!data || (field && field !== box)) return;
  const plain = data.getData("text/plain");
  const text = plain || (data.files.length === 0 ? data.getData("text/html") : "");
  if (!field) box.setSelectionRange(box.value.length, box.value.length);
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  if (text === "") {
    addFiles(chosenFiles(data.files));
  } else if (text.length > LONGEST_TEXT) {
    addLongPaste(text, selected, () => replaceSelection(box, ""));
  } else {
    const placed = selected === "" ? makeRoom(box, text) : text;
    requestAnimationFrame(() => box.scrollTo({ left: 0 }));
    if (field && placed === plain && (selected !== "" || box.value === "")) return;
    replaceSelection(box, placed.replaceAll("\r\n", "\n"));
  }
  event.preventDefault();
}
