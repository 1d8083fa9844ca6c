import { type Camera, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../../playback/types";
import type { Placed } from "../label-layout";
import type { WorldScene } from "../world-scene";
import type { Point } from "./callouts";

const _point = new Vector3();

/** Where the world lies in a scene's last picture, in a label's own pixels. */
export class Projection {
  readonly picture: Placed;
  readonly #camera: Camera;
  readonly #focalLength: number;

  constructor({ canvas, density, rig }: WorldScene) {
    this.picture = { x: 0, y: 0, width: canvas.width / density, height: canvas.height / density };
    this.#camera = rig.camera;
    this.#focalLength = rig.focalLength * this.picture.height;
  }

  get looksStraightDown(): boolean {
    return this.#camera.getWorldDirection(_point).y < -0.999;
  }

  /** Null behind the camera. */
  point(position: Vec3): Point | null {
    const { x, y, z } = _point.set(...position).project(this.#camera);
    const { width, height } = this.picture;
    return Math.abs(z) < 1 ? { x: ((x + 1) / 2) * width, y: ((1 - y) / 2) * height } : null;
  }

  /** The outline of a turned box. Empty if some of it is behind the camera. */
  outline(center: Vec3, quaternion: ArrayLike<number>, size: Vec3): Point[] {
    const turn = new Quaternion().fromArray(Array.from(quaternion));
    const corners = Array.from({ length: 8 }, (_, index) => {
      const corner = new Vector3(index & 1, (index >> 1) & 1, index >> 2).subScalar(0.5);
      corner.multiply(new Vector3(...size)).applyQuaternion(turn);
      return this.point(corner.add(new Vector3(...center)).toArray());
    });
    return corners.every((corner) => corner !== null) ? convexHull(corners) : [];
  }

  /** At the middle of the picture, on level ground at that height. Null if that is not in view. */
  pixelsPerMetre(height: number): number | null {
    const depth = (height - this.#camera.position.y) / this.#camera.getWorldDirection(_point).y;
    return depth > 0 && Number.isFinite(depth) ? this.#focalLength / depth : null;
  }
}

/** Andrew's monotone chain. */
function convexHull(points: Point[]): Point[] {
  const half = (sorted: Point[]) => {
    const chain: Point[] = [];
    for (const next of sorted) {
      while (chain.length > 1) {
        const [a, b] = chain.slice(-2);
        if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x)) break;
        chain.pop();
      }
      chain.push(next);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return [...half(sorted), ...half(sorted.toReversed())];
}
