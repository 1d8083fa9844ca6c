import { decodeChunk } from "./chunk";
import type { Answer, Question } from "./decoder";

addEventListener("message", async ({ data: { id, bytes } }: MessageEvent<Question>) => {
  try {
    const chunk = await decodeChunk(bytes);
    postMessage({ id, chunk } satisfies Answer, { transfer: [chunk.times.buffer] });
  } catch (error) {
    postMessage({ id, error } satisfies Answer);
  }
});
