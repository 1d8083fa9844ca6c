/** Draws arrangements with one Studio, which is let go when no picture has needed it for a while. */

import type { Arrangement } from "../../api/schema";
import { decodeChunk } from "../../playback/decoder";
import { Frame } from "../../playback/frame";
import { sampleChunk } from "../../playback/sample";
import { pieceAt } from "../../playback/search";
import type { PieceName, Source } from "../../playback/source";
import { Studio } from "../../scene/studio";

const WIDTH = 600;
const HEIGHT = 400;
const KEPT_MS = 5000;

let studio: Studio | null = null;
let closing: ReturnType<typeof setTimeout> | undefined;

/** Resolves to the picture as a data URL. It uses up the source. */
export async function develop(source: Source, { t, end, box, view }: Arrangement): Promise<string> {
  const frame = await frameAt(source, (t + end) / 2).finally(() => source.close());
  studio ??= new Studio(WIDTH, HEIGHT);
  clearTimeout(closing);
  closing = setTimeout(() => {
    studio?.dispose();
    studio = null;
  }, KEPT_MS);
  studio.frame(box, view);
  studio.draw(frame);
  return studio.canvas.toDataURL("image/jpeg", 0.9);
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
      onOutdated: () => reject(new Error("The hour has changed.")),
    });
    source.want([piece]);
  });
  const frame = new Frame();
  const chunk = await decodeChunk(bytes);
  // Whoever built it is often standing in front of it.
  chunk.looks = chunk.looks.map(({ player, ...look }) => ({
    ...look,
    visible: look.visible && !player,
  }));
  sampleChunk(chunk, t, false, frame);
  return frame;
}
