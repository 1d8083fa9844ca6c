/** Reads the chunks that `replayer/tracks/codec.py` writes. That file describes the format. */

import { inflate } from "./inflate";
import type { Look } from "./types";

const VERSION = 1;
export const POSITION_SCALE = 100;

interface Header {
  version: number;
  start: number;
  frames: number;
  entities: number;
  samples: number;
  looks: Look[];
}

/** A stretch of the world. Samples are grouped by entity, and in time order within each. */
export interface Chunk {
  /** Milliseconds. Its state also stands for earlier moments. */
  start: number;
  looks: Look[];
  ids: Uint32Array;
  /** Entity `i` owns the samples from `offsets[i]` up to `offsets[i + 1]`. */
  offsets: Uint32Array;
  /** Milliseconds. */
  times: Int32Array;
  /** An index into `looks`, or -1 while the entity does not exist. */
  look: Int32Array;
  /** Columns x, y and z, in units of 1 / POSITION_SCALE. */
  position: Int32Array[];
  /** Columns x, y, z and w, not normalised. */
  rotation: Int32Array[];
}

export async function decodeChunk(bytes: Uint8Array<ArrayBuffer>): Promise<Chunk> {
  const buffer = await inflate(bytes);
  const headerLength = new DataView(buffer).getUint32(0, true);
  const header: Header = JSON.parse(
    new TextDecoder().decode(new Uint8Array(buffer, 4, headerLength)),
  );
  if (header.version !== VERSION) {
    throw new Error(`This page cannot read chunks of format ${header.version}. Reload it.`);
  }

  const column = columnReader(new Uint8Array(buffer, 4 + headerLength));
  const frames = column(header.frames, 1);
  const ids = new Uint32Array(column(header.entities, 1));
  const offsets = new Uint32Array(column(header.entities + 1, 1));
  const perSample = (order: number) => column(header.samples, order);
  return {
    start: header.start,
    looks: header.looks,
    ids,
    offsets,
    times: perSample(1).map((frame) => frames[frame]),
    look: perSample(1),
    position: [perSample(2), perSample(2), perSample(2)],
    rotation: [perSample(2), perSample(2), perSample(2), perSample(2)],
  };
}

/** Each call reads the next column, which was differenced `order` times. */
function columnReader(bytes: Uint8Array): (length: number, order: number) => Int32Array {
  let start = 0;
  return (length, order) => {
    const values = new Int32Array(length);
    for (let i = 0, at = start; i < length; i++, at++) {
      const zigzag =
        bytes[at] |
        (bytes[at + length] << 8) |
        (bytes[at + 2 * length] << 16) |
        (bytes[at + 3 * length] << 24);
      values[i] = (zigzag >>> 1) ^ -(zigzag & 1);
    }
    for (let pass = 0; pass < order; pass++) {
      for (let i = 1; i < length; i++) values[i] += values[i - 1];
    }
    start += 4 * length;
    return values;
  };
}
