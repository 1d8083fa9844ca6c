/** Reads the chunks that `replayer/tracks/codec.py` writes. That file describes the format. */

import type { Look } from "../api/schema";
import { inflate } from "./inflate";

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

/**
 * A stretch of the world. Samples are grouped by entity, and in time order within each.
 * All its arrays are views of one buffer.
 */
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
  const ids = unsigned(column(header.entities, 1));
  const offsets = unsigned(column(header.entities + 1, 1));
  const perSample = (order: 1 | 2) => column(header.samples, order);
  const times = perSample(1);
  for (let sample = 0; sample < times.length; sample++) times[sample] = frames[times[sample]];
  return {
    start: header.start,
    looks: header.looks,
    ids,
    offsets,
    times,
    look: perSample(1),
    position: [perSample(2), perSample(2), perSample(2)],
    rotation: [perSample(2), perSample(2), perSample(2), perSample(2)],
  };
}

/** Each call reads the next column, which was differenced `order` times. */
function columnReader(bytes: Uint8Array): (length: number, order: 1 | 2) => Int32Array {
  const all = new Int32Array(bytes.length >> 2);
  let start = 0;
  return (length, order) => {
    const values = all.subarray(start, start + length);
    unpack(bytes.subarray(4 * start), order, values);
    start += length;
    return values;
  };
}

function unpack(planes: Uint8Array, order: 1 | 2, values: Int32Array): void {
  const { length } = values;
  let once = 0;
  let twice = 0;
  for (let i = 0; i < length; i++) {
    const zigzag =
      planes[i] |
      (planes[i + length] << 8) |
      (planes[i + 2 * length] << 16) |
      (planes[i + 3 * length] << 24);
    once = (once + ((zigzag >>> 1) ^ -(zigzag & 1))) | 0;
    twice = (twice + once) | 0;
    values[i] = order === 1 ? once : twice;
  }
}

function unsigned({ buffer, byteOffset, length }: Int32Array): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length);
}
