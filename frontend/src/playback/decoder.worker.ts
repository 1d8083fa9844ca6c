import { type Chunk, decodeChunk } from "./chunk";

export type Question = { id: number; bytes: Uint8Array<ArrayBuffer> };
export type Answer = { id: number; chunk?: Chunk; error?: unknown };

addEventListener("message", async ({ data: { id, bytes } }: MessageEvent<Question>) => {
  try {
    const chunk = await decodeChunk(bytes);
    postMessage({ id, chunk } satisfies Answer, { transfer: [chunk.times.buffer] });
  } catch (error) {
    postMessage({ id, error } satisfies Answer);
  }
});
