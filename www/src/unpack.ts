// Opens what the bundler packed.

export function unpack(packed: string): Response {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export async function compileWasm(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await unpack(PACKED_WASM).arrayBuffer());
}
