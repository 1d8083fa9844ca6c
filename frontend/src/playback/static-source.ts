/** Reads the files that `replayer/sharing/export/data.py` writes. */

import { ENTRIES_PER_FILE } from "../api/constants";
import { NotFound, request, Unreachable } from "../api/http";
import type { EntryDetail, Explanation, Manifest, Overview, Track } from "../api/schema";
import { POSITION_SCALE } from "./chunk";
import { decodeChunk } from "./decoder";
import { applyDelta } from "./delta";
import { inflate } from "./inflate";
import type { PieceName, Source, SourceListener } from "./source";

const RETRY_MS = 2000;

/** Gives the address of an export's file, from its path such as `data/1/manifest.json`. */
type Locator = (path: string) => string;

/** Fetches an exported hour or clip, a file for each piece. */
export class StaticSource implements Source {
  #listener: SourceListener | undefined;
  #wanted: readonly PieceName[] = [];
  readonly #underway = new Set<PieceName>();
  /** For each file version that is kept as a delta, the version that it differs from. */
  #bases: Record<string, string> | undefined;
  #rebuilt: { blob: string; url: Promise<string> } | undefined;

  private constructor(
    readonly manifest: Manifest,
    private readonly locate: Locator,
  ) {}

  /** `page` is the manifest's `url`, such as `#agent01/3`. */
  static async load(page: string, locate: Locator): Promise<StaticSource> {
    const inFolder: Locator = (name) => locate(`data/${page.slice(1)}/${name}`);
    return new StaticSource(await (await get(inFolder, "manifest.json")).json(), inFolder);
  }

  open(listener: SourceListener): void {
    this.#listener = listener;
    listener.onConnection("open");
  }

  want(pieces: readonly PieceName[]): void {
    this.#wanted = pieces;
    for (const name of pieces) if (!this.#underway.has(name)) void this.#deliver(name);
  }

  overview(): Promise<Overview> {
    return this.#json("overview.json");
  }

  explanation(): Promise<Explanation> {
    return this.#json("explanation.json");
  }

  async entry(id: number): Promise<EntryDetail> {
    const file = `entries/${Math.floor(id / ENTRIES_PER_FILE)}.json`;
    const entry = (await this.#json<EntryDetail[]>(file)).find((other) => other.id === id);
    if (!entry) throw new NotFound(`There is no entry ${id}.`);
    return { ...entry, image_urls: entry.image_urls?.map((name) => this.locate(name)) };
  }

  async track(entity: number): Promise<Track> {
    const track: Track = { id: entity, t: [], position: [], quaternion: [] };
    for (const index of this.manifest.world?.chunks.keys() ?? []) {
      const chunk = await decodeChunk(await this.#bytes(`world/${index}`));
      const own = chunk.ids.indexOf(entity);
      if (own < 0) continue;
      for (let sample = chunk.offsets[own]; sample < chunk.offsets[own + 1]; sample++) {
        const t = chunk.times[sample] / 1000;
        // A chunk starts with the moment that the last one ended with.
        if (t === track.t.at(-1)) continue;
        const [x, y, z] = chunk.position.map((column) => column[sample] / POSITION_SCALE);
        const turn = chunk.rotation.map((column) => column[sample]);
        const [i, j, k, w] = turn.map((part) => part / Math.hypot(...turn));
        const exists = chunk.look[sample] >= 0;
        track.t.push(t);
        track.position.push(exists ? [x, y, z] : null);
        track.quaternion.push(exists ? [i, j, k, w] : null);
      }
    }
    return track;
  }

  async blobUrl(blob: string): Promise<string> {
    if (!(await this.#baseOf(blob))) return this.locate(`blobs/${blob}.bin`);
    // One file is open at a time, so only its address is kept.
    if (this.#rebuilt?.blob !== blob) {
      void this.#rebuilt?.url.then(URL.revokeObjectURL, () => {});
      this.#rebuilt = { blob, url: this.#blob(blob).then(URL.createObjectURL) };
    }
    return this.#rebuilt.url;
  }

  async blobText(blob: string): Promise<string> {
    return (await this.#blob(blob)).text();
  }

  close(): void {
    this.#listener = undefined;
    this.#wanted = [];
  }

  async #deliver(name: PieceName): Promise<void> {
    this.#underway.add(name);
    do {
      const bytes = await this.#bytes(name).catch(() => null);
      this.#listener?.onConnection(bytes ? "open" : "reconnecting");
      if (bytes) {
        this.#listener?.onPiece(name, bytes);
        break;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } while (this.#wanted.includes(name));
    this.#underway.delete(name);
  }

  async #baseOf(blob: string): Promise<string | undefined> {
    this.#bases ??= await this.#json<Record<string, string>>("blobs/bases.json");
    return this.#bases[blob];
  }

  async #blob(blob: string): Promise<Blob> {
    const base = await this.#baseOf(blob);
    if (!base) return (await get(this.locate, `blobs/${blob}.bin`)).blob();
    const delta = this.#bytes(`deltas/${blob}`).then(inflate);
    return applyDelta(...(await Promise.all([this.#blob(base), delta])));
  }

  async #bytes(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await (await get(this.locate, `${name}.bin`)).arrayBuffer());
  }

  async #json<T>(name: string): Promise<T> {
    return (await get(this.locate, name)).json();
  }
}

function get(locate: Locator, name: string): Promise<Response> {
  return request(locate(name)).catch((cause) => {
    throw cause instanceof Unreachable
      ? new Error(`The file ${name} cannot be reached.`, { cause })
      : new NotFound(`The file ${name} is missing from this site.`);
  });
}
