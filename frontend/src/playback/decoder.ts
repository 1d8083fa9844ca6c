/** Decodes chunks in a worker: a crowded world at speed takes a whole core. */

import type { Chunk } from "./chunk";
import type { Answer, Question } from "./decoder.worker";
// Inline, because a sandboxed frame or a local file may not start a worker from an address.
import DecoderWorker from "./decoder.worker?worker&inline";

const waiting = new Map<number, (answer: Answer) => void>();
let asked = 0;
let worker: Worker | undefined;

/** Takes the bytes away from the caller. */
export function decodeChunk(bytes: Uint8Array<ArrayBuffer>): Promise<Chunk> {
  const id = asked++;
  worker ??= startWorker();
  worker.postMessage({ id, bytes } satisfies Question, [bytes.buffer]);
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ chunk, error }) => (chunk ? resolve(chunk) : reject(error)));
  });
}

function startWorker(): Worker {
  const started = new DecoderWorker();
  started.onmessage = ({ data }: MessageEvent<Answer>) => settle(data);
  started.onerror = () => {
    worker = undefined;
    const error = new Error("The site's content security policy must allow `worker-src blob:`.");
    for (const id of waiting.keys()) settle({ id, error });
  };
  return started;
}

function settle(answer: Answer): void {
  waiting.get(answer.id)?.(answer);
  waiting.delete(answer.id);
}
