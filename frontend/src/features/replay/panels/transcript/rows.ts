import type { EntryRow } from "../../../../api/schema";
import { formatCount, formatDuration } from "../../../../ui/format";

/** Fewer entries than this take hardly more room than their fold would. */
const MIN_FOLDED_ENTRIES = 3;
const TALLIED = 4;
const TALLIED_WHEN_OPEN = 30;
const COPIED = "Copied history";

/** Entries shown as one line: idle replies in a row, a fork's copy of its past, or a subagent's. */
export interface Fold {
  kind: "idle" | "copied" | "subagent";
  /** Its first entry's. */
  id: number;
  t: number;
  entries: readonly EntryRow[];
  /** Its entries follow it in the list. */
  unfolded: boolean;
}

/** One line of the list. */
export type Row = (EntryRow | Fold) & {
  /** How many subagents deep it lies under a call. */
  depth?: number;
  /** Where it stands among the rows in time order, if not at `t`. */
  listedAt?: number;
};

export function isFold(row: EntryRow | Fold): row is Fold {
  return "entries" in row;
}

/** Puts subagents under their calls and folds runs. A fold that holds an id in `unfolded` is open. */
export function foldRows(all: readonly EntryRow[], unfolded: ReadonlySet<number>): Row[] {
  const [entries, subagentsOf] = splitOffSubagents(all);
  const rows: Row[] = [];

  const addFold = (kind: Fold["kind"], held: readonly EntryRow[], depth?: number) => {
    const [{ id, t }] = held;
    const open = held.some((entry) => unfolded.has(entry.id));
    rows.push({ kind, id, t, entries: held, unfolded: open, ...(depth && { depth }) });
    return open;
  };
  const withDescendants = (entry: EntryRow): EntryRow[] => [
    entry,
    ...subagentsOf(entry).flat().flatMap(withDescendants),
  ];
  const addEntry = (entry: EntryRow, depth: number) => {
    rows.push(depth ? { ...entry, depth } : entry);
    for (const own of subagentsOf(entry)) {
      if (!addFold("subagent", own.flatMap(withDescendants), depth + 1)) continue;
      for (const child of own) addEntry(child, depth + 1);
    }
  };

  for (let start = 0; start < entries.length; ) {
    const kind = runKind(entries[start]);
    const run = entries.slice(start, start + runLength(entries, start));
    const isFolded = kind && run.length >= MIN_FOLDED_ENTRIES && !addFold(kind, run);
    if (!isFolded) for (const entry of run) addEntry(entry, 0);
    start += run.length;
  }
  keepInOrder(rows);
  return rows;
}

/** A subagent whose call is not here, as in a clip that starts later, stays among the rest. */
function splitOffSubagents(
  all: readonly EntryRow[],
): [readonly EntryRow[], (call: EntryRow) => EntryRow[][]] {
  const calls = new Map<number | undefined, Map<string | undefined, EntryRow[]>>();
  const rest = all.filter((entry) => {
    if (entry.subagents) calls.set(entry.id, new Map());
    const siblings = calls.get(entry.parent);
    if (siblings?.has(entry.subagent)) siblings.get(entry.subagent)?.push(entry);
    else siblings?.set(entry.subagent, [entry]);
    return !siblings;
  });
  return [rest, (call) => [...(calls.get(call.id)?.values() ?? [])]];
}

function runKind(entry: EntryRow): "idle" | "copied" | undefined {
  if (entry.kind === "harness" && entry.label === COPIED) return "copied";
  if (!entry.subagent && (entry.idle || entry.kind === "keep_going")) return "idle";
}

function runLength(entries: readonly EntryRow[], start: number): number {
  const kind = runKind(entries[start]);
  const placeAt = (index: number) => entries[index].place ?? entries[index].id;
  let end = start + 1;
  // A gap in the order means that a page has not loaded yet, so the fold ends here.
  while (kind && entries[end] && runKind(entries[end]) === kind) {
    if (placeAt(end) !== placeAt(end - 1) + 1) break;
    end++;
  }
  return end - start;
}

/** Keeps rows sorted by time, though a subagent may still be running when later rows begin. */
function keepInOrder(rows: Row[]): void {
  let next = Infinity;
  for (const row of rows.toReversed()) {
    if (row.t > next) row.listedAt = next;
    else next = row.t;
  }
}

/** `212 idle replies, 7 min`. */
export function describeFold({ kind, entries, t }: Fold): string {
  const count = (kind: EntryRow["kind"]) => entries.filter((entry) => entry.kind === kind).length;
  const lasted = formatDuration(entries.reduce((end, entry) => Math.max(end, entry.t), t) - t);
  const size = formatCount(entries.length, "entry", "entries");
  if (kind === "copied") return `${size} copied from an earlier session`;
  if (kind === "subagent")
    return `Subagent: ${size}, ${formatCount(count("tool"), "call")}, ${lasted}`;
  const replies = count("assistant") || count("thinking");
  const what = replies
    ? formatCount(replies, "idle reply", "idle replies")
    : formatCount(entries.length, "keep-going message");
  return `${what}, ${lasted}`;
}

/** What a fold's idle replies said, the commonest first: `“Resting.” ×120, “Here.” ×3, 2 others`. */
export function tallyFold({ kind, entries, unfolded }: Fold): string {
  if (kind !== "idle") return "";
  const counts = new Map<string, number>();
  for (const entry of entries) {
    const words = entry.kind === "assistant" && entry.text.trim();
    if (words) counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  const shown = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, unfolded ? TALLIED_WHEN_OPEN : TALLIED);
  const rest = counts.size - shown.length;
  const parts = shown.map(([words, count]) => `“${words}”\u00a0×${count}`);
  return [...parts, ...(rest ? [formatCount(rest, "other")] : [])].join(", ");
}

export function rowKey(row: Row): number {
  return isFold(row) ? -1 - row.id : row.id;
}
