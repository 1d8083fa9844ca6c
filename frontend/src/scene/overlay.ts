import { Box3, Quaternion, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import type { Vec3 } from "../playback/types";
import type { Annotation, Step } from "./annotations";
import { type Body, CARRY_HEIGHT } from "./body";
import { extentOf, readPose } from "./extent";
import { type StrokeStyle, Strokes } from "./strokes";
import type { WorldScene } from "./world-scene";

const WHITE: Vec3 = [1, 1, 1];
const YELLOW: Vec3 = [1, 0.86, 0.2];
const PINK: Vec3 = [1, 0.55, 0.85];
const STROKES = {
  chosen: { color: WHITE, width: 2 },
  lit: { color: YELLOW, width: 2 },
  guide: { color: WHITE, width: 1.5, dashed: true },
  aim: { color: PINK, width: 2.5 },
} satisfies Record<string, StrokeStyle>;
/** Something whose radius is fewer pixels than this gets a ring round it, not an outline. */
const SMALLEST_OUTLINED = 7;
const RING = 11;
const CIRCLE_SIDES = 32;
const THROW_LENGTH = 7;

const _extent = new Box3();
const vector = (point: Vec3) => new Vector3(...point);

/** Draws annotations over a scene that shows `frame`. */
export class Overlay {
  annotations: readonly Annotation[] = [];
  readonly #strokes = new Strokes();
  readonly #scene: WorldScene;
  readonly #frame: Frame;

  constructor(scene: WorldScene, frame: Frame) {
    this.#scene = scene;
    this.#frame = frame;
    scene.add(this.#strokes);
    scene.annotate = () => {
      this.#strokes.viewport.set(scene.canvas.width, scene.canvas.height, scene.density);
      this.#strokes.begin();
      scene.labels.notes = [];
      for (const annotation of this.annotations) this.#draw(annotation);
    };
  }

  dispose(): void {
    this.#strokes.removeFromParent();
    this.#scene.annotate = () => {};
    this.#scene.labels.notes = [];
  }

  #draw(annotation: Annotation): void {
    if (annotation.kind === "entity")
      this.#entity(annotation.entity, STROKES[annotation.tone], annotation.text);
    else if (annotation.kind === "point") this.#point(vector(annotation.point), annotation.text);
    else if (annotation.kind === "trail") this.#trail(annotation.entity, annotation.steps);
    else if (annotation.kind === "ruler")
      this.#ruler(vector(annotation.from), vector(annotation.to), annotation.text);
    else {
      const body = this.#scene.entities.bodies.find(
        ({ player }) => player.id === annotation.player,
      );
      if (body && annotation.kind === "target") this.#target(body, vector(annotation.point));
      if (body && annotation.kind === "throw") this.#throw(body, vector(annotation.direction));
    }
  }

  #entity(entity: number, stroke: StrokeStyle, text?: string): void {
    const slot = this.#frame.slotOf(entity);
    if (slot < 0 || entity === this.#scene.rig.firstPersonBody?.entity) return;
    const { size, player } = this.#frame.looks[slot];
    const [center, turn] = [new Vector3(), new Quaternion()];
    readPose(this.#frame, slot, center, turn);
    const pixels = this.#pixelsPerUnit(center);
    const small = (Math.hypot(...size) / 2) * pixels < SMALLEST_OUTLINED;
    if (small) this.#strokes.ring(center, RING, stroke);
    else if (player)
      this.#circle(center.clone().setY(center.y - size[1] / 2), size[0] * 0.8, stroke);
    else this.#box(center, turn, vector(size), stroke);
    // A player has a name tag already.
    if (!text || player) return;
    const top = small ? center.y + RING / pixels : extentOf(this.#frame, slot, _extent).max.y;
    this.#note(center.setY(top + 4 / pixels), text);
  }

  #box(center: Vector3, turn: Quaternion, size: Vector3, stroke: StrokeStyle): void {
    const corners = Array.from({ length: 8 }, (_, index) =>
      new Vector3(index & 1, (index >> 1) & 1, index >> 2)
        .subScalar(0.5)
        .multiply(size)
        .applyQuaternion(turn)
        .add(center),
    );
    corners.forEach((corner, index) => {
      for (const axis of [1, 2, 4]) {
        if (index & axis) this.#strokes.line(corner, corners[index ^ axis], stroke);
      }
    });
  }

  /** With a plumb line to height 0, without which a point could be at any depth. */
  #point(point: Vector3, text: string): void {
    this.#strokes.line(point, point.clone().setY(0), STROKES.guide);
    this.#strokes.ring(point, RING, STROKES.lit);
    this.#dot(point, YELLOW);
    this.#note(point.clone().setY(point.y + (RING + 4) / this.#pixelsPerUnit(point)), text);
  }

  #trail(entity: number, steps: Step[]): void {
    const look = this.#frame.looks[this.#frame.slotOf(entity)];
    const toFeet = new Vector3(0, look?.player ? -look.size[1] / 2 : 0, 0);
    steps.forEach(({ from, to, teleport }, age) => {
      const stroke = teleport
        ? STROKES.guide
        : { color: WHITE, width: 2.75 - (2 * age) / steps.length };
      this.#strokes.line(vector(from).add(toFeet), vector(to).add(toFeet), stroke);
    });
  }

  #ruler(from: Vector3, to: Vector3, text?: string): void {
    const [low, high] = from.y < to.y ? [from, to] : [to, from];
    const foot = high.clone().setY(low.y);
    this.#strokes.line(low, foot, STROKES.guide);
    this.#strokes.line(foot, high, STROKES.guide);
    this.#strokes.line(from, to, { ...STROKES.lit, width: 2.5 });
    for (const end of [from, to]) this.#dot(end, YELLOW);
    if (text) this.#note(from.clone().lerp(to, 0.5), text);
  }

  /** A walk goes by x and z alone, so its target is shown level with what the body stands on. */
  #target({ position, feet, floor }: Body, point: Vector3): void {
    point.y = Number.isFinite(floor) ? floor : feet;
    this.#strokes.line(position.clone().setY(point.y), point, { ...STROKES.aim, dashed: true });
    this.#circle(point, 0.9, STROKES.aim);
    this.#dot(point, PINK);
  }

  #throw({ position }: Body, direction: Vector3): void {
    const from = position.clone().setY(position.y + CARRY_HEIGHT);
    const tip = direction.normalize().clone().multiplyScalar(THROW_LENGTH).add(from);
    const side = tip.clone().sub(this.#scene.rig.camera.position).cross(direction).normalize();
    this.#strokes.line(from, tip, STROKES.aim);
    for (const spread of [-0.4, 0.4]) {
      const barb = tip.clone().addScaledVector(direction, -0.8).addScaledVector(side, spread);
      this.#strokes.line(barb, tip, STROKES.aim);
    }
  }

  #circle(center: Vector3, radius: number, stroke: StrokeStyle): void {
    const at = (side: number) =>
      new Vector3()
        .setFromCylindricalCoords(radius, (side / CIRCLE_SIDES) * 2 * Math.PI, 0)
        .add(center);
    for (let side = 0; side < CIRCLE_SIDES; side++)
      this.#strokes.line(at(side), at(side + 1), stroke);
  }

  #dot(point: Vector3, color: Vec3): void {
    this.#strokes.ring(point, 2, { color, width: 4.5 });
  }

  #note(anchor: Vector3, text: string): void {
    this.#scene.labels.notes.push({ lines: [text], anchor });
  }

  #pixelsPerUnit(point: Vector3): number {
    const { rig, canvas, density } = this.#scene;
    return (rig.focalLength * canvas.height) / density / rig.camera.position.distanceTo(point);
  }
}
