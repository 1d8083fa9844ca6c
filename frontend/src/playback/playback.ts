import { batch, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { lastAtOrBefore } from "./binary-search";
import { DelayedSignal } from "./delayed-signal";
import { Frame } from "./frame";
import { Hour } from "./hour";
import { LivePace } from "./live-pace";
import { adjacentRow, sampleChunk } from "./sample";
import type { Source } from "./source";
import type { Span } from "./types";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64] as const;
/** How much playback to keep loaded, in seconds of the user's own time. */
const LOOKAHEAD = 5;
/** A longer gap between two frames means a hidden tab, which should not move the playhead. */
export const MAX_TICK_SECONDS = 1;
/** Long enough for the scene to go first, and too short to notice. */
const LIST_DELAY_MS = 80;

/** Calls back once before the next animation frame, with a time in milliseconds. */
type Scheduler = (callback: (now: number) => void) => void;

/** The playback clock. Panels and the scene read its signals and call its methods. */
export class Playback {
  readonly speed = signal(1);
  readonly skipIdle = signal(false);
  /** Loads only the world at the playhead, and leaves the rest of the hour for later. */
  readonly worldOnly = signal(false);
  /** The range to loop, once the playhead is inside it. */
  readonly loop = signal<Span | null>(null);
  /** The world at `time`: recorded poses while paused, interpolated ones while playing. */
  readonly frame = new Frame();
  /** Called when playback reaches the end of the hour and stops there. */
  onEnded: () => void = () => {};

  readonly #hour: Signal<Hour>;
  readonly #time = signal(0);
  readonly #playing = signal(false);
  readonly #following = signal(false);
  readonly #pace = new LivePace();
  readonly #buffering = signal(true);
  readonly #frames = signal(0);
  readonly #schedule: Scheduler;
  readonly #stopPresenting: () => void;
  #waiting: (() => void)[] = [];
  #ticking = false;
  #loopAtLastSeek: Span | null = null;

