import { batch } from "@preact/signals";
import { lastAtOrBefore } from "../../../../playback/binary-search";
import type { Playback } from "../../../../playback/playback";
import type { ListPosition } from "./list-position";

/** Keeps a list at the playhead's row until the user scrolls away. */
export class PlayheadFollower {
  constructor(
    readonly playback: Playback,
    readonly place: ListPosition,
  ) {}

  /** The index of the row at the playhead, or -1 before the first. */
  indexIn(rows: readonly { t: number }[]): number {
    return lastAtOrBefore(this.playback.listTime.value, (index) => rows[index].t, 0, rows.length);
  }

  readonly seek = (t: number): void => {
    batch(() => {
      void this.playback.seek(t);
      this.playback.listTime.catchUp();
      this.place.follow();
    });
  };
}
