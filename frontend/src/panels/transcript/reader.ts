import { batch, computed, signal } from "@preact/signals";
import { Loadable } from "../../content/loadable";
import type { Hour } from "../../playback/hour";
import type { Player } from "../../playback/player";
import { lastAtOrBefore } from "../../playback/search";
import type { EntryDetail } from "../../playback/types";
import type { Selection } from "../selection";
import { foldIdle, type IdleRun } from "./rows";

/** What the list keeps in view. */
type Anchor = "playhead" | "selection" | "nothing";

/** One person's place in a transcript: what is in view, open and unfolded. It outlives the rows. */
export class Reader {
  readonly hour: Hour;
  readonly anchor = signal<Anchor>("playhead");
  readonly #unfolded = signal<ReadonlySet<number>>(new Set());
  /** Entries that were selected earlier. Closing them would move the list under the pointer. */
  readonly #leftOpen = signal<readonly number[]>([]);
  readonly #details = new Map<number, Loadable<EntryDetail>>();

  readonly rows = computed(() => foldIdle(this.hour.entries.value, this.#unfolded.value));

  /** The index of the row at the playhead, or -1 before the first. */
  readonly current = computed(() => this.#lastRow("t", this.player.time.value));

  /** The index of the row to keep in view, or -1. */
  readonly pinned = computed(() => {
    if (this.anchor.value === "playhead") return Math.max(this.current.value, 0);
    const id = this.selection.entry.value;
    if (this.anchor.value === "nothing" || id === null) return -1;
    const index = this.#lastRow("id", id);
    return this.rows.value[index]?.id === id ? index : -1;
  });

  constructor(
    readonly player: Player,
    readonly selection: Selection,
  ) {
    this.hour = player.hour.peek();
  }

  /** Brings each entry that is selected into view, until the function returned is called. */
  watchSelection(): () => void {
    return this.selection.entry.subscribe((id) => {
      if (id === null) return;
      this.#unfolded.value = new Set(this.#unfolded.value).add(id);
      this.anchor.value = "selection";
    });
  }

  readonly follow = (): void => {
    batch(() => {
      this.#select(null);
      this.anchor.value = "playhead";
    });
  };

  readonly letGo = (): void => {
    this.anchor.value = "nothing";
  };

  readonly seek = (t: number): void => {
    batch(() => {
      void this.player.seek(t);
      this.anchor.value = "playhead";
    });
  };

  isOpen(id: number): boolean {
    return this.selection.entry.value === id || this.#leftOpen.value.includes(id);
  }

  toggle(id: number): void {
    batch(() => {
      if (!this.isOpen(id)) return this.#select(id);
      if (this.selection.entry.value === id) this.selection.entry.value = null;
      this.#leftOpen.value = this.#leftOpen.value.filter((other) => other !== id);
      this.#details.delete(id);
    });
  }

  toggleRun(run: IdleRun): void {
    const unfolded = new Set(this.#unfolded.value);
    if (run.unfolded) for (const { id } of run.entries) unfolded.delete(id);
    else unfolded.add(run.id);
    batch(() => {
      this.#unfolded.value = unfolded;
      this.letGo();
    });
  }

  /** An open entry in full, fetched once however often it scrolls out of view. */
  detail(id: number): Loadable<EntryDetail> {
    const detail = this.#details.get(id) ?? new Loadable(() => this.hour.source.entry(id));
    this.#details.set(id, detail);
    return detail;
  }

  #select(id: number | null): void {
    const before = this.selection.entry.value;
    if (before !== null) this.#leftOpen.value = [...this.#leftOpen.value, before];
    this.selection.entry.value = id;
  }

  #lastRow(by: "t" | "id", limit: number): number {
    const rows = this.rows.value;
    return lastAtOrBefore(limit, (index) => rows[index][by], 0, rows.length);
  }
}
