import type { EntryRow } from "../../playback/types";
import { formatCount, formatDuration } from "../../ui/format";

/** Fewer entries than this take hardly more room than their fold would. */
const SHORTEST_RUN = 3;

/** Idle replies and keep-going messages in a row, shown as one line. */
export interface IdleRun {
  kind: "idle";
  /** Its first entry's. */
  id: number;
  t: number;
  entries: readonly EntryRow[];
  /** Its entries follow it in the list. */
  unfolded: boolean;
}

/** One line of the list. Rows are in order of both `id` and `t`. */
export type Row = EntryRow | IdleRun;

/** Folds each idle run, and lists the entries of those that hold one of the ids in `unfolded`. */
export function foldIdle(entries: readonly EntryRow[], unfolded: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < entries.length; ) {
    const { id, t } = entries[start];
    let length = 0;
    // A jump in ids is a page that has yet to arrive, and that may not be idle.
    while (entries[start + length]?.id === id + length && isIdle(entries[start + length])) length++;
    if (length < SHORTEST_RUN) {
      rows.push(entries[start++]);
      continue;
    }
    const run = entries.slice(start, start + length);
    const open = run.some((entry) => unfolded.has(entry.id));
    rows.push({ kind: "idle", id, t, entries: run, unfolded: open });
    if (open) for (const entry of run) rows.push(entry);
    start += length;
  }
  return rows;
}

function isIdle(entry: EntryRow): boolean {
  return entry.idle || entry.kind === "keep_going";
}

/** `212 idle replies, 7 min`. */
export function describeRun({ entries, t }: IdleRun): string {
  const count = (kind: EntryRow["kind"]) => entries.filter((entry) => entry.kind === kind).length;
  const replies = count("assistant") || count("thinking");
  const what = replies
    ? formatCount(replies, "idle reply", "idle replies")
    : formatCount(entries.length, "keep-going message");
  return `${what}, ${formatDuration(entries[entries.length - 1].t - t)}`;
}

export function rowKey(row: Row): number {
  return row.kind === "idle" ? -1 - row.id : row.id;
}
