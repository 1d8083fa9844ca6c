import { type ReadonlySignal, type Signal, signal } from "@preact/signals-core";

/** Follows a signal after a delay, so that a burst of changes causes one update. */
export class DelayedSignal<T> {
  readonly #leader: ReadonlySignal<T>;
  readonly #latest: Signal<T>;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(leader: ReadonlySignal<T>, delayMs: number) {
    this.#leader = leader;
    this.#latest = signal(leader.peek());
    leader.subscribe(() => {
      this.#timer ??= setTimeout(() => this.catchUp(), delayMs);
    });
  }

  get value(): T {
    return this.#latest.value;
  }

  catchUp(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#latest.value = this.#leader.peek();
  }
}
