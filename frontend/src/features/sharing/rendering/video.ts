/** Encodes a video frame by frame, so a slow machine takes longer and drops nothing. */

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import type { Manifest } from "../../../api/schema";
import { type ClipRange, runningTime } from "../clip-range";
import type { Size } from "../clip-range-fields";
import { FrameRenderer, type RenderSettings } from "./frame-renderer";

const FRAME_RATE = 30;
/** Only codecs that players of each format can be relied on to have. */
const FORMATS = {
  mp4: {
    name: "MP4",
    codecs: ["avc"] as VideoCodec[],
    container: () => new Mp4OutputFormat({ fastStart: "in-memory" }),
  },
  webm: {
    name: "WebM",
    codecs: ["vp9", "vp8"] as VideoCodec[],
    container: () => new WebMOutputFormat(),
  },
};

interface VideoRequest {
  manifest: Manifest;
  clipRange: ClipRange;
  renderSettings: RenderSettings;
  size: Size;
  format: keyof typeof FORMATS;
  signal: AbortSignal;
  /** `picture` holds the frame that was just encoded. */
  onFrame(done: number, total: number, picture: HTMLCanvasElement): void;
}

export async function recordVideo(request: VideoRequest): Promise<Blob> {
  const { manifest, clipRange, renderSettings, size, signal, onFrame } = request;
  const { name, codecs, container } = FORMATS[request.format];
  const [width, height] = size;
  const quality = new Quality("high");
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality });
  if (!codec) {
    throw new Error(
      `This browser cannot encode ${name} at ${width} × ${height}. Try the other format or a smaller size.`,
    );
  }

  const output = new Output({ format: container(), target: new BufferTarget() });
  const frameRenderer = new FrameRenderer(manifest, size);
  try {
    const track = new CanvasSource(frameRenderer.canvas, { codec, quality });
    output.addVideoTrack(track, { frameRate: FRAME_RATE });
    await output.start();
    const total = Math.max(Math.round(runningTime(clipRange) * FRAME_RATE), 1);
    for (let frame = 0; frame < total; frame++) {
      const elapsed = frame / FRAME_RATE;
      await frameRenderer.draw(
        clipRange.range[0] + elapsed * clipRange.speed,
        renderSettings,
        signal,
        true,
      );
      await track.add(elapsed, 1 / FRAME_RATE);
      onFrame(frame + 1, total, frameRenderer.canvas);
      await nextTask();
    }
    await output.finalize();
    signal.throwIfAborted();
    return new Blob([output.target.buffer as ArrayBuffer], { type: output.format.mimeType });
  } finally {
    frameRenderer.close();
    if (output.state === "started") await output.cancel();
  }
}

/** Lets the page paint and handle Cancel. A timer would be throttled while the tab is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}
