import { computed, effect, signal, untracked } from "@preact/signals";
import type { Playback } from "../../../../playback/playback";
import type { Span } from "../../../../playback/types";
import { clamp } from "../../../../ui/clamp";

/** How much one press of a zoom button or key magnifies. */
export const ZOOM_STEP = 2;
const SHORTEST_SPAN = 2;
/** Where the playhead is placed when the view pans to keep up with it. */
const LEAD_IN = 0.1;
/** A live hour's timeline grows by this many seconds at once, so that its marks hold still. */
const LIVE_STEP = 30;

/** The stretch of the hour that the timeline shows, in seconds. */
export interface View {
  start: number;
  span: number;
}

/** Owns the timeline's view, and keeps the playhead in it unless the user has panned away. */
export class Zoom {
  readonly #playback: Playback;
  readonly #view = signal<View>({ start: 0, span: SHORTEST_SPAN });

  readonly #end = computed(() => {
    const { duration, live } = this.#playback.hour.value;
    return live.value ? (Math.floor(duration.value / LIVE_STEP) + 1) * LIVE_STEP : duration.value;
  });

  readonly canZoomOut = computed(() => this.view.span < this.whole);
  readonly canZoomIn = computed(() => this.view.span > SHORTEST_SPAN);

  constructor(playback: Playback) {
    this.#playback = playback;
    let shown: { hour: unknown; whole: number } | undefined;
    effect(() => {
      const [hour, whole] = [playback.hour.value, this.whole];
      const isZoomed = shown?.hour === hour && this.#view.peek().span < shown.whole;
      if (!isZoomed) untracked(() => this.reset());
      shown = { hour, whole };
    });

    let before = 0;
    playback.time.subscribe((t) => {
      const pannedAway = playback.playing.peek() && !this.#shows(before);
      if (!this.#shows(t) && !pannedAway) this.panTo(t - this.view.span * LEAD_IN);
      before = t;
    });
  }

  get view(): View {
    return this.#view.value;
  }

  /** The view as a link holds it: null for the whole hour. */
  get value(): Span | null {
    const { start, span } = this.view;
    return this.canZoomOut.value ? [start, start + span] : null;
  }

  set value(stretch: Span | null) {
    const [start, end] = stretch ?? [0, Infinity];
    this.#set(start, this.#allowed(end - start));
  }

  /** The hour's first moment. */
  get first(): number {
    return this.#playback.hour.value.start;
  }

  /** The span of the whole hour. An hour may have no length, but a view must. */
  get whole(): number {
    return this.#end.value - this.first || SHORTEST_SPAN;
  }

  /** Where a moment lies across the view: 0 at its left edge and 1 at its right. */
  fractionAt(t: number): number {
    return (t - this.view.start) / this.view.span;
  }

  timeAt(fraction: number): number {
    return this.view.start + fraction * this.view.span;
  }

  /** Zooms in by `factor`, holding still the moment at `fraction`: by default, the playhead. */
  magnify(factor: number, fraction = this.#focus()): void {
    const span = this.#allowed(this.view.span / factor);
    this.#set(this.timeAt(fraction) - fraction * span, span);
  }

  panTo(start: number): void {
    this.#set(start, this.view.span);
  }

  reset(): void {
    this.#set(0, this.whole);
  }

  #allowed(span: number): number {
    return clamp(span, SHORTEST_SPAN, this.whole);
  }

  #set(start: number, span: number): void {
    this.#view.value = { start: clamp(start, this.first, this.first + this.whole - span), span };
  }

  #shows(t: number): boolean {
    // The margin absorbs a seek's rounding to the millisecond.
    const { start, span } = this.view;
    return t >= start - 0.001 && t <= start + span + 0.001;
  }

  #focus(): number {
    const t = this.#playback.time.peek();
    return this.#shows(t) ? this.fractionAt(t) : 0.5;
  }
}
