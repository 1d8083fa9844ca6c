import { Box3, Group, MathUtils, Object3D, Quaternion, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import { AvatarPoser } from "./avatar";
import { Batch } from "./batch";
import { BODY_HEIGHT, Body, CARRY_HEIGHT } from "./body";
import { extentOf, readPose } from "./extent";
import { Labels } from "./labels";
import type { Materials } from "./materials";
import { pillow, SHAPES } from "./shapes";
import type { Sightline } from "./sightline";
import { isSea, type PartStyle, type Shape, styleOf } from "./style";

export interface EntityPose {
  id: number;
  position: number[];
  quaternion: number[];
}

/** What is left of scenery that stands between the camera and the agent. */
const GHOST_OPACITY = 0.14;
const LABEL_CLEARANCE = 0.35;

const _position = new Vector3();
const _turn = new Quaternion();
const _extent = new Box3();

/** Everything in a frame that can be seen: parts, avatars and their labels. */
export class Entities extends Group {
  readonly labels = new Labels();
  readonly #parts: Record<Shape, Batch>;
  readonly #avatars: Batch;
  readonly #batches: Batch[];
  readonly #poser: AvatarPoser;
  /** The first `#bodyCount` are in use. */
  readonly #bodies: Body[] = [];
  #bodyCount = 0;
  /** The backdrop draws the sea, without edges; this marks where its part is. */
  readonly #sea = new Object3D();
  #seaId: number | null = null;
  #sightline: Sightline | null = null;
  #viewer: Body | null = null;

  constructor(materials: Materials) {
    super();
    const parts = Object.entries(SHAPES).map(([shape, make]) => [
      shape,
      new Batch(make(), materials),
    ]);
    this.#parts = Object.fromEntries(parts);
    this.#avatars = new Batch(pillow(), materials);
    this.#batches = [...Object.values(this.#parts), this.#avatars];
    this.#poser = new AvatarPoser(this.#avatars);
    this.add(...this.#batches, this.labels);
  }

  /** Returns whether anything differs from the frame shown before. */
  show(frame: Frame): boolean {
    for (const batch of this.#batches) batch.begin();
    this.labels.begin();
    this.#bodyCount = 0;
    this.#seaId = null;
    for (let slot = 0; slot < frame.count; slot++) {
      const look = frame.looks[slot];
      if (look.player) this.#showBody(frame, slot, look.player);
      else this.#showPart(frame, slot);
    }
    let changed = this.labels.end();
    for (const batch of this.#batches) changed = batch.end() || changed;
    return changed;
  }

  /** That player's body, or the first one's if that player is not there. */
  bodyOf(playerId: string | null): Body | null {
    for (let index = 0; index < this.#bodyCount; index++) {
      if (this.#bodies[index].player.id === playerId) return this.#bodies[index];
    }
    return this.#bodyCount ? this.#bodies[0] : null;
  }

  /** Fades the scenery that crosses `sightline`, and hides the body that the camera is inside. */
  clearView(sightline: Sightline | null, viewer: Body | null): void {
    this.#sightline = sightline;
    this.#viewer = viewer;
    for (const batch of this.#batches) {
      batch.veil(batch === this.#avatars ? this.#veilAvatar : this.#veilPart);
    }
  }

  poses(): EntityPose[] {
    const poses: EntityPose[] = [];
    const note = (id: number, position: Vector3, turn: Quaternion) =>
      poses.push({ id, position: position.toArray(), quaternion: turn.toArray() });
    for (const batch of Object.values(this.#parts)) {
      for (let index = 0; index < batch.used; index++) {
        batch.readPose(index, _position, _turn);
        note(batch.ids[index], _position, _turn);
      }
    }
    for (const body of this.#bodies.slice(0, this.#bodyCount)) {
      if (body.visible) note(body.entity, body.position, body.quaternion);
    }
    if (this.#seaId !== null) note(this.#seaId, this.#sea.position, this.#sea.quaternion);
    return poses.sort((a, b) => a.id - b.id);
  }

  #showPart(frame: Frame, slot: number): void {
    const look = frame.looks[slot];
    // Worlds hang signs on hidden parts, so a label shows even if its part does not.
    if (look.label?.length) {
      extentOf(frame, slot, _extent).getCenter(_position).y = _extent.max.y + LABEL_CLEARANCE;
      this.labels.put(look, _position);
    }
    if (!look.visible) return;
    if (this.#seaId === null && isSea(look)) {
      this.#seaId = frame.ids[slot];
      readPose(frame, slot, this.#sea.position, this.#sea.quaternion);
      return;
    }
    const style = styleOf(look);
    readPose(frame, slot, _position, _turn);
    this.#parts[style.shape].put(frame.ids[slot], _position, _turn, style);
  }

  #showBody(frame: Frame, slot: number, player: Body["player"]): void {
    this.#bodies[this.#bodyCount] ??= new Body();
    const body = this.#bodies[this.#bodyCount++];
    body.read(frame, slot, player);
    if (!body.visible) return;
    this.#poser.pose(body, frame.t);
    const top = body.load.y ? CARRY_HEIGHT + body.load.y / 2 : (body.scale.y * BODY_HEIGHT) / 2;
    _position.copy(body.position).y += top + LABEL_CLEARANCE;
    this.labels.put(frame.looks[slot], _position);
  }

  readonly #veilAvatar = (batch: Batch, index: number): number =>
    batch.ids[index] === this.#viewer?.entity ? 0 : 1;

  readonly #veilPart = (batch: Batch, index: number): number => {
    const { scenery, size } = batch.styles[index] as PartStyle;
    if (!scenery || !this.#sightline) return 1;
    batch.readPose(index, _position, _turn);
    const inTheWay = this.#sightline.lengthInside(_position, _turn, size);
    return MathUtils.lerp(1, GHOST_OPACITY, MathUtils.smoothstep(inTheWay, 0.2, 1.5));
  };
}
