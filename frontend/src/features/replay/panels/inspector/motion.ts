/** One entity's motion over the hour, for the plot, the trail and the CSV download. */

import type { Track } from "../../../../api/schema";
import { lastAtOrBefore } from "../../../../playback/binary-search";
import { type Chunk, POSITION_SCALE } from "../../../../playback/chunk";
import { distance } from "../../../../playback/distance";
import { Frame } from "../../../../playback/frame";
import type { Hour } from "../../../../playback/hour";
import { sampleChunk } from "../../../../playback/sample";
import type { Vec3 } from "../../../../playback/types";
import type { Step } from "../../../../scene/annotations";
import { Loadable } from "../../../../ui/async";

/** Each series has a value for each sample, which holds until the next: NaN while it is gone. */
export interface Motion extends Track {
  height: number[];
  speed: number[];
}

/** A trail is made of at most this many steps, each at least this long. */
const TRAIL = { steps: 160, shortest: 0.5 };

const latest = new WeakMap<Hour, { entity: number; motion: Loadable<Motion> }>();

/** Loads an entity's motion once, however many components show it. */
export function motionOf(hour: Hour, entity: number): Loadable<Motion> {
  let kept = latest.get(hour);
  if (kept?.entity !== entity) {
    kept = { entity, motion: new Loadable(() => hour.source.track(entity).then(measureTrack)) };
    latest.set(hour, kept);
  }
  return kept.motion;
}

/** Samples the track as playback does, so that both agree about rests and teleports. */
export function measureTrack(track: Track): Motion {
  const column = (axis: number) =>
    Int32Array.from(track.position, (point) => Math.round((point?.[axis] ?? 0) * POSITION_SCALE));
  const times = Int32Array.from(track.t, (t) => Math.round(t * 1000));
  const chunk: Chunk = {
    start: times[0],
    looks: [],
    ids: Uint32Array.of(track.id),
    offsets: Uint32Array.of(0, times.length),
    times,
    look: Int32Array.from(track.position, (point) => (point ? 0 : -1)),
    position: [0, 1, 2].map(column),
    rotation: Array(4).fill(new Int32Array(times.length)),
  };
  const frame = new Frame();
  const speed = track.t.map((t) => {
    sampleChunk(chunk, t, false, frame);
    return frame.count ? frame.speedOf(0) : Number.NaN;
  });
  return { ...track, speed, height: track.position.map((point) => point?.[1] ?? Number.NaN) };
}

export function sampleAt({ t: times }: Motion, t: number): number {
  return lastAtOrBefore(t, (index) => times[index], 0, times.length);
}

/** The path that led to its position at `t`, newest step first. */
export function trailAt(motion: Motion, t: number): Step[] {
  const steps: Step[] = [];
  let sample = sampleAt(motion, t);
  let to = motion.position[sample];
  const oldest = Math.max(sample - 25 * TRAIL.steps, 0);
  while (to && --sample >= oldest && steps.length < TRAIL.steps) {
    const from = motion.position[sample];
    if (!from) break;
    if (distance(from, to) < TRAIL.shortest) continue;
    const stride = distance(from, motion.position[sample + 1] as Vec3);
    steps.push({ from, to, teleport: motion.speed[sample] === 0 && stride > TRAIL.shortest });
    to = from;
  }
  return steps;
}

/** A row for each sample. The row at which the entity goes has only its time. */
export function motionAsCsv({ t, position, quaternion, speed }: Motion): string {
  const rows = t.map((time, sample) => {
    const [point, turn] = [position[sample], quaternion[sample]];
    const values =
      point && turn ? [...point, ...turn, speed[sample].toFixed(2)] : Array(8).fill("");
    return [time, ...values].join();
  });
  return `${["t,x,y,z,qx,qy,qz,qw,speed", ...rows].join("\n")}\n`;
}
