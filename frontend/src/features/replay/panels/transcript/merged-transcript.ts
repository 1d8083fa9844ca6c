import { computed } from "@preact/signals";
import type { Hour } from "../../../../playback/hour";
import type { Playback } from "../../../../playback/playback";
import type { Selection } from "../selection";
import { PlayheadFollower } from "../timed-list/playhead-follower";
import { AgentTranscript } from "./agent-transcript";
import { isFold, type Row } from "./rows";

export interface Line {
  t: number;
  row: Row;
  transcript: AgentTranscript;
}

/** The transcripts of one or more agents on one clock, as one list. */
export class MergedTranscript {
  readonly follower: PlayheadFollower;
  readonly transcripts: readonly AgentTranscript[];

  /** The sort is stable, so each transcript keeps its own order. */
  readonly lines = computed(() =>
    this.transcripts
      .flatMap((transcript) =>
        transcript.rows.value.map((row): Line => ({ t: row.listedAt ?? row.t, row, transcript })),
      )
      .sort((a, b) => a.t - b.t),
  );

  /** The index of the line at the playhead, or -1 before the first. */
  readonly current = computed(() => this.follower.indexIn(this.lines.value));

  constructor(playback: Playback, selection: Selection, otherHours: readonly Hour[]) {
    this.follower = new PlayheadFollower(playback, selection.transcriptPlace);
    const hours = [playback.hour.peek(), ...otherHours];
    this.transcripts = hours.map((hour) => new AgentTranscript(hour, this.follower, selection));
  }

  /** The index of the line that is or holds the entry of this name, or -1. */
  readonly indexOf = (name: string): number => {
    const owner = this.transcripts.find((transcript) => transcript.idOf(name) !== undefined);
    const id = owner?.idOf(name);
    const holds = (row: Row) =>
      isFold(row) ? row.entries.some((entry) => entry.id === id) : row.id === id;
    return this.lines.value.findLastIndex(
      ({ row, transcript }) => transcript === owner && holds(row),
    );
  };

  outlineOpenCalls(): () => void {
    const stops = this.transcripts.map((transcript) => transcript.outlineOpenCall());
    return () => {
      for (const stop of stops) stop();
    };
  }
}
