import type { Look } from "../api/schema";

/**
 * The world at one moment, as parallel arrays whose first `count` items are in use.
 * One frame is refilled for every picture, so copy whatever must outlast it.
 */
export class Frame {
  t = 0;
  count = 0;
  ids = new Uint32Array(0);
  /** Equal looks are one object while playback stays in a chunk. */
  looks: Look[] = [];
  /** x, y, z for each entity. */
  positions = new Float64Array(0);
  /** x, y, z, w for each entity. */
  quaternions = new Float64Array(0);
  /** Units a second on each axis; zero across a teleport. The same whether played or sought. */
  velocities = new Float64Array(0);

  /** Where an entity is in the arrays, or -1 if it does not exist at this moment. */
  slotOf(entity: number): number {
    const slot = this.ids.indexOf(entity);
    return slot < this.count ? slot : -1;
  }

  speedOf(slot: number): number {
    const { velocities } = this;
    return Math.hypot(velocities[slot * 3], velocities[slot * 3 + 1], velocities[slot * 3 + 2]);
  }

  /** Empties the frame and makes room for `capacity` entities. */
  reset(t: number, capacity: number): void {
    this.t = t;
    this.count = 0;
    if (capacity <= this.ids.length) return;
    this.ids = new Uint32Array(capacity);
    this.positions = new Float64Array(capacity * 3);
    this.quaternions = new Float64Array(capacity * 4);
    this.velocities = new Float64Array(capacity * 3);
  }
}
