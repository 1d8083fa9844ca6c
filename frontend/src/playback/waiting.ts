/** Waits for parts of an hour that no playhead is asking for. */

import { effect } from "@preact/signals-core";
import type { Chunk } from "./chunk";
import type { Hour } from "./hour";
import type { Span } from "./types";

/** Waits until `read` finds something in the hour. Rejects if it never will, or on `signal`. */
export async function whenLoaded<T>(
  hour: Hour,
  read: () => T | false | null | undefined,
  signal: AbortSignal,
): Promise<T> {
  signal.throwIfAborted();
  let stop = () => {};
  return new Promise<T>((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    const stopWatching = effect(() => {
      void hour.arrivals.value;
      const found = read();
      if (found) resolve(found);
      else if (hour.error.value) reject(new Error(hour.error.value));
      else if (hour.outdated.value || hour.connection.value === "gone") {
        reject(new Error("This hour has been changed or deleted. Reload the page."));
      }
    });
    stop = () => {
      signal.removeEventListener("abort", abort);
      stopWatching();
    };
  }).finally(() => stop());
}

/** The chunks that cover a range, in order. It takes over the hour's requests. */
export async function loadChunks(
  hour: Hour,
  [start, end]: Span,
  signal: AbortSignal,
): Promise<Chunk[]> {
  const later = hour.manifest.world?.chunks.slice(1).filter((t) => start < t && t <= end) ?? [];
  const chunks: Chunk[] = [];
  for (const t of [start, ...later]) {
    hour.request(t, end, false);
    chunks.push(await whenLoaded(hour, () => hour.chunkAt(t), signal));
  }
  return chunks;
}
