import { signal } from "@preact/signals";
import type { Playback } from "../../../../playback/playback";
import { clamp } from "../../../../ui/clamp";
import type { Zoom } from "./zoom";

/** Wheel travel that doubles the zoom. A trackpad pinch arrives as a much shorter Ctrl+wheel. */
const DOUBLING_PX = { wheel: 200, pinch: 60 };
/** Fingers closer than this, as a share of the track, give too unsteady a ratio to zoom by. */
const NARROWEST_PINCH = 0.05;

/** Turns pointers on the track into scrubbing, pinching and hovering, and the wheel into zoom. */
export class Gestures {
  /** Where the pointer is, as a share of the track's width. */
  readonly hover = signal<number | null>(null);

  /** Each pressed pointer's place, likewise. */
  readonly #pressed = new Map<number, number>();
  /** The playback state before the first pointer went down. */
  #before = { t: 0, playing: false };
  #pinching = false;

  constructor(
    private readonly playback: Playback,
    private readonly zoom: Zoom,
  ) {}

  readonly handlers = {
    onPointerDown: (event: PointerEvent): void => {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.#pressed.set(event.pointerId, fractionOf(event));
      if (this.#pressed.size === 1) {
        this.#before = { t: this.playback.time.peek(), playing: this.playback.playing.peek() };
        this.playback.pause();
        this.#scrub(event.pointerId, fractionOf(event));
      } else {
        // The first finger was the start of a pinch, not a seek.
        this.#pinching = true;
        this.hover.value = null;
        const { start } = this.zoom.view;
        void this.playback.seek(this.#before.t);
        this.zoom.panTo(start);
      }
    },

    onPointerMove: (event: PointerEvent): void => {
      const fraction = fractionOf(event);
      if (!this.#pressed.has(event.pointerId)) this.hover.value = fraction;
      else if (this.#pinching) this.#pinch(event.pointerId, fraction);
      else this.#scrub(event.pointerId, fraction);
    },

    onLostPointerCapture: (event: PointerEvent): void => {
      if (!this.#pressed.delete(event.pointerId) || this.#pressed.size > 0) return;
      this.#pinching = false;
      // Playing from the very end would start the hour again.
      const { duration, live } = this.playback.hour.peek();
      const hasMore = live.peek() || this.playback.time.peek() < duration.peek();
      if (this.#before.playing && hasMore) this.playback.play();
    },

    onPointerLeave: (): void => {
      this.hover.value = null;
    },

    onWheel: (event: WheelEvent): void => {
      event.preventDefault();
      const { deltaX, deltaY, shiftKey, ctrlKey } = event;
      if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
        const { clientWidth } = event.currentTarget as Element;
        this.zoom.panTo(this.zoom.timeAt((deltaX || deltaY) / clientWidth));
      } else {
        this.zoom.magnify(
          2 ** (-deltaY / DOUBLING_PX[ctrlKey ? "pinch" : "wheel"]),
          fractionOf(event),
        );
      }
    },
  };

  #scrub(pointer: number, fraction: number): void {
    this.#pressed.set(pointer, fraction);
    this.hover.value = fraction;
    void this.playback.seek(this.zoom.timeAt(fraction));
  }

  /** Moves one finger, and keeps both over the moments that they were over. */
  #pinch(pointer: number, fraction: number): void {
    const from = this.#pressed.get(pointer) ?? fraction;
    const other = [...this.#pressed].find(([id]) => id !== pointer)?.[1];
    this.#pressed.set(pointer, fraction);
    if (other === undefined) return;
    const gap = (finger: number) => Math.max(Math.abs(finger - other), NARROWEST_PINCH);
    this.zoom.magnify(gap(fraction) / gap(from), (from + other) / 2);
    this.zoom.panTo(this.zoom.timeAt((from - fraction) / 2));
  }
}

/** Where a pointer is across the element that listens to it, from 0 to 1. */
export function fractionOf({ currentTarget, clientX }: MouseEvent): number {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}
