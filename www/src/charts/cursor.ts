// The point that the reader has chosen on a chart, and the period being dragged. Rust has worded the values.

import type { Zoom } from "../generated/workbench.js";
import { addShape } from "./picture.js";

interface Point {
  x: number;
  y: number;
  label: string;
  /** Text that the `from` and `until` settings accept. */
  time: string | null;
  /** Set when the point stands for a period that begins at `time`. */
  until?: string;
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
  /** The points lie in rows, as bars and cells do. Otherwise they run from left to right. */
  hasRows: boolean;
  points: Point[];
  bands: Band[];
}

export type OnPeriod = (period: Zoom) => void;

/** A band may be narrower than a finger, or lie between two points. In the chart's own units. */
const BAND_REACH = 8;

function addMarker(svg: SVGSVGElement, tag: string): (attributes?: Record<string, number>) => void {
  const shape = addShape(svg, tag, { class: "cursor" });
  return (attributes) => {
    shape.classList.toggle("shown", attributes !== undefined);
    for (const [name, value] of Object.entries(attributes ?? {})) shape.setAttribute(name, String(value));
  };
}

/** `index` is the chosen point. `anchor` is the point where a period began, while one is being chosen. */
export class Cursor {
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
    this.drawBand = addMarker(svg, "rect");
    this.drawDot = addMarker(svg, "circle");
  }

  nearest({ clientX, clientY }: PointerEvent): number {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return this.closestTo(at);
  }

  /** In a chart of rows the vertical distance decides. In any other chart it only breaks ties. */
  private closestTo(at: { x: number; y: number }): number {
    const [across, down] = this.geometry.hasRows ? [1e-3, 1] : [1, 1e-3];
    const distances = this.geometry.points.map(({ x, y }) => Math.abs(x - at.x) * across + Math.abs(y - at.y) * down);
    return distances.indexOf(Math.min(...distances));
  }

  /** Where a key leads. End is the last snapshot, and only the arrows go on into a forecast. */
  afterKey(key: string): number | undefined {
    const { points, hasRows } = this.geometry;
    const at = this.index ?? -1;
    const here = points[Math.max(at, 0)];
    if (!here) return undefined;
    const isGrid = hasRows && points.some((point, index) => point.y === points[index + 1]?.y);
    const lane = [...points.keys()].filter((index) => !isGrid || points[index]?.y === here.y);
    const [first = 0, last = 0] = [lane[0], lane.at(-1)];
    const along = (steps: number) => Math.min(Math.max(at + steps, first), last);
    const across = (step: number) => {
      if (!isGrid || at < 0) return along(step);
      const { y } = points[step > 0 ? last + 1 : first - 1] ?? here;
      return this.closestTo({ x: here.x, y });
    };
    const moves: Record<string, number> = {
      ArrowRight: along(1),
      ArrowLeft: along(-1),
      ArrowDown: across(1),
      ArrowUp: across(-1),
      PageDown: along(10),
      PageUp: along(-10),
      Home: first,
      End: lane.filter((index) => points[index]?.time).at(-1) ?? last,
    };
    return moves[key];
  }

  /** The band at the point; of several, the closest and then the narrowest. None while a period is being chosen. */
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

  /** Gives up the period and keeps the point. */
  release(): void {
    this.anchor = undefined;
    this.show(this.index);
  }

  /** Ends the choice of a period, and reports it if it spans two times. A single point stands for its band. */
  finish(onPeriod: OnPeriod): void {
    const zoom = this.band()?.zoom;
    const ends = [this.anchor ?? this.index ?? 0, this.index ?? 0].map((index) => this.geometry.points[index]?.x ?? 0);
    const within = this.geometry.points.filter(
      ({ x, time }) => time && x >= Math.min(...ends) && x <= Math.max(...ends),
    );
    within.sort((a, b) => a.x - b.x);
    const [from, until] = [within[0]?.time, within.at(-1)?.until ?? within.at(-1)?.time];
    this.release();
    if (zoom) onPeriod(zoom);
    else if (ends[0] !== ends[1] && from && until && from !== until) onPeriod({ from, until, view: null });
  }
}
