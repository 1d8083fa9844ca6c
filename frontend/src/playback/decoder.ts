/** Decodes chunks in a worker: a crowded world at speed takes a whole core. */

import type { Chunk } from "./chunk";
import type { DecodeRequest, DecodeResult } from "./decoder.worker";
// Inline, because a sandboxed frame or a local file may not start a worker from an address.
import DecoderWorker from "./decoder.worker?worker&inline";

const waiting = new Map<number, (answer: DecodeResult) => void>();
let nextId = 0;
let worker: Worker | undefined;

/** Transfers the bytes to the worker, so the caller can no longer use them. */
export function decodeChunk(bytes: Uint8Array<ArrayBuffer>): Promise<Chunk> {
  const id = nextId++;
  worker ??= startWorker();
  worker.postMessage({ id, bytes } satisfies DecodeRequest, [bytes.buffer]);
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ chunk, error }) => (chunk ? resolve(chunk) : reject(error)));
  });
}

function startWorker(): Worker {
  const started = new DecoderWorker();
  started.onmessage = ({ data }: MessageEvent<DecodeResult>) => settle(data);
  started.onerror = () => {
    worker = undefined;
    const error = new Error("The site's content security policy must allow `worker-src blob:`.");
    for (const id of waiting.keys()) settle({ id, error });
  };
  return started;
}

function settle(answer: DecodeResult): void {
  waiting.get(answer.id)?.(answer);
  waiting.delete(answer.id);
}
