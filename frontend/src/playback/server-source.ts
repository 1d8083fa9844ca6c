import type { Answer } from "../api/client";
import { API_ROOT, CLOSE_NOT_FOUND, CLOSE_OUTDATED } from "../api/constants";
import { fetchJson, fetchText, GONE, NotFound } from "../api/http";
import type {
  EntryDetail,
  Explanation,
  LiveMessage,
  Manifest,
  Overview,
  Track,
  WantedPieces,
} from "../api/schema";
import { fillRoute, type RouteValues } from "../api/urls";
import type { PieceName, Source, SourceListener } from "./source";

/** An hour and a clip have the same routes, each under its own root. */
type ReplayAnswer<Route extends string> = Answer<"get", `/api/v1/clips/{clip}/${Route}`>;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** Streams an hour's pieces over a websocket, and fetches the rest from the HTTP API. */
export class ServerSource implements Source {
  #socket: WebSocket | undefined;
  #listener: SourceListener | undefined;
  #wanted: readonly PieceName[] = [];
  /** How much of a live hour has arrived, so that a new socket goes on from there. */
  #cursor: string | undefined;
  #retryMs = FIRST_RETRY_MS;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** `base` is any address on the server. */
  constructor(
    readonly manifest: Manifest,
    readonly base: string,
    readonly follows = false,
  ) {
    this.#cursor = follows ? manifest.live?.cursor : undefined;
  }

  /** Opens the hour whose root in the API is `api`. */
  static async load(api: string, base: string): Promise<ServerSource> {
    return new ServerSource(await fetchManifest(api, base), base);
  }

  /** Opens an hour or a clip of this server, given the path of its page. */
  static ofPage(page: string): Promise<ServerSource> {
    return ServerSource.load(API_ROOT + page, location.href);
  }

  /** The same, and a live hour goes on growing. */
  static async following(page: string): Promise<ServerSource> {
    const manifest = await fetchManifest(API_ROOT + page, location.href);
    return new ServerSource(manifest, location.href, true);
  }

  open(listener: SourceListener): void {
    const address = new URL(this.manifest.socket, this.base);
    address.protocol = address.protocol.replace("http", "ws");
    address.searchParams.set("revision", this.manifest.revision);
    if (this.#cursor) address.searchParams.set("follow", this.#cursor);
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#listener = listener;
    socket.binaryType = "arraybuffer";

    socket.onopen = () => {
      this.#retryMs = FIRST_RETRY_MS;
      listener.onConnection("open");
      this.want(this.#wanted);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") {
        const message: LiveMessage = JSON.parse(data);
        this.#cursor = message.growth?.live.cursor ?? this.#cursor;
        return listener.onLive(message);
      }
      const bytes = new Uint8Array(data);
      const newline = bytes.indexOf(0x0a);
      const name = new TextDecoder().decode(bytes.subarray(0, newline)) as PieceName;
      this.#wanted = this.#wanted.filter((other) => other !== name);
      listener.onPiece(name, bytes.subarray(newline + 1));
    };
    socket.onclose = ({ code }) => {
      if (code === CLOSE_OUTDATED) return listener.onOutdated();
      if (code === CLOSE_NOT_FOUND) return listener.onConnection("gone");
      listener.onConnection("reconnecting");
      // The jitter keeps a restarted server's viewers from all returning at once.
      this.#retry = setTimeout(() => this.open(listener), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  want(pieces: readonly PieceName[]): void {
    this.#wanted = pieces;
    if (this.#socket?.readyState !== WebSocket.OPEN || pieces.length === 0) return;
    this.#socket.send(JSON.stringify({ want: [...pieces] } satisfies WantedPieces));
  }

  overview(): Promise<Overview> {
    return this.#json("overview");
  }

  explanation(): Promise<Explanation> {
    return this.#json("explanation");
  }

  track(entity: number): Promise<Track> {
    return this.#json("tracks/{entity}", { entity });
  }

  entry(id: number): Promise<EntryDetail> {
    return this.#json("transcript/{entry}", { entry: id });
  }

  async blobUrl(blob: string, path: string): Promise<string> {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return this.#url(`blobs/${blob}/${encodeURIComponent(name)}`);
  }

  async blobText(blob: string, path: string): Promise<string> {
    return this.#text(await this.blobUrl(blob, path));
  }

  close(): void {
    clearTimeout(this.#retry);
    this.#listener = undefined;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #url(path: string): string {
    return new URL(`${this.manifest.api}/${path}`, this.base).href;
  }

  async #json<Route extends string>(
    route: Route,
    values?: RouteValues<Route>,
  ): Promise<ReplayAnswer<Route>> {
    return JSON.parse(await this.#text(this.#url(fillRoute(route, values))));
  }

  async #text(url: string): Promise<string> {
    try {
      return await fetchText(url);
    } catch (error) {
      if (error instanceof NotFound) await this.#checkHour();
      throw error;
    }
  }

  /** A part may be missing because the whole hour has gone, or because an import has changed it. */
  async #checkHour(): Promise<void> {
    try {
      const { revision } = await fetchManifest(this.manifest.api, this.base);
      if (revision !== this.manifest.revision) this.#listener?.onOutdated();
    } catch (error) {
      if (error instanceof NotFound) this.#listener?.onConnection("gone");
      throw error;
    }
  }
}

async function fetchManifest(api: string, base: string): Promise<Manifest> {
  try {
    return await fetchJson(new URL(`${api}/manifest`, base).href);
  } catch (error) {
    throw error instanceof NotFound ? new NotFound(GONE) : error;
  }
}
