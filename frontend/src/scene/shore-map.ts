import { Box3, DataTexture, LinearFilter, Quaternion, RGFormat, Vector3, Vector4 } from "three";
import type { Frame } from "../playback/frame";
import { extentOf, readPose } from "./extent";
import { styleOf } from "./style";

/** How far the map measures: each way from the waterline, and from a mesa's foot. */
export const REACHES = { INLAND_REACH: 8, SEAWARD_REACH: 26, FOOT_REACH: 3 };
const { INLAND_REACH, SEAWARD_REACH, FOOT_REACH } = REACHES;
const CELLS = 160;

/** Distances seen from above, from which the shaders paint beaches, shallows, foam and shade. */
export class ShoreMap {
  readonly #texels = new Uint8ClampedArray(CELLS * CELLS * 2);
  readonly texture = new DataTexture(new Uint8Array(this.#texels.buffer), CELLS, CELLS, RGFormat);
  /** The least x and z that it covers, then its width and depth. */
  readonly area = new Vector4();

  constructor() {
    this.texture.minFilter = this.texture.magFilter = LinearFilter;
  }

  /** Maps the parts in the slots `land`, which lie within `bounds`. */
  build(frame: Frame, land: number[], bounds: Box3, seaLevel: number): void {
    const { min, max } = bounds.clone().expandByScalar(SEAWARD_REACH * 1.1);
    this.area.set(min.x, min.z, max.x - min.x, max.z - min.z);
    const offshore = new Float32Array(CELLS * CELLS).fill(SEAWARD_REACH);
    const fromFoot = new Float32Array(CELLS * CELLS).fill(FOOT_REACH);
    for (const slot of land) {
      const extent = extentOf(frame, slot, new Box3());
      const { role } = frame.looks[slot];
      if (role === "Mesa") this.#stamp(fromFoot, frame, slot, FOOT_REACH);
      if (extent.min.y > seaLevel || extent.max.y < seaLevel) continue;
      this.#stamp(offshore, frame, slot, SEAWARD_REACH);
    }
    this.#spreadInland(offshore);

    for (let cell = 0; cell < offshore.length; cell++) {
      const share = (offshore[cell] + INLAND_REACH) / (INLAND_REACH + SEAWARD_REACH);
      this.#texels[cell * 2] = share * 255;
      this.#texels[cell * 2 + 1] = (fromFoot[cell] / FOOT_REACH) * 255;
    }
    this.texture.needsUpdate = true;
  }

  /** Lowers each cell within `reach` of a part to its distance from the part's outline. */
  #stamp(field: Float32Array, frame: Frame, slot: number, reach: number): void {
    const { x: left, y: back, z: width, w: depth } = this.area;
    const { min, max } = extentOf(frame, slot, new Box3()).expandByScalar(reach);
    const { shape, size } = styleOf(frame.looks[slot]);
    const round = shape === "ball" || shape === "cylinder";
    const center = new Vector3();
    const turn = new Quaternion();
    readPose(frame, slot, center, turn);
    const { x: cos, z: sin } = new Vector3(1, 0, 0).applyQuaternion(turn).setY(0).normalize();
    const cellAt = (share: number) => Math.min(Math.max(Math.round(share * CELLS), 0), CELLS);
    const [firstColumn, endColumn] = [min.x, max.x].map((x) => cellAt((x - left) / width));
    const [firstRow, endRow] = [min.z, max.z].map((z) => cellAt((z - back) / depth));

    for (let row = firstRow; row < endRow; row++) {
      const z = back + ((row + 0.5) / CELLS) * depth - center.z;
      for (let column = firstColumn; column < endColumn; column++) {
        const x = left + ((column + 0.5) / CELLS) * width - center.x;
        const along = Math.max(Math.abs(x * cos + z * sin) - (round ? 0 : size[0] / 2), 0);
        const across = Math.max(Math.abs(z * cos - x * sin) - (round ? 0 : size[2] / 2), 0);
        const distance = Math.sqrt(along * along + across * across) - (round ? size[0] / 2 : 0);
        const cell = row * CELLS + column;
        field[cell] = Math.min(field[cell], distance > 0 ? distance : -INLAND_REACH);
      }
    }
  }

  /** Measures inland from the water, not from each slab's edge, so that joins get no beach. */
  #spreadInland(field: Float32Array): void {
    const across = this.area.z / CELLS;
    const down = this.area.w / CELLS;
    const diagonal = Math.hypot(across, down);
    for (const step of [1, -1]) {
      const start = step > 0 ? CELLS + 1 : field.length - CELLS - 2;
      for (let cell = start; cell >= 0 && cell < field.length; cell += step) {
        if (field[cell] > 0) continue;
        const above = cell - step * CELLS;
        field[cell] = Math.max(
          field[cell],
          field[cell - step] - across,
          field[above] - down,
          field[above - 1] - diagonal,
          field[above + 1] - diagonal,
        );
      }
    }
  }
}
