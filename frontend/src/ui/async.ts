/** Work that takes time. A component that reads its state renders again when that changes. */

import { batch, signal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";

type Work<T> = (signal: AbortSignal) => Promise<T>;

interface Outcome<T> {
  value?: T;
  error?: string;
}

class Task<T> {
  readonly #outcome = signal<Outcome<T>>({});
  readonly #busy = signal(false);
  #controller = new AbortController();

  get value(): T | undefined {
    return this.#outcome.value.value;
  }

  get error(): string | undefined {
    return this.#outcome.value.error;
  }

  get busy(): boolean {
    return this.#busy.value;
  }

  readonly cancel = (): void => this.#controller.abort();

  /** Does nothing while earlier work runs. Until the work ends, the outcome of `earlier` shows. */
  readonly run = async (work: Work<T>, earlier?: Task<T>): Promise<void> => {
    if (this.#busy.peek()) return;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#set(true, earlier ? earlier.#outcome.peek() : {});
    const outcome = await work(signal).then(
      (value) => ({ value }),
      ({ message }: Error) => ({ error: message }),
    );
    this.#set(false, signal.aborted ? this.#outcome.peek() : outcome);
  };

  /** Replaces the outcome without seeming busy. If the work fails, this rejects, and that stays. */
  protected async runQuietly(work: Work<T>): Promise<void> {
    if (this.#busy.peek()) return;
    const { signal } = this.#controller;
    const value = await work(signal);
    if (!signal.aborted) this.#outcome.value = { value };
  }

  readonly onSubmit = (work: Work<T>) => (event: Event) => {
    event.preventDefault();
    void this.run(work);
  };

  #set(busy: boolean, outcome: Outcome<T>): void {
    batch(() => {
      this.#busy.value = busy;
      this.#outcome.value = outcome;
    });
  }
}

/** A task that starts at once, unless there is nothing to load. */
export class Loadable<T> extends Task<T> {
  constructor(
    private readonly load?: Work<T>,
    earlier?: Task<T>,
  ) {
    super();
    if (load) void this.run(load, earlier);
  }

  readonly retry = (): void => void (this.load && this.run(this.load));

  /** Loads again, for what may have changed. Nothing shows until the new value has come. */
  readonly refresh = async (): Promise<void> => this.load && this.runQuietly(this.load);
}

/** For what a button asks for. It is cancelled when the component leaves the page. */
export function useAction(): Task<unknown> {
  const task = useMemo(() => new Task(), []);
  useEffect(() => task.cancel, []);
  return task;
}

/**
 * Loads afresh whenever one of `inputs` changes. With `delayMs`, it waits until they have stayed
 * the same for that long, and keeps the last value while it is `busy`.
 */
export function useLoadable<T>(load: Work<T> | undefined, inputs: unknown[], delayMs?: number) {
  const latest = useRef<Loadable<T>>(undefined);
  useEffect(() => () => latest.current?.cancel(), []);
  return useMemo(() => {
    latest.current?.cancel();
    latest.current =
      load && delayMs ? new Loadable(delayed(load, delayMs), latest.current) : new Loadable(load);
    return latest.current;
  }, inputs);
}

function delayed<T>(work: Work<T>, ms: number): Work<T> {
  return async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, ms));
    signal.throwIfAborted();
    return work(signal);
  };
}
