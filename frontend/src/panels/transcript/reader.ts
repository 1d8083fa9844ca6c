import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { Loadable } from "../../content/loadable";
import type { Hour } from "../../playback/hour";
import type { EntryDetail } from "../../playback/types";
import type { Selection } from "../selection";
import type { Follower } from "../timed-list/follower";
import { foldIdle, type IdleRun } from "./rows";

/** One person's place in one agent's transcript: what is open and unfolded. It outlives the rows. */
export class Reader {
  /** Whether this is the page's own agent, whose open entry is the selection's. */
  readonly isOwn: boolean;
  readonly selected: Signal<number | null>;
  readonly #unfolded = signal<ReadonlySet<number>>(new Set());
  /** Entries that were selected earlier. Closing them would move the list under the pointer. */
  readonly #leftOpen = signal<readonly number[]>([]);
  readonly #details = new Map<number, Loadable<EntryDetail>>();

  readonly rows = computed(() => foldIdle(this.hour.entries.value, this.#unfolded.value));

  /** What each tool call did to the world, by its id. */
  readonly effects = computed(
    () => new Map(this.hour.explanation.value?.calls.map((call) => [call.entry, call])),
  );

  constructor(
    readonly hour: Hour,
    readonly follower: Follower,
    readonly selection: Selection,
  ) {
    this.isOwn = hour === follower.player.hour.peek();
    this.selected = this.isOwn ? selection.entry : signal(null);
  }

  /** Shows each entry that is selected and marks its objects, until the result is called. */
  watchSelection(): () => void {
    const stopShowing = this.selected.subscribe((id) => {
      if (id === null) return;
      this.#unfolded.value = new Set(this.#unfolded.value).add(id);
      this.follower.anchor.value = this.isOwn ? "selection" : "nothing";
    });
    const stopMarking = effect(() => {
      const call = this.effects.value.get(this.selected.value ?? -1);
      return call && this.selection.mark(call.entities);
    });
    return () => {
      stopShowing();
      stopMarking();
    };
  }

  /** Selects another entry or none, and leaves the one before open. */
  select(id: number | null): void {
    const before = this.selected.value;
    if (before !== null) this.#leftOpen.value = [...this.#leftOpen.value, before];
    this.selected.value = id;
  }

  isOpen(id: number): boolean {
    return this.selected.value === id || this.#leftOpen.value.includes(id);
  }

  toggle(id: number): void {
    batch(() => {
      if (!this.isOpen(id)) return this.select(id);
      if (this.selected.value === id) this.selected.value = null;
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
      this.follower.letGo();
    });
  }

  /** An open entry in full, fetched once however often it scrolls out of view. */
  detail(id: number): Loadable<EntryDetail> {
    const detail = this.#details.get(id) ?? new Loadable(() => this.hour.source.entry(id));
    this.#details.set(id, detail);
    return detail;
  }
}
