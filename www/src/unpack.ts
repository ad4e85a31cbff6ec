// Opens what the bundler packed.

export function decode(base64: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(bytes).body as ReadableStream<Uint8Array<ArrayBuffer>>;
}

export function unpackText(packed: string): Promise<string> {
  return new Response(decode(packed).pipeThrough(new DecompressionStream("gzip"))).text();
}
