import { computed, signal } from "@preact/signals-core";
import { type Chunk, decodeChunk } from "./chunk";
import { inflate } from "./inflate";
import { pieceAt } from "./search";
import type { Connection, PieceName, Source } from "./source";
import type { EntryRow, Manifest, Overview } from "./types";

/** The most pieces that may be on their way at once. */
const WINDOW = 8;
/** Decoded chunks kept around the playhead. */
export const KEPT_CHUNKS = 24;

/** The part of one hour that has reached the browser, and the asking for the rest. */
export class Hour {
  readonly manifest: Manifest;
  readonly connection = signal<Connection>("connecting");
  /** Null until it has loaded. */
  readonly overview = signal<Overview | null>(null);
  /** Why some of the hour could not be loaded. */
  readonly error = signal<string | null>(null);
  /** An import has changed this hour since it was opened. */
  readonly outdated = signal(false);
  /** Counts the pieces that have arrived, for whoever waits on one. */
  readonly arrivals = signal(0);

  readonly #pages = signal<readonly (EntryRow[] | undefined)[]>([]);
  /** The entries loaded so far, in order: those near the playhead first, and soon all. */
  readonly entries = computed(() => this.#pages.value.flatMap((page) => page ?? []));

  readonly #chunkStarts: readonly number[];
  readonly #pageStarts: readonly number[];
  readonly #chunks = new Map<number, Chunk>();
  readonly #decoding = new Set<PieceName>();
  #awaited: PieceName[] = [];
  #window = { start: 0, end: 0 };
  #overviewState: "unasked" | "asked" | "failed" = "unasked";
  #allPagesHeld = false;

  constructor(readonly source: Source) {
    this.manifest = source.manifest;
    this.#chunkStarts = this.manifest.world?.chunks ?? [];
    this.#pageStarts = this.manifest.transcript?.pages ?? [];
    source.open({
      onPiece: (name, bytes) =>
        this.#receive(name, bytes).catch((error: Error) => {
          this.error.value = `Its piece ${name} cannot be read. ${error.message}`;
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

  chunkAt(t: number): Chunk | undefined {
    return this.#chunks.get(pieceAt(this.#chunkStarts, t));
  }

  /** Whether the world and the transcript at `t` have both arrived. */
  holds(t: number): boolean {
    return this.#missing(t, t).length === 0;
  }

  /** Asks for what lies between two moments, then for the rest of the transcript. */
  request(start: number, end: number): void {
    this.#window = { start, end };
    const wanted = this.#missing(start, end);
    if (this.holds(start)) {
      this.#requestOverview();
      wanted.push(...this.#missingPages(-Infinity, Infinity).map(({ name }) => name));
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
    // This runs for every picture, and a long transcript has hundreds of pages.
    if (this.#allPagesHeld) return [];
    const pages = this.#pages.peek();
    const pieces = overlapping("transcript", this.#pageStarts, start, end);
    return pieces.filter(({ index }) => !pages[index]);
  }

  async #receive(name: PieceName, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const [kind, index] = name.split("/");
    this.#awaited = this.#awaited.filter((other) => other !== name);
    this.#decoding.add(name);
    if (kind === "world") this.#keepChunk(Number(index), await decodeChunk(bytes));
    else this.#keepPage(Number(index), await new Response(await inflate(bytes)).json());
    this.#decoding.delete(name);
    this.arrivals.value++;
    this.request(this.#window.start, this.#window.end);
  }

  #keepChunk(index: number, chunk: Chunk): void {
    this.#chunks.set(index, chunk);
    if (this.#chunks.size <= KEPT_CHUNKS) return;
    const here = pieceAt(this.#chunkStarts, this.#window.start);
    const distance = (other: number) => Math.abs(other - here);
    this.#chunks.delete([...this.#chunks.keys()].sort((a, b) => distance(b) - distance(a))[0]);
  }

  #keepPage(index: number, rows: EntryRow[]): void {
    const pages = [...this.#pages.peek()];
    pages[index] = rows;
    this.#allPagesHeld = this.#pageStarts.every((_, page) => pages[page]);
    this.#pages.value = pages;
  }

  #requestOverview(): void {
    if (this.#overviewState !== "unasked") return;
    this.#overviewState = "asked";
    this.source.overview().then(
      (overview) => {
        this.overview.value = overview;
      },
      (error: Error) => {
        this.#overviewState = "failed";
        this.error.value = error.message;
      },
    );
  }

  /** The server is back, and its absence may be why the overview failed. */
  #retryOverview(): void {
    this.error.value = null;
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
