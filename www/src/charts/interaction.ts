// Makes one of Rust's charts answer the pointer and the keyboard.

import type { Strings } from "../strings/en.js";
import { Cursor, type OnPeriod } from "./cursor.js";
import { savePicture } from "./picture.js";

/** A pointer that has moved fewer pixels than this was clicked, not dragged. */
const CLICK_PIXELS = 4;
const TAP_PIXELS = 12;

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, fields: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), fields);
}

function followPointer(svg: SVGSVGElement, cursor: Cursor, onPeriod: OnPeriod): void {
  let pressedAt = 0;
  let wasShown = false;
  svg.onpointermove = (event) => cursor.show(cursor.nearest(event));
  svg.onpointerdown = (event) => {
    const shown = cursor.band();
    cursor.show(cursor.nearest(event));
    wasShown = shown === cursor.band();
    if (cursor.isTimed && event.button === 0) {
      cursor.anchor = cursor.index;
      pressedAt = event.clientX;
      svg.setPointerCapture(event.pointerId);
    }
  };
  svg.onpointerup = (event) => {
    if (cursor.anchor === undefined) return;
    const isClick = Math.abs(event.clientX - pressedAt) < (event.pointerType === "mouse" ? CLICK_PIXELS : TAP_PIXELS);
    if (isClick) cursor.anchor = cursor.index;
    // A finger cannot point without pressing, so its first tap on an incident only reads it.
    if (isClick && event.pointerType === "touch" && !wasShown) cursor.release();
    else cursor.finish(onPeriod);
  };
  svg.onpointercancel = () => cursor.release();
  // A finger leaves as soon as it lifts, and its reading should stay.
  svg.onpointerleave = (event) => event.pointerType === "mouse" && cursor.show(undefined);
}

function followKeys(svg: SVGSVGElement, cursor: Cursor, onPeriod: OnPeriod): void {
  const hide = () => {
    cursor.anchor = undefined;
    cursor.show(undefined);
  };
  svg.tabIndex = 0;
  svg.onfocus = () => cursor.show(cursor.index);
  svg.onblur = hide;
  svg.onkeydown = (event) => {
    const next = cursor.afterKey(event.key);
    if (event.key === "Enter") cursor.finish(onPeriod);
    else if (event.key === "Escape") hide();
    else if (next !== undefined && !event.altKey && !event.metaKey) {
      cursor.anchor = event.shiftKey && cursor.isTimed ? (cursor.anchor ?? cursor.index ?? 0) : undefined;
      cursor.show(next);
      event.preventDefault();
    }
  };
}

export function makeInteractive(figure: HTMLElement, words: Strings["chart"], onPeriod: OnPeriod): void {
  const svg = figure.querySelector("svg");
  if (!svg || !figure.dataset.points) return;
  const readout = element("output", {});
  const cursor = new Cursor(svg, JSON.parse(figure.dataset.points), (point, band) => {
    const about = band ? [band.label, band.zoom ? words.zoomHint : ""].join(" ").trim() : "";
    readout.replaceChildren(point?.label ?? hint(), element("span", { className: "hint", textContent: about }));
    readout.classList.toggle("hint", point === undefined);
    svg.classList.toggle("can-zoom", Boolean(band?.zoom));
  });
  const hint = () => {
    if (svg.matches(":focus-visible")) return cursor.isTimed ? words.timedKeys : words.keys;
    return cursor.isTimed ? words.drag : "";
  };
  cursor.show(undefined);
  followPointer(svg, cursor, onPeriod);
  followKeys(svg, cursor, onPeriod);
  const buttons = (["svg", "png"] as const).map((format) =>
    element("button", {
      type: "button",
      textContent: format.toUpperCase(),
      ariaLabel: words.saveAs(format.toUpperCase()),
      onclick: () => savePicture(figure, svg, format),
    }),
  );
  figure.appendChild(element("div", { className: "chart-tools" })).append(readout, ...buttons);
}
