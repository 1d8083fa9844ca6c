import { batch } from "@preact/signals";
import type { Player } from "../../../../playback/player";
import { lastAtOrBefore } from "../../../../playback/search";
import type { Place } from "./place";

/** What a list keeps in view: the playhead's row, until its reader looks elsewhere. */
export class Follower {
  constructor(
    readonly player: Player,
    readonly place: Place,
  ) {}

  /** The index of the row at the playhead, or -1 before the first. */
  indexIn(rows: readonly { t: number }[]): number {
    return lastAtOrBefore(this.player.listTime.value, (index) => rows[index].t, 0, rows.length);
  }

  readonly seek = (t: number): void => {
    batch(() => {
      void this.player.seek(t);
      this.player.listTime.catchUp();
      this.place.follow();
    });
  };
}
