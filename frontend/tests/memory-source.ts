/** An hour held in memory, in the real piece formats, delivered when a test says so. */

import { deflateSync } from "node:zlib";
import type { EntryRow, Explanation, Manifest, Overview } from "../src/api/schema";
import { POSITION_SCALE } from "../src/playback/chunk";
import type { Frame } from "../src/playback/frame";
import { Playback } from "../src/playback/playback";
import type { PieceName, Source, SourceListener } from "../src/playback/source";
import type { Span } from "../src/playback/types";

/** One entity's changes: a time in milliseconds, and its x, or null once it has left. */
export type Track = [ms: number, x: number | null][];

/** A chunk with one entity a track, laid out as `replayer/tracks/codec.py` describes. */
export function encodeChunk(tracks: Track[]): Uint8Array<ArrayBuffer> {
  const samples = tracks.flat();
  const frames = [...new Set(samples.map(([ms]) => ms))].sort((a, b) => a - b);
  const counts = { frames: frames.length, entities: tracks.length, samples: samples.length };
  const header = Buffer.from(
    JSON.stringify({ version: 1, start: frames[0], looks: [{}], ...counts }),
  );
  const all = (value: number) => samples.map(() => value);
  const once = [
    frames,
    tracks.map((_, id) => id),
    [0, ...tracks.map((_, id) => tracks.slice(0, id + 1).flat().length)],
    samples.map(([ms]) => frames.indexOf(ms)),
    samples.map(([, x]) => (x === null ? -1 : 0)),
  ];
  const xs = samples.map(([, x]) => Math.round((x ?? 0) * POSITION_SCALE));
  const twice = [xs, all(0), all(0), all(0), all(0), all(0), all(1000)];
  const columns = [...once, ...twice.map(differences)].map(differences).map(bytePlanes);
  const length = Buffer.from(Uint32Array.of(header.length).buffer);
  return new Uint8Array(deflateSync(Buffer.concat([length, header, ...columns])));
}

function differences(values: number[]): number[] {
  return values.map((value, i) => value - (values[i - 1] ?? 0));
}

function bytePlanes(values: number[]): Uint8Array {
  const zigzag = values.map((value) => (value << 1) ^ (value >> 31));
  return Uint8Array.from([0, 8, 16, 24].flatMap((shift) => zigzag.map((value) => value >>> shift)));
}

/** Each entity's x in a frame. */
export function xsOf(frame: Frame): number[] {
  return Array.from({ length: frame.count }, (_, slot) => frame.positions[slot * 3]);
}

export const CHUNK_SECONDS = 10;
const PAGE_SECONDS = 100;

/** One entity moves along x at a unit a second, recorded every 50 ms. An entry starts each page. */
export class MemorySource implements Source {
  readonly manifest: Manifest;
  listener!: SourceListener;
  wanted: PieceName[] = [];
  readonly sent: PieceName[] = [];
  reachable = true;
  closed = false;

  constructor(
    duration: number,
    readonly idle: Span[] = [],
  ) {
    const every = (step: number) =>
      Array.from({ length: Math.ceil(duration / step) }, (_, i) => i * step);
    const world = { chunks: every(CHUNK_SECONDS) };
    this.manifest = { duration, world, transcript: { pages: every(PAGE_SECONDS) } } as Manifest;
  }

  open(listener: SourceListener): void {
    this.listener = listener;
  }

  want(pieces: readonly PieceName[]): void {
    this.wanted = [...pieces];
  }

  /** Sends the next wanted piece, and waits until the hour has taken it in. */
  async sendOne(): Promise<void> {
    const name = this.wanted.shift() as PieceName;
    this.sent.push(name);
    await this.listener.onPiece(name, piece(name));
  }

  async sendAll(): Promise<void> {
    while (this.wanted.length > 0) await this.sendOne();
  }

  async overview(): Promise<Overview> {
    if (!this.reachable) throw new Error("Unreachable.");
    return { idle: this.idle } as Overview;
  }

  async explanation(): Promise<Explanation> {
    return {} as Explanation;
  }

  track(): never {
    throw new Error("Playback needs no track.");
  }

  entry(): never {
    throw new Error("Playback needs no entry in full.");
  }

  blobUrl(): never {
    throw new Error("Playback needs no file.");
  }

  blobText(): never {
    throw new Error("Playback needs no file.");
  }

  close(): void {
    this.closed = true;
  }
}

function piece(name: PieceName): Uint8Array<ArrayBuffer> {
  const [kind, number] = name.split("/");
  const index = Number(number);
  if (kind === "transcript") {
    const rows: EntryRow[] = [{ id: index, t: index * PAGE_SECONDS, kind: "assistant", text: "" }];
    return new Uint8Array(deflateSync(JSON.stringify(rows)));
  }
  const times = Array.from(
    { length: CHUNK_SECONDS * 20 + 1 },
    (_, i) => (index * CHUNK_SECONDS * 20 + i) * 50,
  );
  return encodeChunk([times.map((ms) => [ms, ms / 1000])]);
}

/** A Playback whose frames come only when `advance` says that so many milliseconds have passed. */
export function manualPlayback(source: Source, t = 0) {
  let now = 0;
  const due: ((now: number) => void)[] = [];
  const playback = new Playback(source, t, (callback) => due.push(callback));
  function advance(...waits: number[]): void {
    for (const ms of waits) {
      now += ms;
      for (const callback of due.splice(0)) callback(now);
    }
  }
  return { playback, advance };
}
