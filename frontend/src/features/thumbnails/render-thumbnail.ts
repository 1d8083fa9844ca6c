/** Renders thumbnails with one renderer, which is disposed after a few idle seconds. */

import type { Arrangement } from "../../api/schema";
import { pieceAt } from "../../playback/binary-search";
import { decodeChunk } from "../../playback/decoder";
import { Frame } from "../../playback/frame";
import { sampleChunk } from "../../playback/sample";
import type { PieceName, Source } from "../../playback/source";
import { OffscreenRenderer } from "../../scene/offscreen-renderer";

const WIDTH = 600;
const HEIGHT = 400;
const KEPT_MS = 5000;

let renderer: OffscreenRenderer | null = null;
let closing: ReturnType<typeof setTimeout> | undefined;

/** Resolves to a data URL, and closes the source. */
export async function renderThumbnail(
  source: Source,
  { t, end, box, view }: Arrangement,
): Promise<string> {
  const frame = await frameAt(source, (t + end) / 2).finally(() => source.close());
  renderer ??= new OffscreenRenderer(WIDTH, HEIGHT);
  clearTimeout(closing);
  closing = setTimeout(() => {
    renderer?.dispose();
    renderer = null;
  }, KEPT_MS);
  renderer.frame(box, view);
  renderer.draw(frame);
  return renderer.canvas.toDataURL("image/jpeg", 0.9);
}

async function frameAt(source: Source, t: number): Promise<Frame> {
  const piece: PieceName = `world/${pieceAt(source.manifest.world?.chunks ?? [], t)}`;
  const bytes = await new Promise<Uint8Array<ArrayBuffer>>((resolve, reject) => {
    source.open({
      onPiece: (name, bytes) => name === piece && resolve(bytes),
      // Other pictures are waiting their turn, so this one does not wait for the server to return.
      onConnection: (state) => {
        if (state === "gone" || state === "reconnecting")
          reject(new Error("The connection broke."));
      },
      onLive: () => {}, // Its source does not follow.
      onOutdated: () => reject(new Error("The hour has changed.")),
    });
    source.want([piece]);
  });
  const frame = new Frame();
  const chunk = await decodeChunk(bytes);
  // Players are hidden, since the builder often stands in front of the blocks.
  chunk.looks = chunk.looks.map(({ player, ...look }) => ({
    ...look,
    visible: look.visible && !player,
  }));
  sampleChunk(chunk, t, false, frame);
  return frame;
}
