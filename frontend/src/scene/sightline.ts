import { type Quaternion, Vector3 } from "three";
import type { Vec3 } from "../playback/types";

/** A part this near the line already hides some of a body. It is less than a body's radius. */
const MARGIN = 0.8;

const _from = new Vector3();
const _to = new Vector3();

/** The line from the camera to whoever it follows. */
export class Sightline {
  readonly from = new Vector3();
  readonly to = new Vector3();

  /** How much of the line's length lies in a box. It grows from 0 as the box comes into the way. */
  lengthInside(center: Vector3, turn: Quaternion, size: Vec3): number {
    turn.conjugate();
    _from.subVectors(this.from, center).applyQuaternion(turn);
    _to.subVectors(this.to, center).applyQuaternion(turn);
    turn.conjugate();
    let enters = 0;
    let leaves = 1;
    for (let axis = 0; axis < 3; axis++) {
      const half = size[axis] / 2 + (axis === 1 ? 0 : MARGIN);
      const start = _from.getComponent(axis);
      const step = _to.getComponent(axis) - start || Number.EPSILON;
      const low = (-half - start) / step;
      const high = (half - start) / step;
      enters = Math.max(enters, Math.min(low, high));
      leaves = Math.min(leaves, Math.max(low, high));
    }
    return Math.max(leaves - enters, 0) * this.from.distanceTo(this.to);
  }
}
