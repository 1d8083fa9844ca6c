/** Bundled whole, for the browser that `replayer/sharing/posters` starts on the server. */

import type { ChatItem } from "../../../api/schema";
import { decodeChunk } from "../../../playback/chunk";
import { Frame } from "../../../playback/frame";
import { sampleChunk } from "../../../playback/sample";
import type { CameraMode } from "../../../playback/types";
import { OffscreenRenderer } from "../../../scene/offscreen-renderer";

interface PosterRequest {
  size: [width: number, height: number];
  t: number;
  /** In base64. */
  chunk: string;
  player: string | null;
  camera: CameraMode;
  pose: string | null;
  chat: ChatItem[];
}

async function drawPoster({
  size,
  t,
  chunk,
  player,
  camera,
  pose,
  chat,
}: PosterRequest): Promise<string> {
  const frame = new Frame();
  const bytes = Uint8Array.from(atob(chunk), (letter) => letter.charCodeAt(0));
  sampleChunk(await decodeChunk(bytes), t, false, frame);
  const renderer = new OffscreenRenderer(...size);
  renderer.follow(player);
  renderer.setCamera(camera, pose);
  renderer.setChat(chat);
  renderer.draw(frame);
  return renderer.canvas.toDataURL("image/jpeg", 0.95);
}

Object.assign(window, { drawPoster });
