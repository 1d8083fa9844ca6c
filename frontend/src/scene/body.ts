import { Box3, Object3D, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import { extentOf, readPose } from "./extent";
import { isSea, styleOf } from "./style";

/** The height of the island's bodies, at which avatars are modelled. */
const BODY_HEIGHT = 5;
/** A held object rides this far above the body's centre, give or take `GRIP`. */
export const CARRY_HEIGHT = 3.5;
const GRIP = 0.45;
const BODY_RADIUS = 1;

const _extent = new Box3();
const _hands = new Vector3();
const _other = new Vector3();

/** A player's body in one frame, and what the frame shows it to be doing. */
export class Body extends Object3D {
  entity = 0;
  player = { id: "", name: "" };
  /** What its tag says under its name. */
  label: readonly string[] = [];
  readonly velocity = new Vector3();
  /** The height of its soles, and of the highest thing beneath them: -Infinity if nothing is. */
  feet = 0;
  floor = 0;
  /** The size of what it holds, or zero. */
  readonly load = new Vector3();

  /** The height of the top of its head, or of what it holds. */
  get top(): number {
    const { position, load, scale } = this;
    return position.y + (load.y ? CARRY_HEIGHT + load.y / 2 : (scale.y * BODY_HEIGHT) / 2);
  }

  read(frame: Frame, slot: number, player: Body["player"]): void {
    const { size, visible, label = [] } = frame.looks[slot];
    this.entity = frame.ids[slot];
    this.player = player;
    this.visible = visible;
    this.label = label;
    readPose(frame, slot, this.position, this.quaternion);
    this.scale.setScalar(size[1] / BODY_HEIGHT);
    this.velocity.fromArray(frame.velocities, slot * 3);
    this.feet = this.position.y - size[1] / 2;
    this.floor = -Infinity;
    this.load.setScalar(0);
    _hands.copy(this.position).y += CARRY_HEIGHT;
    for (let other = 0; other < frame.count; other++) this.#checkContact(frame, other);
  }

  #checkContact(frame: Frame, slot: number): void {
    const look = frame.looks[slot];
    const { x, z } = this.position;
    _other.fromArray(frame.positions, slot * 3);
    const reach = (look.size[0] + look.size[1] + look.size[2]) / 2 + BODY_RADIUS;
    if (Math.abs(_other.x - x) > reach || Math.abs(_other.z - z) > reach) return;
    if (look.player || !look.visible || isSea(look)) return;

    const { min, max } = extentOf(frame, slot, _extent);
    if (!styleOf(look).scenery && _other.distanceTo(_hands) < GRIP) _extent.getSize(this.load);
    const outside = Math.max(min.x - x, x - max.x, min.z - z, z - max.z);
    if (outside > BODY_RADIUS * 0.9 || min.y > this.feet) return;
    // A slope's box rises above the feet that stand on it.
    this.floor = Math.max(this.floor, Math.min(max.y, this.feet));
  }
}
