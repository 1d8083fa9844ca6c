import { expect, test } from "vitest";
import { describeRun, foldIdle, type IdleRun, rowKey } from "../src/panels/transcript/rows";
import type { EntryRow } from "../src/playback/types";

/** A letter an entry, a minute apart: a message, a keep-going, an idle reply, or one not loaded. */
function entries(letters: string): EntryRow[] {
  return [...letters].flatMap((letter, id): EntryRow[] => {
    if (letter === " ") return [];
    const kind = letter === "k" ? "keep_going" : "assistant";
    return [{ id, t: id * 60, kind, text: "", idle: letter === "i" || undefined }];
  });
}

function outline(letters: string, unfolded: number[] = []) {
  const rows = foldIdle(entries(letters), new Set(unfolded));
  return rows.map((row) => (row.kind === "idle" ? describeRun(row) : row.id));
}

test("idle replies and keep-going messages fold into one line", () => {
  expect(outline("mkikikm")).toEqual([0, "2 idle replies, 4 min", 6]);
  expect(outline("kkk")).toEqual(["3 keep-going messages, 2 min"]);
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
  const rows = foldIdle(entries("kik"), new Set([0]));
  expect((rows[0] as IdleRun).unfolded).toBe(true);
  expect(new Set(rows.map(rowKey)).size).toBe(4);
});
