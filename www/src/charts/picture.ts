// Saves a chart as a file that stands alone: with its caption, its legend and the colours that it has on screen.

import { download } from "../transfer.js";

const STYLES = ["fill", "stroke", "stroke-dasharray", "stroke-linejoin", "font-family", "font-size"];
const PNG_SCALE = 2;

/** In the chart's own units. */
const MARGIN = 24;
const LINE = 36;
const FONT_SIZE = 22;
const SWATCH = 34;

export function addShape(parent: Element, tag: string, attributes: Record<string, string | number> = {}): SVGElement {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/** A copy that needs no style sheet. */
function selfStyled(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll("*");
  for (const [index, shape] of copy.querySelectorAll("*").entries()) {
    const style = getComputedStyle(originals[index] as Element);
    for (const name of STYLES) shape.setAttribute(name, style.getPropertyValue(name));
    if (shape.classList.contains("cursor")) shape.remove();
  }
  return copy;
}

function widthOf(line: Element): number {
  const { fontFamily, fontWeight } = getComputedStyle(line);
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return 0;
  context.font = `${fontWeight} ${FONT_SIZE}px ${fontFamily}`;
  return Math.ceil(context.measureText(line.textContent ?? "").width);
}

function compose(figure: HTMLElement, svg: SVGSVGElement): { file: Blob; width: number; height: number } {
  const caption = [...figure.querySelectorAll("figcaption > *")];
  const legend = [...figure.querySelectorAll(".legend li")];
  const chart = svg.viewBox.baseVal;
  const top = MARGIN + caption.length * LINE;
  // SVG does not wrap text, so a long name widens the picture.
  const drawn = svg.getBBox();
  const overhang = Math.ceil(Math.max(0, -drawn.x));
  const plot = overhang + Math.ceil(Math.max(chart.width, drawn.x + drawn.width));
  const widest = Math.max(plot, ...caption.map(widthOf), ...legend.map((item) => SWATCH + widthOf(item)));
  const [width, height] = [widest + 2 * MARGIN, top + chart.height + legend.length * LINE + MARGIN];

  const picture = addShape(document.createElement("div"), "svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  addShape(picture, "rect", { width, height, fill: getComputedStyle(figure).backgroundColor });
  const write = (source: Element, x: number, y: number) => {
    const { color, fontFamily, fontWeight } = getComputedStyle(source);
    const style = { fill: color, "font-family": fontFamily, "font-weight": fontWeight, "font-size": FONT_SIZE };
    addShape(picture, "text", { x, y: y + 20, ...style }).textContent = source.textContent;
  };
  for (const [index, line] of caption.entries()) write(line, MARGIN, MARGIN + index * LINE);
  addShape(picture, "g", { transform: `translate(${MARGIN + overhang} ${top})` }).append(...selfStyled(svg).children);
  for (const [index, item] of legend.entries()) {
    const y = top + chart.height + index * LINE + 8;
    const swatch = getComputedStyle(item.firstElementChild ?? item);
    const isDashed = swatch.borderTopStyle === "dashed";
    const pen = { "stroke-dasharray": isDashed ? "9 6" : "none", "stroke-width": isDashed ? 4 : 14 };
    addShape(picture, "path", { d: `M${MARGIN} ${y + 13}h24`, stroke: swatch.getPropertyValue("--ink"), ...pen });
    write(item, MARGIN + SWATCH, y);
  }
  return { file: new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }), width, height };
}

export async function savePicture(figure: HTMLElement, svg: SVGSVGElement, format: "svg" | "png"): Promise<void> {
  const { file, width, height } = compose(figure, svg);
  const name = `laglens-${figure.dataset.chart}.${format}`;
  if (format === "svg") return download(name, file);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  download(name, await canvas.convertToBlob());
}
