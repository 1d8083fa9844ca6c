import {
  type Camera,
  CanvasTexture,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  MathUtils,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  type Vector2Like,
  Vector3,
} from "three";
import { type Cell, paintAtlas, TAIL_OVERLAP } from "./label-atlas";
import { type Placed, spread, stackAtBottom } from "./label-layout";
import fragmentShader from "./shaders/label.frag?raw";
import vertexShader from "./shaders/label.vert?raw";
import { subtitled, type Tag } from "./tags";

/** More would hide the world, and might not fit in a texture. */
const MOST_LABELS = 128;
/** The room that labels leave at the picture's sides. */
const MARGIN = 4;
/** How far down speech begins, which clears a page's buttons. */
const SPEECH_TOP = 60;
/** In a lower picture, bubbles would bury the players, so speech is set as subtitles. */
const LOWEST_FOR_BUBBLES = 380;
/** Subtitles get a line for each so much of the picture's height, which leaves most of it clear. */
const HEIGHT_PER_SUBTITLE = 110;
/** How wide a body is for its height. */
const BODY_SHAPE = 0.5;

const _projected = new Vector3();

/** Name tags, speech bubbles and signs, over everything else. */
export class Labels extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  /** Shown besides the frame's own tags. */
  notes: Tag[] = [];
  /** Where the last picture had them. */
  placed: readonly Placed[] = [];

  readonly #corners = new InstancedBufferAttribute(new Float32Array(2 * MOST_LABELS * 2), 2);
  readonly #cells = new InstancedBufferAttribute(new Float32Array(2 * MOST_LABELS * 4), 4);
  readonly #atlas = new CanvasTexture(document.createElement("canvas"));
  readonly #viewport = new Vector2();
  #density = 1;
  #tags: Tag[] = [];
  #painted: { tags: Tag[]; cells: Cell[] } | null = null;

  constructor() {
    super(new InstancedBufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader }));
    const quad = new PlaneGeometry();
    this.geometry.attributes = { ...quad.attributes, corner: this.#corners, cell: this.#cells };
    this.geometry.setIndex(quad.index);
    this.#atlas.setValues({ flipY: false, generateMipmaps: false });
    this.#atlas.minFilter = this.#atlas.magFilter;
    this.#atlas.premultiplyAlpha = true;
    this.material.setValues({
      transparent: true,
      depthTest: false,
      premultipliedAlpha: true,
      uniforms: { atlas: { value: this.#atlas }, viewport: { value: this.#viewport } },
    });
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  resize(width: number, height: number, density: number): void {
    this.#viewport.set(width, height);
    this.#density = density;
    this.#painted = null;
  }

  /** Returns whether any text has changed. */
  show(tags: Tag[]): boolean {
    const same = haveSameText(tags, this.#tags);
    this.#tags = tags;
    return !same;
  }

  /** Places them for a picture from this camera. */
  arrange(camera: Camera): void {
    const { width, height } = this.#viewport;
    const low = height < LOWEST_FOR_BUBBLES * this.#density;
    const lines = Math.max(Math.floor(height / this.#density / HEIGHT_PER_SUBTITLE), 1);
    const given = low ? subtitled(this.#tags, lines) : this.#tags;
    const tags = [...this.notes, ...given].slice(0, MOST_LABELS);
    const cells = this.#cellsFor(tags);
    const shown = tags.flatMap((tag, index) => {
      const [cell, tail] = [cells[2 * index], cells[2 * index + 1]];
      const place = this.#place(tag, camera, cell, tail);
      return place ? { ...place, cell, tail, speech: Boolean(tag.speech), tag } : [];
    });
    const margin = Math.round(MARGIN * this.#density);
    const bubbles = !low && tags.some(({ speech }) => speech);
    const top = bubbles ? Math.round(SPEECH_TOP * this.#density) : margin;
    const room = { x: margin, y: top, width: width - 2 * margin, height: height - margin - top };
    stackAtBottom(
      shown.filter(({ tag }) => tag.subtitleLines),
      room,
    );
    spread(shown, room, bubbles ? tags.flatMap((tag) => this.#bodyOf(tag, camera) ?? []) : []);

    this.placed = shown;
    this.geometry.instanceCount = 0;
    for (const { x, y, cell, tail, pointsAt } of shown) {
      this.#put(cell, x, y);
      // From below its owner, a tail would point at someone else.
      if (!pointsAt || y > pointsAt.y) continue;
      const inset = Math.min(tail[2] * 1.1, cell[2] / 2);
      const middle = MathUtils.clamp(pointsAt.x, x + inset, x + cell[2] - inset);
      this.#put(tail, middle - tail[2] / 2, y + cell[3] - TAIL_OVERLAP * this.#density);
    }
    this.#corners.needsUpdate = this.#cells.needsUpdate = true;
  }

  /** Over its anchor. If that is out of sight, only speech is shown: at the top, on that side. */
  #place(
    { anchor, speech, subtitleLines }: Tag,
    camera: Camera,
    [, , width, height]: Cell,
    [, , , tailHeight]: Cell,
  ): (Placed & { pointsAt: Vector2Like | null }) | null {
    if (subtitleLines) {
      const [x, y] = [Math.round((this.#viewport.x - width) / 2), this.#viewport.y];
      return { x, y, width, height, pointsAt: null };
    }
    if (anchor) _projected.copy(anchor).project(camera);
    const ahead = anchor !== null && Math.abs(_projected.z) < 1;
    const seen = ahead && Math.abs(_projected.x) < 1 && Math.abs(_projected.y) < 1;
    if (!seen && !speech) return null;
    const across = ((ahead ? MathUtils.clamp(_projected.x, -1, 1) + 1 : 1) / 2) * this.#viewport.x;
    const down = ((1 - _projected.y) / 2) * this.#viewport.y;
    const [x, y] = [across - width / 2, seen ? down - height - tailHeight / 2 : 0].map(Math.round);
    return { x, y, width, height, pointsAt: seen ? { x: across, y: down } : null };
  }

  /** The part of the picture that a tag's player takes up. */
  #bodyOf({ anchor, feet }: Tag, camera: Camera): Placed | null {
    if (!anchor || !feet || Math.abs(_projected.copy(anchor).project(camera).z) >= 1) return null;
    const middle = ((_projected.x + 1) / 2) * this.#viewport.x;
    const y = ((1 - _projected.y) / 2) * this.#viewport.y;
    const height = ((1 - _projected.copy(feet).project(camera).y) / 2) * this.#viewport.y - y;
    return { x: middle - (height * BODY_SHAPE) / 2, y, width: height * BODY_SHAPE, height };
  }

  #put(cell: Cell, x: number, y: number): void {
    const index = this.geometry.instanceCount++;
    this.#cells.set(cell, index * 4);
    this.#corners.setXY(index, Math.round(x), Math.round(y));
  }

  #cellsFor(tags: Tag[]): Cell[] {
    if (this.#painted && haveSameText(tags, this.#painted.tags)) return this.#painted.cells;
    // The hint keeps this canvas off the GPU, where starting up costs more than painting it.
    const context = this.#atlas.image.getContext("2d", { willReadFrequently: true });
    const cells = paintAtlas(
      context as CanvasRenderingContext2D,
      tags,
      this.#density,
      this.#viewport.x,
    );
    this.#painted = { tags, cells };
    // A texture cannot change its size once uploaded.
    this.#atlas.dispose();
    this.#atlas.needsUpdate = true;
    return cells;
  }
}

function haveSameText(tags: Tag[], others: Tag[]): boolean {
  const alike = ({ name, speech, lines }: Tag, other: Tag) =>
    name === other.name && speech === other.speech && lines.join("\n") === other.lines.join("\n");
  return tags.length === others.length && tags.every((tag, index) => alike(tag, others[index]));
}
