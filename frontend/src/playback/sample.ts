/** The world at any moment of a chunk. It keeps no state, so playing equals seeking. */

import { lastAtOrBefore } from "./binary-search";
import { type Chunk, POSITION_SCALE } from "./chunk";
import type { Frame } from "./frame";

/** How often the engine records a row. */
const ROW_MS = 16;
/** A longer gap between two samples means that the entity stood still. */
const LONGEST_GLIDE_MS = 100;
/** A step is a teleport if it goes this much further than twice the motion around it would. */
const TELEPORT_MARGIN = 0.5 * POSITION_SCALE;

/** Fills `frame` with the recorded poses as of `t`, or if `smooth`, with poses between them. */
export function sampleChunk(chunk: Chunk, t: number, smooth: boolean, frame: Frame): void {
  const { ids, offsets, times, position } = chunk;
  const ms = Math.max(smooth ? t * 1000 : Math.round(t * 1000), chunk.start);
  const timeAt = (sample: number) => times[sample];
  frame.reset(t, ids.length);

  for (let entity = 0; entity < ids.length; entity++) {
    const first = offsets[entity];
    const stop = offsets[entity + 1];
    const now = lastAtOrBefore(ms, timeAt, first, stop);
    if (now < first || chunk.look[now] < 0) continue;

    let next = now;
    let progress = 0;
    let perSecond = 0;
    if (now + 1 < stop && chunk.look[now + 1] >= 0) {
      const span = glideMs(chunk, now);
      const elapsed = ms - (times[now + 1] - span);
      if (elapsed >= 0 && !isTeleport(chunk, now, first, stop)) {
        next = now + 1;
        progress = smooth ? elapsed / span : 0;
        perSecond = 1000 / span;
      }
    }

    const slot = frame.count++;
    frame.ids[slot] = ids[entity];
    frame.looks[slot] = chunk.looks[chunk.look[now]];
    for (let axis = 0; axis < 3; axis++) {
      const from = position[axis][now];
      const step = position[axis][next] - from;
      frame.positions[slot * 3 + axis] = (from + step * progress) / POSITION_SCALE;
      frame.velocities[slot * 3 + axis] = (step * perSecond) / POSITION_SCALE;
    }
    blendRotation(chunk, now, next, progress, frame.quaternions, slot * 4);
  }
}

/** The time of the row before or after `t`. Rows vary a little, and still ones leave no sample. */
export function adjacentRow(chunk: Chunk | undefined, t: number, direction: -1 | 1): number {
  const ms = Math.round(t * 1000);
  let nearest = Infinity;
  for (const time of chunk?.times ?? []) {
    const distance = (time - ms) * direction;
    if (distance > 0) nearest = Math.min(nearest, distance);
  }
  return (ms + direction * (nearest < 2 * ROW_MS ? nearest : ROW_MS)) / 1000;
}

/** How long the move from a sample to the next one takes. */
function glideMs({ times }: Chunk, sample: number): number {
  const gap = times[sample + 1] - times[sample];
  return gap <= LONGEST_GLIDE_MS ? gap : ROW_MS;
}

function speed(chunk: Chunk, sample: number): number {
  if (chunk.look[sample] < 0 || chunk.look[sample + 1] < 0) return 0;
  let squared = 0;
  for (const axis of chunk.position) squared += (axis[sample + 1] - axis[sample]) ** 2;
  return Math.sqrt(squared) / glideMs(chunk, sample);
}

/** A recording does not flag pickups, releases or respawns. Each shows as one very long step. */
export function isTeleport(chunk: Chunk, sample: number, first: number, stop: number): boolean {
  const { times } = chunk;
  const wasMoving = sample > first && times[sample + 1] - times[sample] <= LONGEST_GLIDE_MS;
  const keepsMoving =
    sample + 2 < stop && times[sample + 2] - times[sample + 1] <= LONGEST_GLIDE_MS;
  const around = Math.max(
    wasMoving ? speed(chunk, sample - 1) : 0,
    keepsMoving ? speed(chunk, sample + 1) : 0,
  );
  return (speed(chunk, sample) - 2 * around) * glideMs(chunk, sample) > TELEPORT_MARGIN;
}

/** A normalised linear blend, which over one row is as good as a spherical one. */
function blendRotation(
  { rotation }: Chunk,
  from: number,
  to: number,
  progress: number,
  out: Float64Array,
  at: number,
): void {
  let dot = 0;
  for (const part of rotation) dot += part[from] * part[to];
  const weight = dot < 0 ? -progress : progress;
  let squared = 0;
  for (let i = 0; i < 4; i++) {
    out[at + i] = rotation[i][from] * (1 - progress) + rotation[i][to] * weight;
    squared += out[at + i] ** 2;
  }
  const length = Math.sqrt(squared);
  for (let i = 0; i < 4; i++) out[at + i] /= length;
}
