import { Group, MathUtils, Object3D, Quaternion, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import { AvatarPoser } from "./avatar";
import { Batch } from "./batch";
import { Body } from "./body";
import { readPose } from "./extent";
import type { Materials } from "./materials";
import { roundedBox, SHAPES } from "./shapes";
import type { Sightline } from "./sightline";
import { isSea, type PartStyle, paintedAsLand, type Shape, styleOf } from "./style";

export interface EntityPose {
  id: number;
  position: number[];
  quaternion: number[];
}

/** The opacity of scenery that stands between the camera and the agent. */
const FADED_OPACITY = 0.14;

const _position = new Vector3();
const _turn = new Quaternion();

/** Everything in a frame that can be seen: parts and avatars. */
export class Entities extends Group {
  readonly bodies: Body[] = [];
  /** The entities that the camera mostly sees through. */
  readonly faded = new Set<number>();
  readonly #materials: Materials;
  /** Each is made when a part first needs it. */
  readonly #batchOf: Record<"land" | "thing", Partial<Record<Shape, Batch>>> = {
    land: {},
    thing: {},
  };
  readonly #parts: Batch[] = [];

  readonly #avatars: Batch;
  readonly #poser: AvatarPoser;
  #bodyCount = 0;
  /** The backdrop draws the sea, without edges; this marks where its part is. */
  readonly #sea = new Object3D();
  #seaId: number | null = null;
  #sightline: Sightline | null = null;
  #firstPersonBody: Body | null = null;

  constructor(materials: Materials) {
    super();
    this.#materials = materials;
    this.#avatars = new Batch(roundedBox(20, 11), materials.thing);
    this.#poser = new AvatarPoser(this.#avatars);
    this.add(this.#avatars);
    this.#batch("land", "box"); // So that its program is compiled with the others.
  }

  /** Returns whether anything differs from the frame shown before. */
  show(frame: Frame, includes: (slot: number) => boolean = () => true): boolean {
    for (const batch of this.#batches) batch.begin();
    this.#bodyCount = 0;
    this.#seaId = null;
    for (let slot = 0; slot < frame.count; slot++) {
      const look = frame.looks[slot];
      if (!includes(slot)) continue;
      if (look.player) this.#showBody(frame, slot, look.player);
      else if (look.role !== "Ground") this.#showPart(frame, slot);
    }
    // Last, so that none of it is painted only to be covered.
    for (let slot = 0; slot < frame.count; slot++) {
      const look = frame.looks[slot];
      if (!look.player && look.role === "Ground" && includes(slot)) this.#showPart(frame, slot);
    }
    this.bodies.length = this.#bodyCount;
    let changed = false;
    for (const batch of this.#batches) changed = batch.end() || changed;
    return changed;
  }

  /** Shows some of a frame as ghosts: see-through, and with no shadows. */
  showFaintly(frame: Frame, opacity: number, includes: (slot: number) => boolean): void {
    this.show(frame, includes);
    for (const batch of this.#batches) {
      batch.solid.visible = false;
      batch.fade(() => opacity);
    }
  }

  /** That player's body, or the first one's if that player is not there. */
  bodyOf(playerId: string | null): Body | null {
    return this.bodies.find(({ player }) => player.id === playerId) ?? this.bodies[0] ?? null;
  }

  /** Fades the scenery that crosses `sightline`, and hides the body that the camera is inside. */
  clearView(sightline: Sightline | null, firstPersonBody: Body | null): void {
    this.#sightline = sightline;
    this.#firstPersonBody = firstPersonBody;
    this.faded.clear();
    if (firstPersonBody) this.faded.add(firstPersonBody.entity);
    for (const batch of this.#batches) {
      batch.fade(batch === this.#avatars ? this.#fadeAvatar : this.#fadePart);
    }
  }

  /** How much of a line runs through scenery. */
  sceneryAlong(line: Sightline): number {
    let length = 0;
    for (const batch of this.#parts) {
      for (let index = 0; index < batch.used; index++) length += crossing(batch, index, line);
    }
    return length;
  }

  poses(): EntityPose[] {
    const poses: EntityPose[] = [];
    const note = (id: number, position: Vector3, turn: Quaternion) =>
      poses.push({ id, position: position.toArray(), quaternion: turn.toArray() });
    for (const batch of this.#parts) {
      for (let index = 0; index < batch.used; index++) {
        batch.readPose(index, _position, _turn);
        note(batch.ids[index], _position, _turn);
      }
    }
    for (const body of this.bodies) {
      if (body.visible) note(body.entity, body.position, body.quaternion);
    }
    if (this.#seaId !== null) note(this.#seaId, this.#sea.position, this.#sea.quaternion);
    return poses.sort((a, b) => a.id - b.id);
  }

  get #batches(): Batch[] {
    return this.children as Batch[];
  }

  #showPart(frame: Frame, slot: number): void {
    const look = frame.looks[slot];
    if (!look.visible) return;
    if (this.#seaId === null && isSea(look)) {
      this.#seaId = frame.ids[slot];
      readPose(frame, slot, this.#sea.position, this.#sea.quaternion);
      return;
    }
    const style = styleOf(look);
    readPose(frame, slot, _position, _turn);
    const batch = this.#batch(paintedAsLand(style) ? "land" : "thing", style.shape);
    batch.put(frame.ids[slot], _position, _turn, style);
  }

  #batch(material: "land" | "thing", shape: Shape): Batch {
    let batch = this.#batchOf[material][shape];
    if (!batch) {
      batch = new Batch(SHAPES[shape](), this.#materials[material]);
      // The land fills most of the picture, so it comes after what hides some of it.
      batch.solid.renderOrder = material === "land" ? 1 : 0;
      this.#batchOf[material][shape] = batch;
      this.#parts.push(batch);
      this.add(batch);
    }
    return batch;
  }

  #showBody(frame: Frame, slot: number, player: Body["player"]): void {
    this.bodies[this.#bodyCount] ??= new Body();
    const body = this.bodies[this.#bodyCount++];
    body.read(frame, slot, player);
    if (body.visible) this.#poser.pose(body, frame.t);
  }

  readonly #fadeAvatar = (batch: Batch, index: number): number =>
    batch.ids[index] === this.#firstPersonBody?.entity ? 0 : 1;

  readonly #fadePart = (batch: Batch, index: number): number => {
    const inTheWay = this.#sightline ? crossing(batch, index, this.#sightline) : 0;
    if (inTheWay > 1) this.faded.add(batch.ids[index]);
    return MathUtils.lerp(1, FADED_OPACITY, MathUtils.smoothstep(inTheWay, 0.2, 1.5));
  };
}

function crossing(batch: Batch, index: number, line: Sightline): number {
  const { scenery, size } = batch.styles[index] as PartStyle;
  if (!scenery) return 0;
  batch.readPose(index, _position, _turn);
  return line.lengthInside(_position, _turn, size);
}
