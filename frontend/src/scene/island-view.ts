import type { Frame } from "../playback/frame";
import type { Box, CameraMode } from "../playback/types";
import type { EntityPose } from "./entities";
import { type Size, WorldScene } from "./world-scene";

interface SceneState {
  t: number;
  entities: EntityPose[];
}

/** A higher pixel ratio is slower to draw and looks little better. */
const MAX_PIXEL_RATIO = 2;
/** In a narrower view, labels are drawn smaller. */
const NARROW = { width: 520, scale: 0.85 };
const FRAME_SECONDS = 1 / 60;
/** A wheel's notch is at least this many pixels, and a step of a pinch on a trackpad is fewer. */
const NOTCH = 40;

/** Draws frames in a canvas that fills its container, whenever the picture would differ. */
export class IslandView {
  readonly scene: WorldScene;
  readonly #observer: ResizeObserver;
  readonly #waiting: (() => void)[] = [];
  #scrollsPage = false;
  /** The pending animation frame, or 0. */
  #request = 0;
  /** When the last picture was drawn, while the camera is easing. */
  #easingSince: number | null = null;
  #disposed = false;

  /** Throws if the browser has no WebGL. */
  constructor(container: HTMLElement) {
    this.scene = new WorldScene(sizeWithin(container));
    const { canvas, rig } = this.scene;
    // Out of the flow, so that the canvas never holds its container open.
    canvas.style.cssText += "display:block;width:100%;height:100%;contain:size";
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "The world at the playhead");
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    canvas.addEventListener("wheel", this.#onWheel, { capture: true, passive: true });
    container.append(canvas);

    rig.controls.connect(canvas);
    rig.onGesture = () => this.redraw();
    this.#observer = new ResizeObserver(() => {
      // Resizing blanks the canvas, which would show if the picture waited for its turn.
      if (this.scene.resize(sizeWithin(container))) this.#draw(performance.now());
    });
    this.#observer.observe(container);
  }

  /** The scene holds these poses on return, and is drawn for the next picture. */
  show(frame: Frame, speed: number): void {
    if (this.scene.show(frame, speed)) this.redraw();
  }

  /** Resolves once what was last shown is on screen. */
  drawn(): Promise<void> {
    return this.#request
      ? new Promise((resolve) => this.#waiting.push(resolve))
      : Promise.resolve();
  }

  setCamera(mode: CameraMode, pose: string | null): void {
    if (this.scene.rig.set(mode, pose)) this.redraw();
  }

  follow(playerId: string | null): void {
    if (this.scene.follow(playerId)) this.redraw();
  }

  /** Sends the camera to where it has a clear view of a box. */
  frame(box: Box): void {
    const { rig, entities } = this.scene;
    rig.flyTo(box, (line) => entities.sceneryAlong(line));
    this.redraw();
  }

  /** Leaves the plain wheel and vertical swipes to the page, or takes them back. */
  letPageScroll(scrolls: boolean): void {
    this.#scrollsPage = scrolls;
    this.scene.canvas.style.touchAction = scrolls ? "pan-y" : "none";
  }

  /** The visible entities in order of id, read back from what is drawn. */
  state(): SceneState {
    return { t: this.scene.t ?? 0, entities: this.scene.entities.poses() };
  }

  redraw(): void {
    if (!this.#disposed) this.#request ||= requestAnimationFrame(this.#draw);
  }

  dispose(): void {
    this.#disposed = true;
    this.#settle();
    this.#observer.disconnect();
    this.scene.dispose();
  }

  /** Runs before the camera controls handle the wheel. */
  readonly #onWheel = (event: WheelEvent): void => {
    if (this.#scrollsPage && !event.ctrlKey) event.stopImmediatePropagation();
    // They take Ctrl for a pinch, whose small steps they make ten times as strong.
    const notched = event.ctrlKey && Math.abs(event.deltaY) >= NOTCH;
    const { controls } = this.scene.rig;
    controls.dollySpeed = notched ? 0.1 : 1;
    setTimeout(() => {
      controls.dollySpeed = 1;
    });
  };

  readonly #draw = (now: number): void => {
    this.#settle();
    if (this.scene.t === null) return;
    const elapsed = this.#easingSince === null ? FRAME_SECONDS : (now - this.#easingSince) / 1000;
    const easing = this.scene.rig.update(Math.max(elapsed, FRAME_SECONDS / 4));
    this.#easingSince = easing ? now : null;
    this.scene.render();
    if (easing) this.redraw();
  };

  /** Cancels the pending frame and resolves the promises that wait for it. */
  #settle(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    while (this.#waiting.length) this.#waiting.shift()?.();
  }
}

function sizeWithin({ clientWidth, clientHeight }: HTMLElement): Size {
  const density = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  return {
    width: Math.max(Math.round(clientWidth * density), 1),
    height: Math.max(Math.round(clientHeight * density), 1),
    density: density * (clientWidth < NARROW.width ? NARROW.scale : 1),
  };
}
