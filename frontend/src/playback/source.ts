import type {
  EntryDetail,
  Explanation,
  LiveMessage,
  Manifest,
  Overview,
  Track,
} from "../api/schema";

/** One stretch of an hour: a chunk of the world or a page of the transcript. */
export type PieceName = `${"world" | "transcript"}/${number}`;

export type Connection = "connecting" | "open" | "reconnecting" | "gone";

export interface SourceListener {
  /** A wanted piece has arrived, still deflated. */
  onPiece(name: PieceName, bytes: Uint8Array<ArrayBuffer>): void;
  /** A live hour has grown. */
  onLive(message: LiveMessage): void;
  onConnection(state: Connection): void;
  /** An import has changed the hour, so the manifest no longer describes its pieces. */
  onOutdated(): void;
}

/** Where playback gets one hour's data. */
export interface Source {
  readonly manifest: Manifest;
  /** Whether a live hour goes on growing. If not, it stays as its manifest describes it. */
  readonly follows?: boolean;
  open(listener: SourceListener): void;
  /** Asks for these pieces in this order, in place of any earlier request. */
  want(pieces: readonly PieceName[]): void;
  overview(): Promise<Overview>;
  explanation(): Promise<Explanation>;
  /** One entity's poses over the whole hour. */
  track(entity: number): Promise<Track>;
  entry(id: number): Promise<EntryDetail>;
  /** The address of a file version's bytes. `path` names the download and decides its type. */
  blobUrl(blob: string, path: string): Promise<string>;
  blobText(blob: string, path: string): Promise<string>;
  close(): void;
}
