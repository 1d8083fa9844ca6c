import {
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Vec3 } from "../playback/types";
import fragmentShader from "./shaders/stroke.frag?raw";
import vertexShader from "./shaders/stroke.vert?raw";

/** Lengths are in the pixels of a label, whatever the distance. */
export interface StrokeStyle {
  color: Vec3;
  width: number;
  dashed?: boolean;
}

/** Enough for the edges of 500 boxes and a trail. Any more are left out. */
const CAPACITY = 6500;
const STRIDE = 12;

/** Lines and rings over the world: faint where something hides them. Refilled for each picture. */
export class Strokes extends Group {
  /** The canvas's width and height, and its pixels for each pixel of a stroke. */
  readonly viewport = new Vector3();
  readonly #geometry = new InstancedBufferGeometry();
  readonly #buffer = new InstancedInterleavedBuffer(new Float32Array(CAPACITY * STRIDE), STRIDE);

  constructor() {
    super();
    const quad = new PlaneGeometry(2, 2);
    this.#geometry.setIndex(quad.index).setAttribute("position", quad.attributes.position);
    ["fromAndWidth", "toAndRadius", "colorAndDashed"].forEach((name, index) => {
      this.#geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, index * 4));
    });
    // A dark edge sets a stroke off from any ground; then comes all of it, then what is in view.
    [
      { edge: 1.25, strength: 0.4, depthTest: false },
      { edge: 0, strength: 0.5, depthTest: false },
      { edge: 0, strength: 1, depthTest: true },
    ].forEach(({ edge, strength, depthTest }, layer) => {
      const uniforms = {
        viewport: { value: this.viewport },
        edge: { value: edge },
        strength: { value: strength },
      };
      const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, depthTest });
      material.setValues({ transparent: true, depthWrite: false });
      const mesh = new Mesh(this.#geometry, material);
      mesh.frustumCulled = false;
      mesh.renderOrder = 1 + layer / 10;
      this.add(mesh);
    });
  }

  begin(): void {
    this.#geometry.instanceCount = 0;
    this.visible = false;
  }

  line(from: Vector3, to: Vector3, stroke: StrokeStyle): void {
    this.#put(from, to, 0, stroke);
  }

  /** A ring that faces the camera, and that nothing hides. */
  ring(center: Vector3, radius: number, stroke: StrokeStyle): void {
    this.#put(center, center, radius, stroke);
  }

  #put(from: Vector3, to: Vector3, radius: number, { color, width, dashed }: StrokeStyle): void {
    if (this.#geometry.instanceCount === CAPACITY) return;
    const values = [
      from.x,
      from.y,
      from.z,
      width,
      to.x,
      to.y,
      to.z,
      radius,
      ...color,
      dashed ? 1 : 0,
    ];
    this.#buffer.set(values, this.#geometry.instanceCount++ * STRIDE);
    this.visible = this.#buffer.needsUpdate = true;
  }
}
