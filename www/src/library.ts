// The npm module: the analysis of the page and the command, for Node and bundlers.

import type { Report } from "./generated/report.js";
import type { Export, Lang } from "./generated/workbench.js";
import { asRefusal, Session, startWasm } from "./worker/session.js";

export type { Export, Lang, Report };

/** Text, or the bytes of a file or an archive. A name appears in notices and in references to lines. */
export type Input = string | Uint8Array | { name: string; content: string | Uint8Array };

export interface Options {
  /** The language of all wording. The default is English. */
  lang?: Lang;
  /** Options of the command without their dashes, such as `{ sla: "5m", exclude: ["test-*"] }`. */
  settings?: Record<string, string | number | boolean | string[]>;
}

/** A wrong setting (`request`), a limit passed (`limit`), or input with nothing to analyse (`unrecognised`). */
export class LagLensError extends Error {
  override readonly name = "LagLensError";

  constructor(
    readonly kind: "request" | "limit" | "unrecognised",
    message: string,
  ) {
    super(message);
  }
}

let ready: Promise<unknown> | undefined;

function add(session: Session, input: Input, index: number): void {
  const isBare = typeof input === "string" || ArrayBuffer.isView(input);
  const { name, content } = isBare ? { name: `input-${index + 1}`, content: input } : input;
  if (typeof content !== "string" && !ArrayBuffer.isView(content)) {
    throw new TypeError("An input is a string, a Uint8Array, or { name, content } with one of those.");
  }
  session.add(name, typeof content === "string" ? new TextEncoder().encode(content) : content);
}

/** One output as text, byte for byte what the command prints. */
export async function render(input: Input | Input[], format: Export, options: Options = {}): Promise<string> {
  const { lang = "en", settings = {} } = options;
  ready ??= startWasm(PACKED_WASM);
  await ready;
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const pairs = given.flatMap(([name, values]) => [values].flat().map((value) => [name, String(value)]));
  const session = new Session();
  try {
    session.configure(JSON.stringify(pairs));
    for (const [index, each] of [input].flat().entries()) add(session, each, index);
    session.analyze(() => {});
    return session.export(lang, format);
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    throw refusal ? new LagLensError(refusal.kind, refusal.message[lang] ?? refusal.message.en) : thrown;
  } finally {
    session.free();
  }
}

/** The diagnosis. JavaScript rounds offsets above 2^53; `render(input, "json")` keeps every digit. */
export async function analyze(input: Input | Input[], options?: Options): Promise<Report> {
  return JSON.parse(await render(input, "json", options));
}
