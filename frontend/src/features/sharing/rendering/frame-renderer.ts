import type { ChatItem, Manifest } from "../../../api/schema";
import { Frame } from "../../../playback/frame";
import { Hour } from "../../../playback/hour";
import { sampleChunk } from "../../../playback/sample";
import { ServerSource } from "../../../playback/server-source";
import { whenLoaded } from "../../../playback/waiting";
import { OffscreenRenderer } from "../../../scene/offscreen-renderer";
import type { ClipRange } from "../clip-range";
import type { Size } from "../clip-range-fields";
import { CaptionPainter } from "./caption-painter";
import { type Caption, captionAt } from "./captions";
import { PictureMarks } from "./picture-marks";

/** Everything that decides how a frame looks, except its time and size. */
export interface RenderSettings extends Omit<ClipRange, "range"> {
  /** The messages that appear as speech bubbles. */
  bubbles: readonly ChatItem[];
  /** Each list has its own row, from the bottom up. */
  captions: Caption[][];
  /** The entities to outline, besides the marks. */
  outlined: readonly number[];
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
  #marks: PictureMarks | undefined;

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
    const { camera, pose, speed, bubbles, captions, outlined, labelsScripted } = renderSettings;
    const [hour, renderer] = [this.#hour, this.#renderer];
    hour.request(t, moving ? t + LOOKAHEAD * speed : t);
    const chunk = await whenLoaded(hour, () => hour.chunkAt(t), signal);
    const marks = await this.#marksOf(renderSettings).at(t, moving ? speed : 0, outlined, signal);
    signal.throwIfAborted();
    sampleChunk(chunk, t, moving, this.#frame);

    renderer.setCamera(camera, pose);
    renderer.setChat(bubbles);
    renderer.mark(this.#frame, marks);
    renderer.draw(this.#frame, moving ? speed : 0);
    if (renderer.canvas.getContext("webgl2")?.isContextLost()) {
      throw new Error("The graphics card stopped drawing. A smaller size may help.");
    }
    // Captions take the foot of the picture.
    renderer.copyTo(
      this.#pen,
      captions.some((list) => list.length > 0),
    );
    this.#captionPainter.captions(captions.flatMap((list) => captionAt(list, t, speed) ?? []));
    if (labelsScripted && hour.manifest.run.scripted)
      this.#captionPainter.cornerLabel("Scripted demo");
  }

  close(): void {
    this.#hour.close();
    this.#marks?.close();
    this.#renderer.dispose();
  }

  #marksOf({ marks }: RenderSettings): PictureMarks {
    const query = marks ?? "";
    if (this.#marks?.query !== query) {
      this.#marks?.close();
      this.#marks = new PictureMarks(this.#hour, query);
    }
    return this.#marks;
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
