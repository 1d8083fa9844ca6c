import { effect } from "@preact/signals";
import type { ChatItem, Manifest } from "../../../api/schema";
import { Frame } from "../../../playback/frame";
import { Hour } from "../../../playback/hour";
import { sampleChunk } from "../../../playback/sample";
import { ServerSource } from "../../../playback/server-source";
import { OffscreenRenderer } from "../../../scene/offscreen-renderer";
import type { ClipRange } from "../clip-range";
import type { Size } from "../clip-range-fields";
import { CaptionPainter } from "./caption-painter";
import { type Caption, captionAt } from "./captions";

/** Everything that decides how a frame looks, except its time and size. */
export interface RenderSettings extends Omit<ClipRange, "range"> {
  /** The messages that appear as speech bubbles. */
  bubbles: readonly ChatItem[];
  /** Each list has its own row, from the bottom up. */
  captions: Caption[][];
  /** Whether to label a scripted run as scripted. */
  labelsScripted: boolean;
}

/** How much to keep loaded, in seconds of the video. */
const LOOKAHEAD = 5;

/** Renders an hour's frames with its own connection and scene, waiting for the data of each. */
export class FrameRenderer {
  readonly canvas = document.createElement("canvas");
  readonly #pen = this.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  readonly #frame = new Frame();
  readonly #captionPainter: CaptionPainter;
  readonly #renderer: OffscreenRenderer;
  readonly #hour: Hour;

  /** Throws if the browser has no WebGL. */
  constructor(manifest: Manifest, [width, height]: Size) {
    Object.assign(this.canvas, { width, height });
    this.#captionPainter = new CaptionPainter(this.#pen);
    this.#renderer = new OffscreenRenderer(width, height);
    this.#renderer.follow(manifest.world?.player ?? null);
    // The page has the transcript already.
    this.#hour = new Hour(new ServerSource({ ...manifest, transcript: null }, location.href));
  }

  /** A still has recorded poses. In a `moving` picture they are blended, and the camera glides. */
  async draw(
    t: number,
    renderSettings: RenderSettings,
    signal: AbortSignal,
    moving = false,
  ): Promise<void> {
    const { camera, pose, speed, bubbles, captions, labelsScripted } = renderSettings;
    const [hour, renderer] = [this.#hour, this.#renderer];
    hour.request(t, moving ? t + LOOKAHEAD * speed : t);
    sampleChunk(await whenLoaded(hour, () => hour.chunkAt(t), signal), t, moving, this.#frame);

    renderer.setCamera(camera, pose);
    renderer.setChat(bubbles);
    renderer.draw(this.#frame, moving ? speed : 0);
    if (renderer.canvas.getContext("webgl2")?.isContextLost()) {
      throw new Error("The graphics card stopped drawing. A smaller size may help.");
    }
    this.#pen.drawImage(renderer.canvas, 0, 0, this.canvas.width, this.canvas.height);
    this.#captionPainter.captions(captions.flatMap((list) => captionAt(list, t, speed) ?? []));
    if (labelsScripted && hour.manifest.run.scripted)
      this.#captionPainter.cornerLabel("Scripted demo");
  }

  close(): void {
    this.#hour.close();
    this.#renderer.dispose();
  }
}

/** Resolves to a canvas that holds one moment. */
export async function renderStill(
  manifest: Manifest,
  size: Size,
  t: number,
  renderSettings: RenderSettings,
  signal: AbortSignal,
): Promise<HTMLCanvasElement> {
  const frameRenderer = new FrameRenderer(manifest, size);
  await frameRenderer.draw(t, renderSettings, signal).finally(() => frameRenderer.close());
  return frameRenderer.canvas;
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
