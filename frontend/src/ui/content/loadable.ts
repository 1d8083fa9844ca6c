import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";

/** Something on its way. A component that reads it renders again when it arrives or fails. */
export class Loadable<T> {
  readonly #value = signal<T | undefined>(undefined);
  readonly #error = signal<string | undefined>(undefined);
  readonly #load: () => Promise<T>;

  constructor(load: () => Promise<T>) {
    this.#load = load;
    this.#start();
  }

  get value(): T | undefined {
    return this.#value.value;
  }

  get error(): string | undefined {
    return this.#error.value;
  }

  readonly retry = (): void => {
    this.#error.value = undefined;
    this.#start();
  };

  #start(): void {
    this.#load().then(
      (value) => {
        this.#value.value = value;
      },
      (error: Error) => {
        this.#error.value = error.message;
      },
    );
  }
}

/** Starts loading afresh whenever one of `inputs` changes. */
export function useLoadable<T>(load: () => Promise<T>, inputs: unknown[]): Loadable<T> {
  return useMemo(() => new Loadable(load), inputs);
}
