/** Where each entity went over a range, read from the recorded samples themselves. */

import type { Look } from "../api/schema";
import { lastAtOrBefore } from "./binary-search";
import { type Chunk, POSITION_SCALE } from "./chunk";
import { distance } from "./distance";
import { isTeleport } from "./sample";
import type { Span, Vec3 } from "./types";

export interface Waypoint {
  t: number;
  position: Vec3;
  /** It was put here in one move, as by a pickup. */
  teleport: boolean;
}

export interface Journey {
  entity: number;
  /** How it looked and was turned when it began. */
  look: Look;
  quaternion: number[];
  /** From its first recorded position in the range to its last. Those between are thinned. */
  path: Waypoint[];
}

/** In metres. A waypoint nearer than this to the one before it is dropped, unless it is the last. */
const SHORTEST_STEP = 0.15;
/** What never gets this far from where it began has only trembled. */
const LEAST_MOTION = 0.05;
/** Things have come to rest once none has moved for this long. */
const REST_MS = 300;

/** The journeys of what moved in a range, farthest first. `chunks` cover the range, in order. */
export function traceJourneys(chunks: readonly Chunk[], span: Span): Journey[] {
  const [start, end] = span.map((t) => Math.round(t * 1000));
  const journeys = new Map<number, Journey>();
  for (const chunk of chunks) {
    const { times, offsets, look } = chunk;
    chunk.ids.forEach((entity, index) => {
      const [first, stop] = [offsets[index], offsets[index + 1]];
      const sampleAt = (ms: number) =>
        lastAtOrBefore(Math.max(ms, chunk.start), (sample) => times[sample], first, stop);
      const last = sampleAt(end);
      for (let sample = Math.max(sampleAt(start), first); sample <= last; sample++) {
        if (look[sample] < 0) continue;
        const [x, y, z] = chunk.position.map((column) => column[sample] / POSITION_SCALE);
        const t = Math.max(times[sample], start) / 1000;
        const journey = journeys.get(entity) ?? beginJourney(chunk, entity, sample);
        const teleport =
          sample > first && (look[sample - 1] < 0 || isTeleport(chunk, sample - 1, first, stop));
        extend(journey.path, { t, position: [x, y, z], teleport });
        journeys.set(entity, journey);
      }
    });
  }
  return [...journeys.values()]
    .filter(({ look, path }) => {
      const strays = ({ position }: Waypoint) =>
        distance(path[0].position, position) >= LEAST_MOTION;
      return look.visible && path.some(strays);
    })
    .sort((a, b) => displacement(b).distance - displacement(a).distance);
}

/** How far `to` is from where the journey began: over the ground, and upwards. */
export function displacement({ path }: Journey, to = path[path.length - 1].position) {
  const [x, y, z] = path[0].position;
  return { distance: Math.hypot(to[0] - x, to[2] - z), rise: to[1] - y };
}

/** The first moment in a range after which no object moves for a while. Agents may walk on. */
export function restingMoment(chunks: readonly Chunk[], [start, end]: Span): number {
  const motions = chunks.flatMap(({ times, look, looks, start: first }) =>
    [...times].filter((ms, sample) => ms > first && !looks[look[sample]]?.player),
  );
  let rest = Math.round(start * 1000);
  for (const ms of motions.sort((a, b) => a - b)) {
    if (ms > rest + REST_MS) break;
    rest = Math.max(rest, ms);
  }
  return Math.min(rest / 1000, end);
}

function beginJourney(chunk: Chunk, entity: number, sample: number): Journey {
  const turn = chunk.rotation.map((column) => column[sample]);
  const quaternion = turn.map((part) => part / Math.hypot(...turn));
  return { entity, look: chunk.looks[chunk.look[sample]], quaternion, path: [] };
}

function extend(path: Waypoint[], next: Waypoint): void {
  const [last, before] = [path.at(-1), path.at(-2)];
  if (last && distance(last.position, next.position) === 0) return;
  const crowded = last && before && distance(before.position, last.position) < SHORTEST_STEP;
  if (crowded && !next.teleport) path.pop();
  path.push(next);
}
