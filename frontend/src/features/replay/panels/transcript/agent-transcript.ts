import { batch, computed, effect } from "@preact/signals";
import type { EntryDetail } from "../../../../api/schema";
import type { Hour } from "../../../../playback/hour";
import { Loadable } from "../../../../ui/async";
import type { Selection } from "../selection";
import type { PlayheadFollower } from "../timed-list/playhead-follower";
import { type Fold, foldRows } from "./rows";

/** One agent's transcript, with what the selection has open and unfolded in it. */
export class AgentTranscript {
  /** Whether this is the page's own agent. */
  readonly isOwn: boolean;
  /** What goes before an entry's id in its name. */
  readonly #prefix: string;
  readonly #details = new Map<number, { hasEnded: boolean; detail: Loadable<EntryDetail> }>();

  readonly #open = computed(() => this.#idsIn(this.selection.openEntries));

  /** An open entry is never left inside a fold. */
  readonly rows = computed(() => {
    const unfolded = [...this.#idsIn(this.selection.unfolded.value), ...this.#open.value];
    return foldRows(this.hour.entries.value, new Set(unfolded));
  });

  /** What each tool call did to the world, by its id. */
  readonly effects = computed(
    () => new Map(this.hour.explanation.value?.calls.map((call) => [call.entry, call])),
  );

  constructor(
    readonly hour: Hour,
    readonly follower: PlayheadFollower,
    readonly selection: Selection,
  ) {
    this.isOwn = hour === follower.playback.hour.peek();
    this.#prefix = this.isOwn ? "" : `${hour.manifest.agent.url.split(/[/#]/).at(-1)}.`;
  }

  /** What the selection and links call an entry. */
  nameOf(id: number): string {
    return `${this.#prefix}${id}`;
  }

  /** The id that a name stands for, if it is one of this transcript's. */
  idOf(name: string): number | undefined {
    const id = Number(name.slice(this.#prefix.length));
    return this.nameOf(id) === name ? id : undefined;
  }

  /**
   * Outlines the last opened call's entities while the transcript shows. Returns a function that
   * stops.
   */
  outlineOpenCall(): () => void {
    return effect(() => {
      const call = this.effects.value.get(this.#open.value.at(-1) ?? -1);
      if (call && this.selection.panel.value === "transcript") {
        return this.selection.outline(call.entities);
      }
    });
  }

  isOpen(id: number): boolean {
    return this.#open.value.includes(id);
  }

  /** Others stay open, since closing them would move the list under the pointer. */
  toggle(id: number): void {
    const { selection, follower } = this;
    const name = this.nameOf(id);
    batch(() => {
      selection.find.value = null;
      if (this.isOpen(id)) return this.#close([id]);
      selection.openEntries = [...selection.openEntries, name];
      follower.place.stopAt(name, "visible");
    });
  }

  toggleFold(run: Fold): void {
    const { unfolded } = this.selection;
    const name = this.nameOf(run.id);
    batch(() => {
      if (run.unfolded) {
        const ids = run.entries.map(({ id }) => id);
        unfolded.value = this.#without(ids, unfolded.value);
        this.#close(ids);
      } else {
        unfolded.value = [...unfolded.value, name];
        this.follower.place.stopAt(name, "loose");
      }
    });
  }

  /** An open entry in full, fetched once however often it scrolls out of view. */
  detail(id: number): Loadable<EntryDetail> {
    const hasEnded = this.hour.entry(id)?.end !== undefined;
    const known = this.#details.get(id);
    // In a live hour, a call is fetched again once it has its result.
    if (known?.hasEnded === hasEnded) return known.detail;
    const detail = new Loadable(() => this.hour.source.entry(id));
    this.#details.set(id, { hasEnded, detail });
    return detail;
  }

  #idsIn(names: readonly string[]): number[] {
    return names.flatMap((name) => this.idOf(name) ?? []);
  }

  #close(ids: readonly number[]): void {
    this.selection.openEntries = this.#without(ids, this.selection.openEntries);
    for (const id of ids) {
      this.follower.place.leave(this.nameOf(id));
      this.#details.delete(id);
    }
  }

  #without(ids: readonly number[], names: readonly string[]): string[] {
    return names.filter((name) => !ids.includes(this.idOf(name) ?? -1));
  }
}
