import { batch, computed, type Signal, signal } from "@preact/signals-core";
import type {
  EntryRow,
  Explanation,
  Growth,
  LiveMessage,
  LiveState,
  Manifest,
  Overview,
} from "../api/schema";
import { pieceAt } from "./binary-search";
import type { Chunk } from "./chunk";
import { decodeChunk } from "./decoder";
import { changed, GrownRows, type Outline } from "./growth";
import { inflate } from "./inflate";
import type { Connection, PieceName, Source } from "./source";

/** The most pieces that may be on their way at once. */
const WINDOW = 8;
/** Decoded chunks kept around the playhead. */
export const KEPT_CHUNKS = 24;

/** Holds the loaded parts of one hour, and requests the rest. */
export class Hour {
  /** A live hour's growth changes it in place. `duration` is the signal of that. */
  readonly manifest: Manifest;
  readonly duration: Signal<number>;
  /** Null unless the hour is live and this page follows it. `heardAt` is a `Date.now()`. */
  readonly live = signal<(LiveState & { heardAt: number }) | null>(null);
  /** The first moment: 0, unless this is a clip. */
  readonly start: number;
  readonly connection = signal<Connection>("connecting");
  readonly overview = signal<Overview | null>(null);
  /** Null until it has loaded, and without a recording. */
  readonly explanation = signal<Explanation | null>(null);
  /** Why it did not load. The hour plays without it. */
  readonly explanationError = signal<string | null>(null);
  /** Why some of the hour could not be loaded. */
  readonly error = signal<string | null>(null);
  /** An import has changed this hour since it was opened. */
  readonly outdated = signal(false);
  /** Counts the pieces that have arrived, so that an effect can wait for one. */
  readonly arrivals = signal(0);

