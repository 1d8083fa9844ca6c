import { Scene, WebGLRenderer } from "three";
import type { Frame } from "../playback/frame";
import { Backdrop } from "./backdrop";
import type { CameraMode } from "./camera-mode";
import { CameraRig } from "./camera-rig";
import { Entities, type EntityPose } from "./entities";
import { Materials } from "./materials";
import { Sun } from "./sun";
import { Terrain } from "./terrain";

export interface SceneState {
  t: number;
  entities: EntityPose[];
}

/** Denser screens cost more than they show. */
const DENSEST_PIXELS = 2;
const ONE_PICTURE = 1 / 60;

/** Draws frames in a canvas that fills its container. */
export class IslandView {
  /** Called when a gesture changes the camera's mode. */
  onCameraChange: (mode: CameraMode) => void = () => {};

  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #terrain = new Terrain();
  readonly #materials = new Materials(this.#terrain.shore);
  readonly #entities = new Entities(this.#materials);
  readonly #backdrop = new Backdrop(this.#materials);
  readonly #sun = new Sun();
  readonly #rig = new CameraRig(this.#renderer.domElement, this.#terrain);
  readonly #observer: ResizeObserver;
  readonly #waiting: (() => void)[] = [];
  #t: number | null = null;
  #followed: string | null = null;
  #size = "";
  /** The pending animation frame, or 0. */
  #request = 0;
  /** When the last picture was drawn, while the camera is easing. */
  #easingSince: number | null = null;
  #disposed = false;

  /** Throws if the browser has no WebGL. */
  constructor(container: HTMLElement) {
    const canvas = this.#renderer.domElement;
    // Out of the flow, so that the canvas never holds its container open.
    canvas.style.cssText += "display:block;width:100%;height:100%;contain:size";
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "The world at the playhead");
    canvas.addEventListener("webglcontextrestored", () => this.#redrawShadows());
    container.append(canvas);

    this.#renderer.shadowMap.enabled = true;
    this.#scene.add(this.#entities, this.#backdrop, this.#sun);
    this.#rig.onGesture = () => this.#redraw();
    this.#rig.onModeChange = (mode) => this.onCameraChange(mode);
    this.#resize(container);
    this.#observer = new ResizeObserver(() => {
      // Resizing blanks the canvas, which would show if the picture waited for its turn.
      if (this.#resize(container) && this.#t !== null) this.#draw(performance.now());
    });
    this.#observer.observe(container);
  }

  /**
   * The scene holds these poses on return, and is drawn for the next picture if it has changed.
   * `speed` is that of playback, by which the camera steadies itself: 0 for a moment sought.
   */
  show(frame: Frame, speed = 0): void {
    if (this.#terrain.survey(frame)) {
      this.#rig.reframe();
      this.#redraw();
    }
    if (this.#entities.show(frame)) this.#redrawShadows();
    if (frame.t !== this.#t) this.#redraw();
    this.#t = frame.t;
    if (this.#rig.track(this.#entities.bodyOf(this.#followed), frame.t, speed)) this.#redraw();
  }

  /** Resolves once what was last shown is on screen. */
  drawn(): Promise<void> {
    return this.#request
      ? new Promise((resolve) => this.#waiting.push(resolve))
      : Promise.resolve();
  }

  setCamera(mode: CameraMode): void {
    if (this.#rig.setMode(mode)) this.#redraw();
  }

  /** Chooses whom the follow and eyes cameras stay with. Null is the first player present. */
  follow(playerId: string | null): void {
    if (playerId === this.#followed) return;
    this.#followed = playerId;
    this.#rig.track(this.#entities.bodyOf(playerId), this.#t ?? 0, 0);
    this.#redraw();
  }

  /** The visible entities in order of id, read back from what is drawn. */
  state(): SceneState {
    return { t: this.#t ?? 0, entities: this.#entities.poses() };
  }

  dispose(): void {
    this.#disposed = true;
    this.#settle();
    this.#observer.disconnect();
    this.#rig.dispose();
    this.#renderer.dispose();
    // Every buffer, texture and program belongs to this view alone, and goes with the context.
    this.#renderer.forceContextLoss();
    this.#renderer.domElement.remove();
  }

  /** Returns whether the size has changed. */
  #resize({ clientWidth, clientHeight }: HTMLElement): boolean {
    const width = Math.max(clientWidth, 1);
    const height = Math.max(clientHeight, 1);
    const density = Math.min(devicePixelRatio, DENSEST_PIXELS);
    const size = [width, height, density].join();
    if (size === this.#size) return false;
    this.#size = size;
    this.#renderer.setDrawingBufferSize(width, height, density);
    this.#entities.labels.resize(width, height);
    this.#rig.resize(width / height);
    return true;
  }

  #redrawShadows(): void {
    this.#sun.shadow.needsUpdate = true;
    this.#redraw();
  }

  #redraw(): void {
    if (!this.#disposed) this.#request ||= requestAnimationFrame(this.#draw);
  }

  readonly #draw = (now: number): void => {
    this.#settle();
    if (this.#t === null) return;
    const rig = this.#rig;
    const elapsed = this.#easingSince === null ? ONE_PICTURE : (now - this.#easingSince) / 1000;
    const easing = rig.update(Math.max(elapsed, ONE_PICTURE / 4));
    this.#easingSince = easing ? now : null;
    this.#entities.clearView(rig.sightline, rig.viewer);
    this.#backdrop.arrange(this.#t, this.#terrain.seaLevel, rig.camera.position);
    this.#sun.cover(this.#terrain.bounds, rig.target, rig.camera.position);
    this.#renderer.render(this.#scene, rig.camera);
    if (easing) this.#redraw();
  };

  /** Ends the wait for a picture. Those who waited run once the caller has returned. */
  #settle(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    while (this.#waiting.length) this.#waiting.shift()?.();
  }
}
