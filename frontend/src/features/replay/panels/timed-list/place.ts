import { signal } from "@preact/signals";

/** How a list keeps its row: at the top, anywhere in view, or not at all, being scrolled by hand. */
export type Hold = "top" | "visible" | "loose";

/** Where the reader of a list is: with the playhead, or at a row of their own choosing. */
export class Place {
  readonly #state = signal<{ row: string | null; hold: Hold }>({ row: null, hold: "top" });
  /** The rows whose opening stopped the following. Closing the last of them resumes it. */
  readonly #interruptions = new Set<string>();

  /** The row's name, or null while the list follows the playhead. */
  get value(): string | null {
    return this.#state.value.row;
  }

  set value(row: string | null) {
    this.#interruptions.clear();
    this.#state.value = { row, hold: "top" };
  }

  get hold(): Hold {
    return this.#state.value.hold;
  }

  follow(): void {
    this.value = null;
  }

  /** A row has been opened, and should stay where it can be read. */
  stopAt(row: string, hold: Hold): void {
    if (this.value === null || this.#interruptions.size > 0) this.#interruptions.add(row);
    this.#state.value = { row, hold };
  }

  /** A row has been closed. */
  leave(row: string): void {
    if (this.#interruptions.delete(row) && this.#interruptions.size === 0) this.follow();
  }

  /** Scrolling by hand has brought this row to the top. */
  drift(row: string): void {
    if (row !== this.value || this.hold !== "loose") this.#state.value = { row, hold: "loose" };
  }

  loosen(): void {
    if (this.value !== null) this.drift(this.value);
  }

  /** A list that is drawn afresh has to be taken to the row. */
  restore(): void {
    this.#state.value = { row: this.value, hold: "top" };
  }
}
