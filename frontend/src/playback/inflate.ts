export function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  // Not through a Blob, which takes the bytes to the browser's main process and back.
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}
