import { type Chunk, decodeChunk } from "./chunk";

export type DecodeRequest = { id: number; bytes: Uint8Array<ArrayBuffer> };
export type DecodeResult = { id: number; chunk?: Chunk; error?: unknown };

addEventListener("message", async ({ data: { id, bytes } }: MessageEvent<DecodeRequest>) => {
  try {
    const chunk = await decodeChunk(bytes);
    postMessage({ id, chunk } satisfies DecodeResult, { transfer: [chunk.times.buffer] });
  } catch (error) {
    postMessage({ id, error } satisfies DecodeResult);
  }
});
