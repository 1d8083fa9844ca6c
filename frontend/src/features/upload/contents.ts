/** The bytes of a file, whether it lies on the disk or in an archive. */

export interface Contents {
  path: string;
  size: number;
  link?: boolean;
  read(offset: number): AsyncIterable<Uint8Array>;
}

/** The last part waits for the file's end, which is where an archive's checksum is tested. */
export async function* partsOf(file: Contents, start: number, partSize: number) {
  const partAt = (offset: number) => new Uint8Array(Math.min(partSize, file.size - offset));
  let [offset, part, filled] = [start, partAt(start), 0];
  try {
    for await (let chunk of file.read(start)) {
      while (chunk.length > 0) {
        if (filled === part.length) {
          if (offset + filled === file.size) throw new Error("too long");
          yield { offset, bytes: part.buffer };
          [offset, part, filled] = [offset + filled, partAt(offset + filled), 0];
        }
        const piece = chunk.subarray(0, part.length - filled);
        part.set(piece, filled);
        filled += piece.length;
        chunk = chunk.subarray(piece.length);
      }
    }
    if (offset + filled < file.size) throw new Error("too short");
  } catch (cause) {
    throw new Error(`${file.path} has changed, is damaged or cannot be read.`, { cause });
  }
  yield { offset, bytes: part.buffer };
}

/** Safari cannot iterate over a stream. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
    reader.releaseLock();
  }
}

export async function* skipping(count: number, chunks: AsyncIterable<Uint8Array>) {
  let left = count;
  for await (const chunk of chunks) {
    if (left < chunk.length) yield chunk.subarray(left);
    left = Math.max(left - chunk.length, 0);
  }
}