  readonly #pages = new Map<number, EntryRow[]>();
  /** The pages that `entries` lists. */
  readonly #listed = signal<ReadonlyMap<number, EntryRow[]>>(new Map());
  /** The entries loaded so far, in order: those near the playhead first, and soon all. */
  readonly entries = computed(() =>
    [...this.#listed.value].sort(([a], [b]) => a - b).flatMap(([, rows]) => rows),
  );

  readonly #entriesById = computed(() => new Map(this.entries.value.map((row) => [row.id, row])));

  #chunkStarts: readonly number[];
  #pageStarts: readonly number[];
  readonly #grownRows = new GrownRows();
  #outline: Outline | undefined;
  /** Each growth waits for the one before it. */
  #growing = Promise.resolve();
  readonly #chunks = new Map<number, Chunk>();
  readonly #decoding = new Set<PieceName>();
  #awaited: PieceName[] = [];
  #window = { start: 0, end: 0, andTheRest: false };
  #overviewState: "unasked" | "asked" | "failed" = "unasked";

  constructor(readonly source: Source) {
    this.manifest = source.manifest;
    this.start = this.manifest.start ?? 0;
    this.#chunkStarts = this.manifest.world?.chunks ?? [];
    this.#pageStarts = this.manifest.transcript?.pages ?? [];
    this.duration = signal(this.manifest.duration);
    if (source.follows && this.manifest.live) this.#hear(this.manifest.live);
    source.open({
      onLive: (message) => {
        this.#growing = this.#growing
          .then(() => this.#apply(message))
          .catch((error: Error) => {
            this.error.value = error.message;
          });
        return this.#growing;
      },
      onPiece: (name, bytes) =>
        this.#receive(name, bytes).catch((error: Error) => {
          this.error.value = `${error.message} (${name})`;
        }),
      onConnection: (state) => {
        this.connection.value = state;
        if (state === "open" && this.#overviewState === "failed") this.#retryOverview();
      },
      onOutdated: () => {
        this.outdated.value = true;
      },
    });
  }

  /** The last moment that can be shown live. */
  get edge(): number {
    return this.live.peek()?.edge ?? this.duration.peek();
  }

  /** Undefined until it has loaded. */
  entry(id: number): EntryRow | undefined {
    return this.#entriesById.value.get(id);
  }

  chunkAt(t: number): Chunk | undefined {
    return this.#chunks.get(pieceAt(this.#chunkStarts, t));
  }

  /** Whether the world at `t` has arrived, and the transcript too unless it was left out. */
  holds(t: number): boolean {
    return this.#missing(t, t).length === 0;
  }

  /**
   * Asks for what lies between two moments, then for the overview and the whole transcript.
   * Without `andTheRest`, it asks only for the world.
   */
  request(start: number, end: number, andTheRest = true): void {
    this.#window = { start, end, andTheRest };
    this.#listPages(start, end);
    const wanted = this.#missing(start, end);
    if (andTheRest && (this.chunkAt(start) || this.holds(start))) {
      this.#requestOverview();
      const here = pieceAt(this.#pageStarts, start);
      const rest = this.#missingPages(-Infinity, Infinity);
      rest.sort((a, b) => Math.abs(a.index - here) - Math.abs(b.index - here));
      wanted.push(...rest.map(({ name }) => name));
    }
    const next = [...new Set(wanted)].filter((name) => !this.#decoding.has(name)).slice(0, WINDOW);
    // Asking again for a piece that is on its way would have it sent twice.
    if (next.length === 0 || this.#awaited.includes(next[0])) return;
    this.#awaited = next;
    this.source.want(next);
  }

  close(): void {
    this.source.close();
  }

  /** The pieces that overlap a range and have not arrived, in time order. */
  #missing(start: number, end: number): PieceName[] {
    const chunks = overlapping("world", this.#chunkStarts, start, end)
      .slice(0, KEPT_CHUNKS / 2)
      .filter(({ index }) => !this.#chunks.has(index));
    return [...chunks, ...this.#missingPages(start, end)]
      .sort((a, b) => a.t - b.t)
      .map(({ name }) => name);
  }

  #missingPages(start: number, end: number): Piece[] {
    if (!this.#window.andTheRest) return [];
    // This runs for every picture, and a long transcript has hundreds of pages.
    if (this.#pages.size === this.#pageStarts.length) return [];
    const pieces = overlapping("transcript", this.#pageStarts, start, end);
    return pieces.filter(({ index }) => !this.#pages.has(index));
  }

  async #receive(name: PieceName, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const [kind, index] = name.split("/");
    this.#awaited = this.#awaited.filter((other) => other !== name);
    this.#decoding.add(name);
    if (kind === "world") {
      const chunk = await decodeChunk(bytes);
      // One that came with growth meanwhile is the newer.
      if (!this.#chunks.has(Number(index))) this.#keepChunk(Number(index), chunk);
    } else {
      const rows = await new Response(await inflate(bytes)).json();
      this.#pages.set(Number(index), this.#grownRows.over(Number(index), rows));
    }
    this.#decoding.delete(name);
    this.#arrived();
  }

  #arrived(): void {
    this.request(this.#window.start, this.#window.end, this.#window.andTheRest);
    this.arrivals.value++;
  }

  #hear(live: LiveState): void {
    this.live.value = { ...live, heardAt: Date.now() };
  }

  async #apply({ growth, changes }: LiveMessage): Promise<void> {
    if (growth) {
      const bytes = growth.chunks.map((text) =>
        Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
      );
      const chunks = await Promise.all(bytes.map(decodeChunk));
      batch(() => this.#grow(growth, chunks));
    }
    if (!changes) return;
    const outline = changes.reduce(changed, this.#outline as Outline);
    this.#outline = outline;
    batch(() => {
      this.overview.value = outline.overview;
      this.explanation.value = outline.explanation;
      // An agent has joined, which only a new manifest describes.
      if (outline.agents > (this.manifest.company?.length || 1)) this.outdated.value = true;
    });
  }

  #grow(growth: Growth, lastChunks: Chunk[]): void {
    const { world, transcript } = this.manifest;
    this.#chunkStarts = [...this.#chunkStarts.slice(0, growth.first_chunk), ...growth.chunk_starts];
    for (const index of this.#chunks.keys()) {
      if (index >= growth.first_chunk) this.#chunks.delete(index);
    }
    lastChunks.forEach((chunk, i) => {
      this.#keepChunk(this.#chunkStarts.length - lastChunks.length + i, chunk);
    });

    // Every entry of a new page comes with the growth.
    for (let index = this.#pageStarts.length; index < growth.pages.length; index++) {
      this.#pages.set(index, []);
    }
    for (const index of this.#pages.keys()) {
      if (index >= growth.pages.length) this.#pages.delete(index);
    }
    this.#pageStarts = growth.pages;
    if (this.#grownRows.add(growth, this.#pages)) this.#listed.value = new Map(this.#pages);

    if (world) world.chunks = [...this.#chunkStarts];
    if (transcript) Object.assign(transcript, { entries: growth.entries, pages: growth.pages });
    this.manifest.duration = this.duration.value = growth.duration;
    this.#hear(growth.live);
    this.#arrived();
  }

  #keepChunk(index: number, chunk: Chunk): void {
    this.#chunks.set(index, chunk);
    if (this.#chunks.size <= KEPT_CHUNKS) return;
    const here = pieceAt(this.#chunkStarts, this.#window.start);
    const distance = (other: number) => Math.abs(other - here);
    this.#chunks.delete([...this.#chunks.keys()].sort((a, b) => distance(b) - distance(a))[0]);
  }

  /**
   * Each change of `entries` makes its readers scan all of it. So pages that the playhead does not
   * need are added only once they double the list, which keeps the total work linear.
   */
  #listPages(start: number, end: number): void {
    const [pages, listed] = [this.#pages, this.#listed.peek()];
    if (pages.size === listed.size) return;
    const needed = overlapping("transcript", this.#pageStarts, start, end).some(
      ({ index }) => pages.has(index) && !listed.has(index),
    );
    if (needed || pages.size >= Math.min(2 * listed.size, this.#pageStarts.length)) {
      this.#listed.value = new Map(pages);
    }
  }

  #requestOverview(): void {
    if (this.#overviewState !== "unasked") return;
    this.#overviewState = "asked";
    if (this.live.peek()) return; // Both come on the socket.
    this.#load(this.source.overview(), this.overview, this.error);
    if (!this.manifest.world) return;
    this.#load(this.source.explanation(), this.explanation, this.explanationError);
  }

  #load<T>(answer: Promise<T>, value: Signal<T | null>, error: Signal<string | null>): void {
    error.value = null;
    answer.then(
      (loaded) => {
        value.value = loaded;
      },
      ({ message }: Error) => {
        this.#overviewState = "failed";
        error.value = message;
      },
    );
  }

  /** Tries again after a reconnection, since the outage may be why the overview failed. */
  #retryOverview(): void {
    this.#overviewState = "unasked";
    this.#requestOverview();
  }
}

interface Piece {
  name: PieceName;
  index: number;
  /** When it is first needed. */
  t: number;
}

function overlapping(
  kind: "world" | "transcript",
  starts: readonly number[],
  start: number,
  end: number,
): Piece[] {
  const first = pieceAt(starts, start);
  return starts.slice(first, pieceAt(starts, end) + 1).map((t, i) => ({
    name: `${kind}/${first + i}`,
    index: first + i,
    t: i === 0 ? start : t,
  }));
}