  /** The playhead for lists, which cost more to lay out at a new moment than the scene does. */
  readonly listTime = new DelayedSignal(this.#time, LIST_DELAY_MS);

  constructor(source: Source, t: number, schedule: Scheduler, worldOnly = false) {
    this.worldOnly.value = worldOnly;
    this.#schedule = schedule;
    this.#hour = signal(new Hour(source));
    this.#moveTo(t);
    this.listTime.catchUp();
    this.#stopPresenting = effect(() => this.#present());
  }

  get hour(): ReadonlySignal<Hour> {
    return this.#hour;
  }

  /** The playhead. It changes with every frame, so derive from it rather than render on it. */
  get time(): ReadonlySignal<number> {
    return this.#time;
  }

  get playing(): ReadonlySignal<boolean> {
    return this.#playing;
  }

  /** The playhead keeps to the live edge. At the end of a finished hour, it waits there. */
  get following(): ReadonlySignal<boolean> {
    return this.#following;
  }

  /** The playhead waits at a moment that has not arrived. */
  get buffering(): ReadonlySignal<boolean> {
    return this.#buffering;
  }

  /** Counts the refills of `frame`; 0 until the first. */
  get frames(): ReadonlySignal<number> {
    return this.#frames;
  }

  /** Swaps in another hour, keeping the speed and whether it plays. */
  open(source: Source, t = 0): Promise<void> {
    this.#hour.peek().close();
    batch(() => {
      this.#hour.value = new Hour(source);
      this.loop.value = null;
      this.#following.value = false;
      this.#moveTo(t);
    });
    return this.settled();
  }

  /** Resolves once the frame and the entries hold that moment, or one sought after it. */
  seek(t: number): Promise<void> {
    this.#loopAtLastSeek = this.loop.peek();
    const { live, edge } = this.#hour.peek();
    batch(() => {
      // Skipping forward from the live edge stays there.
      if (!live.peek() || t < edge) this.#following.value = false;
      this.#moveTo(toMillisecond(this.#following.peek() ? edge : t));
    });
    return this.settled();
  }

  /** Goes to the live edge, and stays there until a seek or a pause. */
  follow(): void {
    const { live, edge } = this.#hour.peek();
    batch(() => {
      this.loop.value = null;
      this.speed.value = 1;
      if (!this.#following.peek()) this.#moveTo(live.peek() ? this.#pace.target(edge) : edge);
      this.#following.value = true;
      this.play();
    });
  }

  /** Resolves once the frame and the entries hold the playhead's moment. */
  settled(): Promise<void> {
    if (this.#hour.peek().holds(this.#time.peek())) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  play(): void {
    batch(() => {
      this.#moveTo(this.#playsFrom());
      this.#playing.value = true;
    });
    if (this.#ticking) return;
    this.#ticking = true;
    this.#schedule((now) => this.#tick(now, now));
  }

  pause(): void {
    batch(() => {
      this.#playing.value = this.#following.value = false;
      this.#moveTo(toMillisecond(this.#time.peek()));
    });
  }

  toggle(): void {
    if (this.#playing.peek()) this.pause();
    else this.play();
  }

  /** Pauses, and moves back or forward by one recorded row. */
  step(direction: -1 | 1): Promise<void> {
    this.pause();
    const t = this.#time.peek();
    return this.seek(adjacentRow(this.#hour.peek().chunkAt(t), t, direction));
  }

  close(): void {
    this.pause();
    this.#stopPresenting();
    this.#hour.peek().close();
  }

  get #duration(): number {
    return this.#hour.peek().manifest.duration;
  }

  #moveTo(t: number): void {
    this.#time.value = Math.min(Math.max(t || 0, this.#hour.peek().start), this.#duration);
  }

  /** A new loop plays from its start. After a seek out of a loop, playback goes on from there. */
  #playsFrom(): number {
    const [t, loop] = [this.#time.peek(), this.loop.peek()];
    if (!loop && (this.#following.peek() || this.#hour.peek().live.peek())) return t;
    const [start, end] = loop ?? [0, this.#duration];
    const finished = t === end || t >= this.#duration;
    const outside = t < start || t > end;
    return finished || (outside && loop !== this.#loopAtLastSeek) ? start : t;
  }

  #tick(now: number, before: number): void {
    if (this.#playing.peek() && !this.#buffering.peek()) {
      const elapsed = Math.min((now - before) / 1000, MAX_TICK_SECONDS);
      if (this.loop.peek() || this.speed.peek() < 1) this.#following.value = false;
      if (this.#following.peek()) {
        this.#moveTo(this.#pace.advance(this.#time.peek(), elapsed, this.#hour.peek().edge));
      } else this.#advance(elapsed);
    }
    this.#ticking = this.#playing.peek();
    if (this.#ticking) this.#schedule((next) => this.#tick(next, now));
  }

  #advance(seconds: number): void {
    const { live, edge } = this.#hour.peek();
    const t = this.#looped(this.#pastIdle(this.#time.peek() + seconds * this.speed.peek()));
    const inLoop = t < (this.loop.peek()?.[1] ?? -Infinity);
    this.#moveTo(t);
    // A listener may have sought back, as the highlights do when a frame overshoots one.
    const wasTakenBack = this.#time.peek() < Math.min(t, this.#duration);
    if (t < edge || wasTakenBack || (live.peek() && inLoop)) return;
    if (live.peek()) this.follow();
    else {
      this.pause();
      this.onEnded();
    }
  }

  #looped(t: number): number {
    const loop = this.loop.peek();
    const end = loop ? Math.min(loop[1], this.#duration) : Infinity;
    return loop && this.#time.peek() <= end && t >= end ? loop[0] : t;
  }

  #pastIdle(t: number): number {
    const idle = this.#hour.peek().overview.peek()?.idle;
    if (!idle || !this.skipIdle.peek()) return t;
    const latest = lastAtOrBefore(t, (index) => idle[index][0], 0, idle.length);
    if (latest < 0) return t;
    const [from, to] = idle[latest];
    const loop = this.loop.peek();
    // Skipping the whole of a range would leave nothing to play.
    const coversLoop = loop && from <= loop[0] && loop[1] <= to && t <= loop[1];
    return Math.max(t, coversLoop ? loop[0] : to);
  }

  /** Runs whenever the playhead moves, or a piece arrives while it waits. */
  #present(): void {
    const hour = this.#hour.value;
    const t = this.#time.value;
    const playing = this.#playing.value;
    void hour.live.value; // Growth may replace the chunk at the playhead.

    hour.request(t, t + LOOKAHEAD * (playing ? this.speed.value : 1), !this.worldOnly.value);
    const chunk = hour.chunkAt(t);
    if (chunk) sampleChunk(chunk, t, playing, this.frame);
    else if (!hour.manifest.world) this.frame.reset(t, 0);
    if (chunk || !hour.manifest.world) this.#frames.value = this.#frames.peek() + 1;

    const held = hour.holds(t);
    this.#buffering.value = !held;
    if (held) for (const resolve of this.#waiting.splice(0)) resolve();
    else void hour.arrivals.value;
  }
}

export function toMillisecond(t: number): number {
  return Math.round(t * 1000) / 1000;
}
