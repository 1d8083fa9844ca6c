import { signal } from "@preact/signals";

/** Where a list keeps its row: at the top, anywhere in view, or wherever the user scrolls it. */
type PinMode = "top" | "visible" | "loose";

/** A list's position: following the playhead, or at a row that the user chose. */
export class ListPosition {
  readonly #state = signal<{ row: string | null; hold: PinMode }>({ row: null, hold: "top" });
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

  get hold(): PinMode {
    return this.#state.value.hold;
  }

  follow(): void {
    this.value = null;
  }

  /** A row has been opened, and should stay where it can be read. */
  stopAt(row: string, hold: PinMode): void {
    if (this.value === null || this.#interruptions.size > 0) this.#interruptions.add(row);
    this.#state.value = { row, hold };
  }

  leave(row: string): void {
    if (this.#interruptions.delete(row) && this.#interruptions.size === 0) this.follow();
  }

  /** Scrolling by hand has brought this row to the top. */
  scrolledTo(row: string): void {
    if (row !== this.value || this.hold !== "loose") this.#state.value = { row, hold: "loose" };
  }

  unpin(): void {
    if (this.value !== null) this.scrolledTo(this.value);
  }

  /** Scrolls a newly mounted list back to the row. */
  restore(): void {
    this.#state.value = { row: this.value, hold: "top" };
  }
}
