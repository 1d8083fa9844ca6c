import {
  type BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type Quaternion,
  type Vector3,
} from "three";
import type { PassMaterials } from "./materials";
import type { Style } from "./style";

/** Each attribute's offset and length within an instance. */
const LAYOUT = {
  centerAndFade: [0, 4],
  turn: [4, 4],
  sizeAndBulge: [8, 4],
  paint: [12, 4],
  finishShadowSeed: [16, 3],
};
const FADE = 3;
const OPACITY = 15;
const STRIDE = 19;

/**
 * Any number of copies of one geometry, in three draw calls at most: solid, see-through, shadow.
 * It is refilled for every frame: `begin`, `put` for each copy, `end`. `fade` precedes drawing.
 */
export class Batch extends Group {
  /** The entity and the style of each of the first `used` copies. */
  readonly ids: number[] = [];
  readonly styles: Style[] = [];
  used = 0;

  readonly solid: Mesh;
  readonly #geometry = new InstancedBufferGeometry();
  readonly #seeThrough: Mesh;
  readonly #copy = new Float32Array(STRIDE);
  #buffer = this.#allocate(new Float32Array(64 * STRIDE));
  #changed = false;

  constructor(shape: BufferGeometry, material: PassMaterials) {
    super();
    this.#geometry.setIndex(shape.index);
    this.#geometry.setAttribute("position", shape.attributes.position);
    this.#geometry.setAttribute("normal", shape.attributes.normal);
    this.solid = new Mesh(this.#geometry, material.solid);
    this.solid.castShadow = true;
    this.solid.customDepthMaterial = material.shadow;
    this.#seeThrough = new Mesh(this.#geometry, material.seeThrough);
    this.solid.frustumCulled = this.#seeThrough.frustumCulled = false;
    this.add(this.solid, this.#seeThrough);
  }

  begin(): void {
    this.used = 0;
    this.#changed = false;
  }

  put(id: number, position: Vector3, quaternion: Quaternion, style: Style): void {
    const at = this.used * STRIDE;
    if (at === this.#buffer.array.length) this.#grow();
    const all = this.#buffer.array;
    const copy = this.#copy;
    position.toArray(copy, 0);
    copy[FADE] = all[at + FADE];
    quaternion.toArray(copy, 4);
    for (let axis = 0; axis < 3; axis++) {
      copy[8 + axis] = style.size[axis];
      copy[12 + axis] = style.color[axis];
    }
    copy[11] = style.bulge;
    copy[OPACITY] = style.opacity;
    copy[16] = style.finish;
    copy[17] = style.castsShadow ? 1 : 0;
    copy[18] = id % 1024;
    for (let field = 0; field < STRIDE; field++) {
      if (all[at + field] !== copy[field]) this.#changed = true;
      all[at + field] = copy[field];
    }
    this.ids[this.used] = id;
    this.styles[this.used++] = style;
  }

  /** Returns whether anything differs from the previous filling. */
  end(): boolean {
    this.#changed ||= this.used !== this.#geometry.instanceCount;
    this.#geometry.instanceCount = this.used;
    this.visible = this.used > 0;
    if (this.#changed) this.#buffer.needsUpdate = true;
    return this.#changed;
  }

  /** Fades each copy, from 1 (unchanged) to 0 (invisible). Its shadow stays. */
  fade(share: (batch: Batch, index: number) => number): void {
    const all = this.#buffer.array;
    this.#seeThrough.visible = false;
    for (let index = 0; index < this.used; index++) {
      const at = index * STRIDE;
      const fade = Math.fround(share(this, index));
      if (all[at + FADE] !== fade) this.#buffer.needsUpdate = true;
      all[at + FADE] = fade;
      if (fade > 0 && fade * all[at + OPACITY] < 1) this.#seeThrough.visible = true;
    }
  }

  readPose(index: number, position: Vector3, quaternion: Quaternion): void {
    position.fromArray(this.#buffer.array, index * STRIDE);
    quaternion.fromArray(this.#buffer.array, index * STRIDE + 4);
  }

  #grow(): void {
    const larger = new Float32Array(this.#buffer.array.length * 2);
    larger.set(this.#buffer.array);
    // Frees the old buffer, and makes three.js forget how many copies it held.
    this.#geometry.dispose();
    this.#buffer = this.#allocate(larger);
  }

  #allocate(array: Float32Array): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(array, STRIDE).setUsage(DynamicDrawUsage);
    for (const [name, [offset, length]] of Object.entries(LAYOUT)) {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, length, offset));
    }
    return buffer;
  }
}
