/** Applies what the server tells of a live hour. */

import { ENTRIES_PER_PAGE } from "../api/constants";
import type { EntryRow, Explanation, Growth, OutlineChange, Overview } from "../api/schema";

/** What a live hour has besides its motion and entries. */
export interface Outline {
  overview: Overview;
  explanation: Explanation | null;
  /** How many agents are on its recording. */
  agents: number;
}

/** A copy of `old` with the change made. Whatever it does not touch keeps its identity. */
export function changed<T>(old: T, { path, keep, value }: OutlineChange): T {
  if (path.length === 0) {
    return (keep === null ? value : (old as unknown[]).slice(0, keep).concat(value)) as T;
  }
  const [key, ...rest] = path;
  return { ...old, [key]: changed(old[key as keyof T], { path: rest, keep, value }) };
}

/** The entries that came with growth. They outrank a page's, which may have been read earlier. */
export class GrownRows {
  /** By page, and then by index in the page. */
  readonly #pages = new Map<number, Map<number, EntryRow>>();
  #length = Infinity;

  /** Brings the loaded `pages` up to date. Returns whether any entry changed. */
  add({ rows, times, entries }: Growth, pages: Map<number, EntryRow[]>): boolean {
    const shrank = entries < this.#length;
    this.#length = entries;
    const put = (row: EntryRow, place: number) => {
      const index = Math.floor(place / ENTRIES_PER_PAGE);
      const page = this.#pages.get(index) ?? new Map<number, EntryRow>();
      this.#pages.set(index, page.set(place % ENTRIES_PER_PAGE, row));
    };
    for (const row of rows) put(row, row.place ?? row.id);
    times.forEach(([t, end], place) => {
      const [index, offset] = [Math.floor(place / ENTRIES_PER_PAGE), place % ENTRIES_PER_PAGE];
      const row = this.#pages.get(index)?.get(offset) ?? pages.get(index)?.[offset];
      if (row) put({ ...row, t, end: end ?? undefined }, place);
    });
    if (rows.length === 0 && times.length === 0 && !shrank) return false;
    for (const [index, page] of pages) pages.set(index, this.over(index, page));
    return true;
  }

  over(index: number, page: readonly EntryRow[]): EntryRow[] {
    const rows = [...page];
    for (const [offset, row] of this.#pages.get(index) ?? []) rows[offset] = row;
    // The filter closes gaps, whose entries come with the next growth.
    return rows.filter((_, offset) => index * ENTRIES_PER_PAGE + offset < this.#length);
  }
}
