import { Scene, WebGLRenderer } from "three";
import type { ChatItem } from "../api/schema";
import type { Frame } from "../playback/frame";
import { Backdrop } from "./backdrop";
import { CameraRig } from "./camera-rig";
import { Entities } from "./entities";
import { Labels } from "./labels";
import { Materials } from "./materials";
import { Sun } from "./sun";
import { tagFrame } from "./tags";
import { Terrain } from "./terrain";

/** In the canvas's own pixels. */
export interface Size {
  width: number;
  height: number;
  /** How many of them make one pixel of a label or a stroke. */
  density: number;
}

/** The 3D scene with its camera and canvas. Its owner decides when to draw. */
export class WorldScene extends Scene {
  /** The moment shown, or null before the first. */
  t: number | null = null;
  chat: readonly ChatItem[] = [];
  density = 1;
  /** Runs before each picture, once the camera is in place. */
  annotate: () => void = () => {};
  /** Runs after each picture. */
  onRendered: () => void = () => {};

  readonly #renderer: WebGLRenderer;
  readonly #terrain = new Terrain();
  readonly materials = new Materials(this.#terrain.shore);
  readonly #backdrop = new Backdrop(this.materials);
  readonly #sun = new Sun();
  #followed: string | null = null;

  readonly canvas = document.createElement("canvas");
  readonly entities = new Entities(this.materials);
  readonly labels = new Labels();
  readonly rig = new CameraRig(this.#terrain);

  /** Throws if the browser has no WebGL. */
  constructor(size: Size) {
    super();
    // Sized first, since each later change of size waits for the GPU.
    const canvas = Object.assign(this.canvas, { width: size.width, height: size.height });
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.add(this.entities, this.#backdrop, this.#sun, this.labels);
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.#sun.shadow.needsUpdate = true;
    });
    this.#fit(size);
    // The driver links the programs side by side, while the first frame is still on its way.
    this.#renderer.compile(this, this.rig.camera);
  }

  /** Returns whether that is a change. */
  resize(size: Size): boolean {
    const { width, height } = this.canvas;
    if (size.width === width && size.height === height && size.density === this.density)
      return false;
    this.#renderer.setSize(size.width, size.height, false);
    this.#fit(size);
    return true;
  }

  /**
   * Applies a frame's poses, and returns whether the picture would differ. `speed` is the playback
   * speed, which smooths the camera, or 0 after a seek.
   */
  show(frame: Frame, speed: number): boolean {
    const terrainChanged = this.#terrain.update(frame);
    if (terrainChanged) this.rig.reframe();
    const moved = this.entities.show(frame);
    if (moved) this.#sun.shadow.needsUpdate = true;
    const relabelled = this.labels.show(tagFrame(frame, this.entities.bodies, this.chat));
    const tracked = this.rig.track(this.entities.bodyOf(this.#followed), frame.t, speed);
    const later = frame.t !== this.t;
    this.t = frame.t;
    return terrainChanged || moved || relabelled || tracked || later;
  }

  /** Chooses whom the follow and eyes cameras stay with. Returns whether that is a change. */
  follow(playerId: string | null): boolean {
    if (playerId === this.#followed) return false;
    this.#followed = playerId;
    this.rig.track(this.entities.bodyOf(playerId), this.t ?? 0, 0);
    return true;
  }

  /** Draws from wherever the rig last put the camera. */
  render(): void {
    const { camera, sightline, firstPersonBody, target } = this.rig;
    this.entities.clearView(sightline, firstPersonBody);

    this.#backdrop.arrange(this.t ?? 0, this.#terrain.seaLevel, camera);
    this.#sun.cover(this.#terrain.bounds, target, camera.position);
    this.annotate();
    this.labels.arrange(camera);
    this.#renderer.render(this, camera);
    this.onRendered();
  }

  override dispose(): void {
    this.rig.dispose();
    this.#renderer.dispose();
    // Every buffer, texture and program belongs to this canvas alone, and goes with the context.
    this.#renderer.forceContextLoss();
    this.canvas.remove();
  }

  #fit({ width, height, density }: Size): void {
    this.density = density;
    this.labels.resize(width, height, density);
    this.rig.resize(width / height);
  }
}
