// Reads a file piece by piece.

const PIECE_BYTES = 1 << 20;

/** Only Chromium and Firefox can read into one buffer again and again, which saves a third of the time. */
function open(blob: Blob): () => Promise<Uint8Array | undefined> {
  const stream = blob.stream();
  try {
    const reader = stream.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(PIECE_BYTES);
    return async () => {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return undefined;
      buffer = value.buffer;
      return value;
    };
  } catch {
    const reader = stream.getReader();
    return async () => (await reader.read()).value;
  }
}

/** Each piece is valid until the next. A file that has gone or changed ends early. */
export async function* pieces(blob: Blob): AsyncGenerator<Uint8Array> {
  const next = open(blob);
  for (;;) {
    const piece = await next().catch(() => undefined);
    if (!piece) return;
    yield piece;
  }
}
