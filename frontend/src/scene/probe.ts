import type { Frame } from "../playback/frame";
import type { IslandView } from "./island-view";
import type { Mark } from "./marks";
import { Overlay } from "./overlay";
import { type Hit, pick } from "./picking";

/** How many pixels a pointer may stray during a click, and by which it may miss a small thing. */
const SLACK = { mouse: 5, touch: 14 };

const slackOf = ({ pointerType }: PointerEvent) =>
  SLACK[pointerType === "touch" ? "touch" : "mouse"];

/** Tells what the pointer is over in a view that shows `frame`, and draws marks there. */
export class Probe {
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
    this.#overlay = new Overlay(view.diorama, frame);
    const { canvas } = view.diorama;
    canvas.onpointerdown = (event) => {
      this.#press = event.isPrimary && event.button === 0 ? event : null;
    };
    canvas.onpointermove = (event) => {
      const press = this.#press;
      if (press && Math.hypot(event.x - press.x, event.y - press.y) > slackOf(event)) {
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

  mark(marks: readonly Mark[]): void {
    if (JSON.stringify(marks) === JSON.stringify(this.#overlay.marks)) return;
    this.#overlay.marks = marks;
    this.#view.redraw();
  }

  dispose(): void {
    const { canvas } = this.#view.diorama;
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointerleave = null;
    this.#overlay.dispose();
    this.#view.redraw();
  }

  #pick(event: PointerEvent): Hit {
    const { canvas, rig, entities } = this.#view.diorama;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return pick(this.#frame, {
      camera: rig.camera,
      x: ((event.x - left) / width) * 2 - 1,
      y: 1 - ((event.y - top) / height) * 2,
      slack: slackOf(event) / height / rig.focalLength,
      seesThrough: (entity) => entities.veiled.has(entity),
    });
  }
}
