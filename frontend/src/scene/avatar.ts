/** The avatar: a small robot made of rounded boxes. It faces -Z, with its origin at its centre. */

import { Color, LinearSRGBColorSpace, MathUtils, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../playback/types";
import type { Batch } from "./batch";
import { type Body, CARRY_HEIGHT } from "./body";
import { playerColor } from "./player-color";
import { Finish, type Style } from "./style";

const CREAM: Vec3 = [0.99, 0.96, 0.9];
const DARK: Vec3 = [0.13, 0.16, 0.24];
const STEEL: Vec3 = [0.36, 0.4, 0.5];
const LAMP: Vec3 = [0.62, 1, 0.95];
const GOLD: Vec3 = [1, 0.85, 0.3];
const SIDES = [-1, 1];
const X = new Vector3(1, 0, 0);
const Y = new Vector3(0, 1, 0);
const STRIDES_PER_SECOND = 2.4;
const SECONDS_BETWEEN_BLINKS = 4.3;

const _from = new Vector3();
const _joint = new Vector3();
const _to = new Vector3();
const _center = new Vector3();
const _turn = new Quaternion();
const _lean = new Quaternion();
const _size: [number, number, number] = [0, 0, 0];
const _style = {
  size: _size,
  bulge: 0,
  color: CREAM,
  opacity: 1,
  finish: Finish.GLOSS,
  castsShadow: true,
} satisfies Style;

/** Builds avatars from rounded boxes in a batch. A pose depends only on the body and the time. */
export class AvatarPoser {
  readonly #batch: Batch;
  readonly #bodyColors = new Map<string, Vec3>();
  #body!: Body;
  #bob = 0;

  constructor(batch: Batch) {
    this.#batch = batch;
  }

  pose(body: Body, t: number): void {
    const { velocity, load } = body;
    const bodyColor = this.#bodyColorOf(body.player.name);
    const air = MathUtils.smoothstep(body.feet - body.floor, 0.15, 1.2);
    const pace = MathUtils.smoothstep(Math.sqrt(velocity.x ** 2 + velocity.z ** 2), 0.5, 8);
    const run = pace * (1 - air);
    const phase = t * STRIDES_PER_SECOND * 2 * Math.PI;
    this.#body = body;
    this.#bob = run * 0.14 * Math.abs(Math.cos(phase));
    // Under a load it stays upright, so that its hands stay on the load.
    _lean.setFromAxisAngle(X, load.y ? 0 : -0.13 * pace);

    this.#trunk(bodyColor, (t + body.entity) % SECONDS_BETWEEN_BLINKS < 0.13);
    for (const side of SIDES) {
      this.#arm(side, bodyColor, -side * run * Math.sin(phase), air);
      this.#leg(side, bodyColor, side * run * Math.sin(phase), side * run * Math.cos(phase), air);
    }
  }

  #trunk(bodyColor: Vec3, blinking: boolean): void {
    this.#box(0, -0.5, 0, 1.65, 1.6, 1.3, 0.52, bodyColor);
    this.#box(0, -0.5, -0.56, 0.95, 0.85, 0.3, 0.15, CREAM);
    this.#box(0, -0.35, 0.75, 1.15, 1.1, 0.6, 0.24, CREAM);
    this.#box(0, 1.2, 0, 2.2, 1.7, 1.85, 0.66, bodyColor);
    this.#box(0, 1.17, -0.66, 1.84, 1.3, 0.66, 0.33, CREAM);
    this.#box(0, 1.17, -0.8, 1.54, 1, 0.56, 0.28, DARK);
    this.#box(0, 2.12, 0, 0.1, 0.3, 0.1, 0.05, STEEL);
    this.#box(0, 2.33, 0, 0.34, 0.34, 0.34, 0.17, GOLD);
    for (const side of SIDES) {
      this.#box(side * 1.1, 1.2, 0, 0.36, 0.72, 0.72, 0.18, CREAM);
      this.#box(
        side * 0.36,
        1.2,
        -1.03,
        0.26,
        blinking ? 0.08 : 0.46,
        0.2,
        blinking ? 0.04 : 0.1,
        LAMP,
      );
    }
  }

  /** `swing` runs from -1 (back) to 1 (forward). */
  #arm(side: number, bodyColor: Vec3, swing: number, air: number): void {
    const { load } = this.#body;
    _from.set(side * 0.85, -0.05, 0);
    if (load.y) {
      // Small loads are held by their sides and wide ones from below. The arms stretch to either.
      const half = Math.max(load.x, load.z) / 2;
      const drop = half > 1 ? load.y / 2 + 0.1 : load.y / 4;
      _to.set(side * Math.min(half + 0.2, 1.45), CARRY_HEIGHT - drop - this.#bob, 0);
      _joint.set(side * 1.6, 1.1, -0.3);
    } else {
      _joint.set(side * (1.15 + 0.35 * air), -0.55 + 0.6 * air, 0.1 - 0.45 * swing);
      _to.set(side * (1.25 + 0.7 * air), -1.1 + 1.7 * air + 0.5 * Math.abs(swing), -0.1 - swing);
    }
    this.#limb(_from, _joint, 0.18, STEEL);
    this.#limb(_joint, _to, 0.18, STEEL);
    this.#box(_from.x, _from.y, 0, 0.56, 0.56, 0.56, 0.28, bodyColor);
    this.#box(_to.x, _to.y, _to.z, 0.58, 0.58, 0.58, 0.29, CREAM);
  }

  #leg(side: number, bodyColor: Vec3, swing: number, rise: number, air: number): void {
    const lift = Math.max(rise, 0) * 0.5 + air * (0.35 + 0.15 * side);
    _from.set(side * 0.42, -1.2, 0);
    _to.set(side * 0.46, -2.1 + lift - this.#bob, -0.85 * swing - 0.35 * air * side);
    this.#limb(_from, _to, 0.21, STEEL);
    this.#box(_to.x, _to.y - 0.14, _to.z - 0.12, 0.7, 0.52, 1, 0.25, bodyColor);
    this.#box(_to.x, _to.y - 0.36, _to.z - 0.12, 0.74, 0.18, 1.04, 0.09, CREAM);
  }

  #box(
    x: number,
    y: number,
    z: number,
    width: number,
    height: number,
    depth: number,
    radius: number,
    color: Vec3,
  ): void {
    _center.set(x, y, z);
    _turn.identity();
    this.#put(width - 2 * radius, height - 2 * radius, depth - 2 * radius, radius, color);
  }

  #limb(from: Vector3, to: Vector3, radius: number, color: Vec3): void {
    _turn.setFromUnitVectors(Y, _center.subVectors(to, from).normalize());
    _center.lerpVectors(from, to, 0.5);
    this.#put(0, from.distanceTo(to), 0, radius, color);
  }

  /** Adds a rounded box at `_center` and `_turn` on the body, with a core of this size. */
  #put(width: number, height: number, depth: number, radius: number, color: Vec3): void {
    const { entity, position, quaternion, scale } = this.#body;
    _center.y += this.#bob;
    _center.applyQuaternion(_lean).multiply(scale).applyQuaternion(quaternion).add(position);
    _turn.premultiply(_lean).premultiply(quaternion);
    _size[0] = width * scale.x;
    _size[1] = height * scale.x;
    _size[2] = depth * scale.x;
    _style.bulge = radius * scale.x;
    _style.color = color;
    _style.finish = color === LAMP ? Finish.GLOW : Finish.GLOSS;
    this.#batch.put(entity, _center, _turn, _style);
  }

  #bodyColorOf(name: string): Vec3 {
    let bodyColor = this.#bodyColors.get(name);
    if (!bodyColor) {
      // Called linear so that three.js leaves it as it is: the shaders work in sRGB.
      const { r, g, b } = new Color().setStyle(playerColor(name), LinearSRGBColorSpace);
      bodyColor = [r, g, b];
      this.#bodyColors.set(name, bodyColor);
    }
    return bodyColor;
  }
}
