import { Box3, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import { extentOf } from "./extent";
import { ShoreMap } from "./shore-map";
import { isSea, styleOf } from "./style";

/** The sea level of a world that has none. */
export const NO_SEA = -1e6;
/** What is framed when a world has no scenery. */
const DEFAULT_BOUNDS = new Box3(new Vector3(-20, 0, -20), new Vector3(20, 10, 20));

const _extent = new Box3();

/** The scenery that stands still, and the sea around it. */
export class Terrain {
  /** Holds the scenery above the water. */
  readonly bounds = DEFAULT_BOUNDS.clone();
  readonly shore = new ShoreMap();
  seaLevel = NO_SEA;
  #fingerprint = Number.NaN;

  /** Returns whether the terrain has changed. */
  update(frame: Frame): boolean {
    this.seaLevel = NO_SEA;
    let fingerprint = 0;
    for (let slot = 0; slot < frame.count; slot++) {
      const look = frame.looks[slot];
      const sea = look.visible && isSea(look);
      if (!sea && !isLand(frame, slot)) continue;
      const { min, max } = extentOf(frame, slot, _extent);
      if (sea) this.seaLevel = max.y;
      const corners = min.x + min.y * 3 + min.z * 7 + max.x * 13 + max.y * 29 + max.z * 61;
      fingerprint += Math.sin(corners + look.role.length);
    }
    if (fingerprint === this.#fingerprint) return false;
    this.#fingerprint = fingerprint;
    this.#measure(frame);
    return true;
  }

  #measure(frame: Frame): void {
    const land = [...Array(frame.count).keys()].filter((slot) => isLand(frame, slot));
    this.bounds.makeEmpty();
    for (const slot of land) this.bounds.union(extentOf(frame, slot, _extent));
    this.bounds.min.y = Math.max(this.bounds.min.y, this.seaLevel);
    if (this.bounds.isEmpty()) this.bounds.copy(DEFAULT_BOUNDS);
    this.shore.build(frame, land, this.bounds, this.seaLevel);
  }
}

function isLand({ looks, velocities }: Frame, slot: number): boolean {
  const look = looks[slot];
  const moves = velocities[slot * 3] || velocities[slot * 3 + 1] || velocities[slot * 3 + 2];
  return look.visible && !look.player && !moves && styleOf(look).scenery && !isSea(look);
}
