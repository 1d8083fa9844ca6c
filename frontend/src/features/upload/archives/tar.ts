import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { type Contents, chunksOf, skipping } from "../contents";
import { CannotOpen } from "./cannot-open";

/** It is read once for its list, and again for the files that the server asks for. */
export async function membersOf(archive: File): Promise<Contents[]> {
  const cursor = new Cursor(archive);
  const members: Contents[] = [];
  try {
    for await (const { index, header } of entriesOf(archive)) {
      if (header.type === "directory") continue;
      const read = (offset: number) => skipping(offset, cursor.read(index));
      members.push({ path: header.name, size: header.size, link: header.type !== "file", read });
    }
  } catch {
    // Browsers have no bzip2 or xz, and refuse some gzip that other programs take.
    throw new CannotOpen(archive);
  }
  return members;
}

type Entry = ParsedTarEntry & { index: number };

/** A tar can only be read forwards, so readers take turns, and going back means starting again. */
class Cursor {
  #entries: AsyncGenerator<Entry> | undefined;
  #passed = Number.POSITIVE_INFINITY;
  #free: Promise<void> = Promise.resolve();

  constructor(readonly archive: File) {}

  async *read(index: number): AsyncGenerator<Uint8Array> {
    const turn = this.#free;
    let release = () => {};
    this.#free = new Promise((resolve) => {
      release = resolve;
    });
    try {
      await turn;
      yield* chunksOf(await this.#bodyOf(index));
      this.#passed = index;
    } finally {
      release();
    }
  }

  async #bodyOf(index: number): Promise<ReadableStream<Uint8Array>> {
    if (!this.#entries || index <= this.#passed) {
      await this.#entries?.return(undefined);
      this.#entries = entriesOf(this.archive);
    }
    this.#passed = Number.POSITIVE_INFINITY; // A read that breaks off leaves the decoder unusable.
    for (;;) {
      const { done, value } = await this.#entries.next();
      if (done) throw new Error("the archive has changed");
      if (value.index === index) return value.body;
    }
  }
}

/** Asking for the next entry skips what is left of this one. */
async function* entriesOf(archive: File): AsyncGenerator<Entry> {
  // A browser that inflates a download may leave its name as it was.
  const [first, second] = new Uint8Array(await archive.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  const bytes = archive.stream();
  const tar = isGzip ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
  let index = 0;
  for await (const entry of chunksOf(tar.pipeThrough(createTarDecoder({ strict: true })))) {
    yield { ...entry, index: index++ };
    // Cancelling a body would cut off a later one, if the decoder has already reached that.
    await entry.body.pipeTo(new WritableStream());
  }
}
