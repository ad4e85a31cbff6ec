// Opens what the bundler packed.

declare global {
  interface Uint8ArrayConstructor {
    fromBase64?(base64: string): Uint8Array<ArrayBuffer>;
  }
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  // Browsers from before 2025 and Node lack it. The loop takes twenty times as long.
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function unpack(packed: string, type: string): Response {
  const bytes = new Response(decode(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "content-type": type } });
}

export function unpackText(packed: string): Promise<string> {
  return unpack(packed, "text/plain").text();
}
