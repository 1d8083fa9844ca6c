import { expect, test } from "vitest";
import type { EntryRow } from "../src/api/schema";
import {
  describeFold,
  type Fold,
  foldRows,
  isFold,
  rowKey,
  tallyFold,
} from "../src/features/replay/panels/transcript/rows";

/** A letter an entry, a minute apart: a message, a keep-going, an idle reply, or one not loaded. */
function entries(letters: string): EntryRow[] {
  return [...letters].flatMap((letter, id): EntryRow[] => {
    if (letter === " ") return [];
    const kind = letter === "k" ? "keep_going" : "assistant";
    return [{ id, t: id * 60, kind, text: "", idle: letter === "i" || undefined }];
  });
}

function outline(letters: string, unfolded: number[] = []) {
  const rows = foldRows(entries(letters), new Set(unfolded));
  return rows.map((row) => (row.kind === "idle" ? describeFold(row) : row.id));
}

test("idle replies and keep-going messages fold into one line", () => {
  expect(outline("mkikikm")).toEqual([0, "2 idle replies, 4 min", 6]);
  expect(outline("kkk")).toEqual(["3 keep-going messages, 2 min"]);
});

test("a fold tallies its idle replies, and all of them once it is open", () => {
  const replies = ["a", "b\n", "c", "b", "d", "e", "f"];
  const all = entries("ik".repeat(7)).map((entry) => ({
    ...entry,
    text: entry.idle ? replies[entry.id / 2] : "Keep going",
  }));
  const tally = (open: number[]) =>
    tallyFold(foldRows(all, new Set(open))[0] as Fold).replaceAll("\u00a0", " ");
  expect(tally([])).toBe("“b” ×2, “a” ×1, “c” ×1, “d” ×1, 2 others");
  expect(tally([0])).toBe("“b” ×2, “a” ×1, “c” ×1, “d” ×1, “e” ×1, “f” ×1");
});

test("a lone idle reply stays as it is", () => {
  expect(outline("mkim")).toEqual([0, 1, 2, 3]);
});

test("a run does not reach across entries that have yet to load", () => {
  expect(outline("kik  iki")).toEqual(["1 idle reply, 2 min", "2 idle replies, 2 min"]);
});

test("a run stays unfolded when earlier entries join it", () => {
  expect(outline("  kik", [2])).toEqual(["1 idle reply, 2 min", 2, 3, 4]);
  expect(outline("kikik", [2])).toEqual(["2 idle replies, 4 min", 0, 1, 2, 3, 4]);
});

test("an unfolded run and its first entry have different keys", () => {
  const rows = foldRows(entries("kik"), new Set([0]));
  expect((rows[0] as Fold).unfolded).toBe(true);
  expect(new Set(rows.map(rowKey)).size).toBe(4);
});

/** A call that starts subagents `a` and `b`, whose entries interleave with the agent's own. */
const DELEGATED: EntryRow[] = (
  [
    { id: 0, kind: "tool", subagents: 2 },
    { id: 7, kind: "tool", subagent: "a", parent: 0, subagents: 1 },
    { id: 8, kind: "assistant", subagent: "b", parent: 0 },
    { id: 1, kind: "assistant" },
    { id: 9, kind: "assistant", subagent: "c", parent: 7 },
  ] as const
).map((entry, place) => ({ ...entry, place, t: place * 60, text: "" }));

test("each subagent folds under the call that started it", () => {
  const rows = foldRows(DELEGATED, new Set());
  expect(rows.map((row) => (isFold(row) ? describeFold(row) : row.id))).toEqual([
    0,
    "Subagent: 2 entries, 1 call, 3 min",
    expect.stringContaining("Subagent: 1 entry, 0 calls"),
    1,
  ]);
});

test("an open entry unfolds every subagent above it, and the list stays in time order", () => {
  const rows = foldRows(DELEGATED, new Set([9]));
  const listed = rows.filter((row) => !isFold(row));
  expect(listed.map((row) => [row.id, row.depth ?? 0])).toEqual([
    [0, 0],
    [7, 1],
    [9, 2],
    [1, 0],
  ]);
  const times = rows.map((row) => row.listedAt ?? row.t);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
});

test("a subagent whose call is not listed stays in sight", () => {
  expect(foldRows(DELEGATED.slice(2), new Set()).map((row) => row.id)).toEqual([8, 1, 9]);
});
