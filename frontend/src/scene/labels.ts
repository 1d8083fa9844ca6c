import {
  CanvasTexture,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  type Vector3,
} from "three";
import type { Look } from "../playback/types";
import { ATLAS_DENSITY, paintAtlas } from "./label-atlas";
import fragmentShader from "./shaders/label.frag?raw";
import vertexShader from "./shaders/label.vert?raw";

/** More would only bury the world, and might not fit in a texture. */
const MOST_LABELS = 128;

/** Name tags and floating labels, over everything else. It is refilled like a Batch. */
export class Labels extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly #anchors = new InstancedBufferAttribute(new Float32Array(MOST_LABELS * 3), 3);
  readonly #cells = new InstancedBufferAttribute(new Float32Array(MOST_LABELS * 4), 4);
  readonly #atlas = new CanvasTexture(document.createElement("canvas"));
  readonly #atlasSize = new Vector2();
  readonly #viewport = new Vector2();
  readonly #looks: Look[] = [];
  #count = 0;
  #stale = false;

  constructor() {
    super(new InstancedBufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader }));
    const quad = new PlaneGeometry();
    this.geometry.attributes = { ...quad.attributes, anchor: this.#anchors, cell: this.#cells };
    this.geometry.setIndex(quad.index);
    this.#atlas.setValues({
      flipY: false,
      generateMipmaps: false,
      minFilter: LinearFilter,
    });
    this.#atlas.premultiplyAlpha = true;
    this.material.setValues({
      transparent: true,
      depthTest: false,
      premultipliedAlpha: true,
      uniforms: {
        atlas: { value: this.#atlas },
        atlasSize: { value: this.#atlasSize },
        viewport: { value: this.#viewport },
      },
    });
    this.frustumCulled = this.visible = false;
    this.renderOrder = 1;
  }

  /** Takes the picture's size in CSS pixels. */
  resize(width: number, height: number): void {
    this.#viewport.set(width, height).multiplyScalar(ATLAS_DENSITY);
  }

  begin(): void {
    this.#count = 0;
  }

  put(look: Look, anchor: Vector3): void {
    if (this.#count === MOST_LABELS) return;
    this.#stale ||= this.#looks[this.#count] !== look;
    this.#looks[this.#count] = look;
    anchor.toArray(this.#anchors.array, this.#count++ * 3);
  }

  /** Returns whether the labels were painted afresh. */
  end(): boolean {
    const stale = this.#stale || this.#count !== this.#looks.length;
    this.#stale = false;
    this.#looks.length = this.geometry.instanceCount = this.#count;
    this.visible = this.#count > 0;
    this.#anchors.needsUpdate = true;
    if (stale) this.#paint();
    return stale;
  }

  #paint(): void {
    const canvas = this.#atlas.image;
    // The hint keeps this canvas off the GPU, where starting up costs more than painting it.
    const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.#cells.set(paintAtlas(pen, this.#looks).flat());
    this.#atlasSize.set(canvas.width, canvas.height);
    // A texture cannot change its size once uploaded.
    this.#atlas.dispose();
    this.#atlas.needsUpdate = this.#cells.needsUpdate = true;
  }
}
