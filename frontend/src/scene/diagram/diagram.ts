/** A diagram is the before-and-after figure of a range. This file loads without three.js. */

import type { Frame } from "../../playback/frame";
import { displacement, type Journey } from "../../playback/journeys";
import type { Span, Vec3 } from "../../playback/types";

export interface Diagram {
  span: Span;
  /** The world as the range begins. */
  before: Frame;
  /** Farthest first. */
  journeys: readonly Journey[];
  names: ReadonlyMap<number, string>;
  shows: Record<"starts" | "paths" | "distances" | "names" | "scale", boolean>;
  /** Says in the key when things were where their ghosts are. */
  startLabel: string;
}

/** Another hour's world at one moment, of which its agent and the loose objects are drawn. */
export interface Ghost {
  frame: Frame;
  /** Null if it is not known which player the agent is. Then all are drawn. */
  player: string | null;
  label: string;
}

/** In metres. A smaller rise is only a block tipping over. */
const NOTABLE_RISE = 1;

/** The part of a journey's path that lies behind it at the frame's moment, ending where it is. */
export function pathSoFar(journey: Journey, [, end]: Span, frame: Frame): Journey["path"] {
  const path = journey.path.filter(({ t }) => t <= frame.t);
  const slot = frame.slotOf(journey.entity);
  if (path.length === 0 || frame.t >= end || slot < 0) return path;
  const [x, y, z] = frame.positions.subarray(slot * 3);
  return [...path, { t: frame.t, position: [x, y, z], teleport: false }];
}

/** Such as `5.21 m`. The rise is added where it is much of the story, as in a climb. */
export function describeMove(journey: Journey, to: Vec3): string {
  const { distance, rise } = displacement(journey, to);
  const height = Math.abs(rise);
  const notable = height >= NOTABLE_RISE && (journey.look.player || height > distance);
  const vertical = notable ? `, ${rise > 0 ? "up" : "down"} ${height.toFixed(2)} m` : "";
  return `${distance.toFixed(2)} m${vertical}`;
}

/** The longest of 1, 2 or 5 times a power of ten that is at most `most`. */
export function roundLength(most: number): number {
  const power = Math.floor(Math.log10(most));
  const lengths = [5, 2, 1].map((digit) => Number(`${digit}e${power}`));
  return lengths.find((length) => length <= most) ?? lengths[2];
}
