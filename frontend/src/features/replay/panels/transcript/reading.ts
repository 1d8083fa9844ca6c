import { computed } from "@preact/signals";
import type { Hour } from "../../../../playback/hour";
import type { Player } from "../../../../playback/player";
import type { Selection } from "../selection";
import { Follower } from "../timed-list/follower";
import { Reader } from "./reader";
import { isFold, type Row } from "./rows";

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
      .flatMap((reader) =>
        reader.rows.value.map((row): Line => ({ t: row.listedAt ?? row.t, row, reader })),
      )
      .sort((a, b) => a.t - b.t),
  );

  /** The index of the line at the playhead, or -1 before the first. */
  readonly current = computed(() => this.follower.indexIn(this.lines.value));

  constructor(player: Player, selection: Selection, companions: readonly Hour[]) {
    this.follower = new Follower(player, selection.transcriptPlace);
    const hours = [player.hour.peek(), ...companions];
    this.readers = hours.map((hour) => new Reader(hour, this.follower, selection));
  }

  /** The index of the line that is or holds the entry of this name, or -1. */
  readonly indexOf = (name: string): number => {
    const owner = this.readers.find((reader) => reader.idOf(name) !== undefined);
    const id = owner?.idOf(name);
    const holds = (row: Row) =>
      isFold(row) ? row.entries.some((entry) => entry.id === id) : row.id === id;
    return this.lines.value.findLastIndex(({ row, reader }) => reader === owner && holds(row));
  };

  /** Returns a function that stops. */
  markOpenCalls(): () => void {
    const stops = this.readers.map((reader) => reader.markOpenCall());
    return () => {
      for (const stop of stops) stop();
    };
  }
}
