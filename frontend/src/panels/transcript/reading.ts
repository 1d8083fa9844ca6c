import { batch, computed } from "@preact/signals";
import type { Hour } from "../../playback/hour";
import type { Player } from "../../playback/player";
import type { Selection } from "../selection";
import { Follower } from "../timed-list/follower";
import { Reader } from "./reader";
import type { Row } from "./rows";

export interface Line {
  t: number;
  row: Row;
  reader: Reader;
}

/** The transcripts of one or more agents on one clock, as one list. */
export class Reading {
  readonly follower: Follower;
  readonly readers: readonly Reader[];

  /** The sort is stable, so each transcript keeps its own order. */
  readonly lines = computed(() =>
    this.readers
      .flatMap((reader) => reader.rows.value.map((row): Line => ({ t: row.t, row, reader })))
      .sort((a, b) => a.t - b.t),
  );

  /** The index of the line at the playhead, or -1 before the first. */
  readonly current = computed(() => this.follower.indexIn(this.lines.value));

  /** The index of the selection's entry, or -1. An idle run has the id of the entry after it. */
  readonly selected = computed(() => {
    const id = this.selection.entry.value;
    return this.lines.value.findLastIndex(({ row, reader }) => reader.isOwn && row.id === id);
  });

  constructor(
    player: Player,
    private readonly selection: Selection,
    companions: readonly Hour[],
  ) {
    this.follower = new Follower(player);
    const hours = [player.hour.peek(), ...companions];
    this.readers = hours.map((hour) => new Reader(hour, this.follower, selection));
  }

  watchSelection(): () => void {
    const stops = this.readers.map((reader) => reader.watchSelection());
    return () => {
      for (const stop of stops) stop();
    };
  }

  readonly follow = (): void => {
    batch(() => {
      for (const reader of this.readers) reader.select(null);
      this.follower.follow();
    });
  };
}
