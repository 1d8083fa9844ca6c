import type { Frame } from "../playback/frame";
import type { Annotation } from "./annotations";
import type { IslandView } from "./island-view";
import { Overlay } from "./overlay";
import { type Hit, pick } from "./picking";

/** How many pixels a pointer may stray during a click, and by which it may miss a small thing. */
const TOLERANCE = { mouse: 5, touch: 14 };

const toleranceOf = ({ pointerType }: PointerEvent) =>
  TOLERANCE[pointerType === "touch" ? "touch" : "mouse"];

/** Reports what the pointer is over in a view that shows `frame`, and draws annotations there. */
export class ScenePointer {
  /** Null once the pointer has left, or is moving the camera. */
  onHover: (hit: Hit | null) => void = () => {};
  onClick: (hit: Hit) => void = () => {};

  readonly #view: IslandView;
  readonly #frame: Frame;
  readonly #overlay: Overlay;
  /** Where the pointer went down, for as long as that may yet be a click. */
  #press: PointerEvent | null = null;

  constructor(view: IslandView, frame: Frame) {
    this.#view = view;
    this.#frame = frame;
    this.#overlay = new Overlay(view.scene, frame);
    const { canvas } = view.scene;
    canvas.onpointerdown = (event) => {
      this.#press = event.isPrimary && event.button === 0 ? event : null;
    };
    canvas.onpointermove = (event) => {
      const press = this.#press;
      if (press && Math.hypot(event.x - press.x, event.y - press.y) > toleranceOf(event)) {
        this.#press = null;
      }
      if (!this.#press) this.onHover(event.buttons ? null : this.#pick(event));
    };
    canvas.onpointerup = (event) => {
      if (this.#press) this.onClick(this.#pick(event));
      this.#press = null;
    };
    canvas.onpointerleave = () => {
      this.#press = null;
      this.onHover(null);
    };
  }

  annotate(annotations: readonly Annotation[]): void {
    if (JSON.stringify(annotations) === JSON.stringify(this.#overlay.annotations)) return;
    this.#overlay.annotations = annotations;
    this.#view.redraw();
  }

  dispose(): void {
    const { canvas } = this.#view.scene;
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointerleave = null;
    this.#overlay.dispose();
    this.#view.redraw();
  }

  #pick(event: PointerEvent): Hit {
    const { canvas, rig, entities } = this.#view.scene;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return pick(this.#frame, {
      camera: rig.camera,
      x: ((event.x - left) / width) * 2 - 1,
      y: 1 - ((event.y - top) / height) * 2,
      tolerance: toleranceOf(event) / height / rig.focalLength,
      seesThrough: (entity) => entities.faded.has(entity),
    });
  }
}
