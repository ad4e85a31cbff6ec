// Makes one of Rust's charts answer the pointer and the keyboard. The values arrive already worded.

import type { Zoom } from "../generated/workbench.js";
import type { Strings } from "../strings/en.js";
import { addShape, savePicture } from "./picture.js";

interface Point {
  x: number;
  y: number;
  label: string;
  /** Text that the `from` and `until` settings accept. */
  time: string | null;
}

/** An incident. */
interface Band {
  left: number;
  right: number;
  label: string;
  zoom: Zoom | null;
}

interface Geometry {
  plot: [left: number, top: number, right: number, bottom: number];
  points: Point[];
  bands: Band[];
}

type OnRange = (period: Zoom) => void;

/** A band may be narrower than a finger, or lie between two points. In the chart's own units. */
const BAND_REACH = 8;
/** A pointer that has moved fewer pixels than this was clicked, not dragged. */
const CLICK_SLIP = 4;

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, fields: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), fields);
}

function mark(svg: SVGSVGElement, tag: string): (attributes?: Record<string, number>) => void {
  const shape = addShape(svg, tag, { class: "cursor" });
  return (attributes) => {
    shape.classList.toggle("shown", attributes !== undefined);
    for (const [name, value] of Object.entries(attributes ?? {})) shape.setAttribute(name, String(value));
  };
}

/** The point under examination, and the point where a range began, if one is being chosen. */
class Cursor {
  index: number | undefined;
  anchor: number | undefined;
  readonly isTimed: boolean;
  private readonly drawBand;
  private readonly drawDot;

  constructor(
    private readonly svg: SVGSVGElement,
    readonly geometry: Geometry,
    private readonly readout: (point: Point | undefined, band: Band | undefined) => void,
  ) {
    this.isTimed = geometry.points.some(({ time }) => time !== null);
    this.drawBand = mark(svg, "rect");
    this.drawDot = mark(svg, "circle");
  }

  nearest({ clientX, clientY }: PointerEvent): number {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const { points } = this.geometry;
    // Among horizontal bars the height chooses; elsewhere it only breaks ties.
    const [across, down] = isAscending(points, "y") && !isAscending(points, "x") ? [1e-3, 1] : [1, 1e-3];
    const distances = points.map(({ x, y }) => Math.abs(x - at.x) * across + Math.abs(y - at.y) * down);
    return distances.indexOf(Math.min(...distances));
  }

  /** The band at the point; of several, the closest and then the narrowest. None while a range is being chosen. */
  band(): Band | undefined {
    const point = this.geometry.points[this.index ?? -1];
    if (!point || (this.anchor ?? this.index) !== this.index) return undefined;
    const distance = ({ left, right }: Band) => Math.max(left - point.x, point.x - right, 0);
    const near = this.geometry.bands.filter((band) => distance(band) <= BAND_REACH);
    return near.sort((a, b) => distance(a) - distance(b) || a.right - a.left - (b.right - b.left))[0];
  }

  show(index: number | undefined): void {
    const { points, plot } = this.geometry;
    this.index = index === undefined ? undefined : Math.min(Math.max(index, 0), points.length - 1);
    const point = points[this.index ?? -1];
    const start = points[this.anchor ?? -1] ?? point;
    this.readout(point, this.band());
    this.drawDot(point && { cx: point.x, cy: point.y, r: 8 });
    if (!point || !start || !this.isTimed) this.drawBand();
    else {
      const [x, width] = [Math.min(start.x, point.x), Math.abs(start.x - point.x) || 1];
      this.drawBand({ x, y: plot[1], width, height: plot[3] - plot[1] });
    }
  }

  /** Ends the choice of a range, and reports it if it spans two times. A single point stands for its band. */
  finish(onRange: OnRange): void {
    const zoom = this.band()?.zoom;
    const ends = [this.anchor ?? this.index ?? 0, this.index ?? 0].map((index) => this.geometry.points[index]?.x ?? 0);
    const within = this.geometry.points.filter(
      ({ x, time }) => time && x >= Math.min(...ends) && x <= Math.max(...ends),
    );
    within.sort((a, b) => a.x - b.x);
    const [from, until] = [within[0]?.time, within.at(-1)?.time];
    this.anchor = undefined;
    this.show(this.index);
    if (zoom) onRange(zoom);
    else if (from && until && from !== until) onRange({ from, until, view: null });
  }
}

function isAscending(points: Point[], axis: "x" | "y"): boolean {
  return points.every((point, index) => point[axis] > (points[index - 1]?.[axis] ?? -1));
}

function followPointer(svg: SVGSVGElement, cursor: Cursor, onRange: OnRange): void {
  let pressedAt = 0;
  svg.onpointermove = (event) => cursor.show(cursor.nearest(event));
  svg.onpointerdown = (event) => {
    if (cursor.isTimed && event.button === 0) {
      cursor.anchor = cursor.nearest(event);
      pressedAt = event.clientX;
      svg.setPointerCapture(event.pointerId);
    }
    cursor.show(cursor.nearest(event));
  };
  svg.onpointerup = (event) => {
    if (cursor.anchor === undefined) return;
    if (Math.abs(event.clientX - pressedAt) < CLICK_SLIP) cursor.anchor = cursor.index;
    cursor.finish(onRange);
  };
  svg.onpointercancel = () => {
    cursor.anchor = undefined;
  };
  // A finger leaves as soon as it lifts, and its reading should stay.
  svg.onpointerleave = (event) => event.pointerType === "mouse" && cursor.show(undefined);
}

function followKeys(svg: SVGSVGElement, cursor: Cursor, onRange: OnRange): void {
  const drop = () => {
    cursor.anchor = undefined;
    cursor.show(undefined);
  };
  svg.tabIndex = 0;
  svg.onfocus = () => cursor.show(cursor.index);
  svg.onblur = drop;
  svg.onkeydown = (event) => {
    const at = cursor.index ?? -1;
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      PageDown: at + 10,
      PageUp: at - 10,
      Home: 0,
      End: cursor.geometry.points.length - 1,
    };
    if (event.key === "Enter") cursor.finish(onRange);
    else if (event.key === "Escape") drop();
    else if (event.key in moves) {
      cursor.anchor = event.shiftKey && cursor.isTimed ? (cursor.anchor ?? Math.max(at, 0)) : undefined;
      cursor.show(moves[event.key]);
      event.preventDefault();
    }
  };
}

export function enliven(figure: HTMLElement, words: Strings["chart"], onRange: OnRange): void {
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
  followPointer(svg, cursor, onRange);
  followKeys(svg, cursor, onRange);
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
