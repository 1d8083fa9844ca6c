import { effect } from "@preact/signals";
import type { ChatItem, Manifest } from "../../../api/schema";
import { Frame } from "../../../playback/frame";
import { Hour } from "../../../playback/hour";
import { sampleChunk } from "../../../playback/sample";
import { ServerSource } from "../../../playback/server-source";
import { Studio } from "../../../scene/studio";
import type { Take } from "../take";
import type { Size } from "../take-fields";
import { type Caption, captionAt } from "./captions";
import { Lettering } from "./lettering";

/** All that decides a picture, but for its moment and its size. */
export interface Staging extends Omit<Take, "range"> {
  /** The messages that appear as speech bubbles. */
  bubbles: readonly ChatItem[];
  /** Each list has its own place, from the bottom up. */
  captions: Caption[][];
  /** Whether a scripted run says so. */
  marked: boolean;
}

/** How much to keep loaded, in seconds of the video. */
const LOOKAHEAD = 5;

/** Draws an hour's moments from a connection and a scene of its own, waiting for each to arrive. */
export class Shoot {
  readonly canvas = document.createElement("canvas");
  readonly #pen = this.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  readonly #frame = new Frame();
  readonly #lettering: Lettering;
  readonly #studio: Studio;
  readonly #hour: Hour;

  /** Throws if the browser has no WebGL. */
  constructor(manifest: Manifest, [width, height]: Size) {
    Object.assign(this.canvas, { width, height });
    this.#lettering = new Lettering(this.#pen);
    this.#studio = new Studio(width, height);
    this.#studio.follow(manifest.world?.player ?? null);
    // The page has the transcript already.
    this.#hour = new Hour(new ServerSource({ ...manifest, transcript: null }, location.href));
  }

  /** A still has recorded poses. In a `moving` picture they are blended, and the camera glides. */
  async draw(t: number, staging: Staging, signal: AbortSignal, moving = false): Promise<void> {
    const { camera, pose, speed, bubbles, captions, marked } = staging;
    const [hour, studio] = [this.#hour, this.#studio];
    hour.request(t, moving ? t + LOOKAHEAD * speed : t);
    sampleChunk(await whenLoaded(hour, () => hour.chunkAt(t), signal), t, moving, this.#frame);

    studio.setCamera(camera, pose);
    studio.setChat(bubbles);
    studio.draw(this.#frame, moving ? speed : 0);
    if (studio.canvas.getContext("webgl2")?.isContextLost()) {
      throw new Error("The graphics card stopped drawing. A smaller size may help.");
    }
    this.#pen.drawImage(studio.canvas, 0, 0, this.canvas.width, this.canvas.height);
    this.#lettering.captions(captions.flatMap((list) => captionAt(list, t, speed) ?? []));
    if (marked && hour.manifest.run.scripted) this.#lettering.mark("Scripted demo");
  }

  close(): void {
    this.#hour.close();
    this.#studio.dispose();
  }
}

/** Resolves to a canvas that holds one moment. */
export async function still(
  manifest: Manifest,
  size: Size,
  t: number,
  staging: Staging,
  signal: AbortSignal,
): Promise<HTMLCanvasElement> {
  const shoot = new Shoot(manifest, size);
  await shoot.draw(t, staging, signal).finally(() => shoot.close());
  return shoot.canvas;
}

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
