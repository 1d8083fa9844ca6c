import { expect, test } from "vitest";
import { type Answer, momentUrl } from "../src/features/query/answer";
import { figureOf } from "../src/features/query/figure";
import { asFigures } from "../src/features/query/heat-data";
import { readQuestion, type View, writeQuestion } from "../src/features/query/view";

const calls: Answer = {
  columns: ["run", "agent", "hour", "calls", "idle"],
  rows: [
    ["walk", "ana", 1, 4, 0],
    ["walk", "ana", 2, 6, null],
    ["walk", "bo", 1, 1, 9],
  ],
};

test("the address holds the query and the view, beside other parameters", () => {
  const view: View = { kind: "lines", x: "hour", y: "a & b", by: "" };
  const question = { query: "SELECT '塔 + 1%'\nFROM hours", view };
  const search = writeQuestion(question, "?key=abc&x=old");
  expect(readQuestion(search)).toEqual(question);
  expect(new URLSearchParams(search).get("key")).toBe("abc");
  expect(readQuestion("?view=pie").view.kind).toBe("table");
});

test.each([
  ["/runs/walk/ana/1?t=2", "/runs/walk/ana/1?t=2"],
  ["https://elsewhere.test/runs/walk", "/runs/walk"],
  ["javascript:alert('/runs/')", undefined],
  ["//elsewhere.test/runs/walk", undefined],
])("the url %s opens %s", (url, opened) => {
  expect(momentUrl({ columns: ["url"], rows: [] }, [url])).toBe(opened);
});

test("a row without a url opens the moment that it names", () => {
  const answer = { columns: ["agent", "hour", "t"], rows: [] };
  expect(momentUrl(answer, ["ana", 2, 1.5], "walk")).toBe("/runs/walk/ana/2?t=1.5");
  expect(momentUrl(answer, ["ana", 2, 1.5])).toBeUndefined();
});

test("a chart's columns are guessed, unless they are chosen", () => {
  const guessed = { kind: "lines", x: "hour", y: "calls", by: "agent" };
  expect(figureOf(calls, { kind: "lines", y: "gone" }).view).toEqual(guessed);
  const chosen: View = { kind: "bars", x: "agent", y: "idle", by: "" };
  expect(figureOf(calls, chosen).points?.map(({ x, y }) => [x, y])).toEqual([
    ["ana", 0],
    ["ana", null],
    ["bo", 9],
  ]);
});

test("agents of one colour keep a line each", () => {
  const { points } = figureOf(calls, { kind: "lines", by: "" });
  expect(points?.map(({ line }) => line)).toEqual(["ana", "ana", "bo"]);
});

test("the figures of a single row get a bar each", () => {
  const { points } = figureOf({ columns: ["input", "output"], rows: [[3, 5]] }, { kind: "bars" });
  expect(points?.map(({ x, y }) => `${x} ${y}`)).toEqual(["input 3", "output 5"]);
});

test("an answer without figures is drawn as a count of its rows", () => {
  const rows = [1, 1, 2].map((hour, t) => ["walk", "ana", hour, t, `line ${t}`]);
  const said = { columns: ["run", "agent", "hour", "t", "text"], rows };
  const { points } = figureOf(said, { kind: "bars" });
  expect(points?.map(({ x, y }) => `${x}: ${y}`)).toEqual(["1: 2", "2: 1"]);
  expect(figureOf(said, { kind: "heatmap" }).hours?.map(({ value }) => value)).toEqual([2, 1]);
});

test("an answer of links alone can be drawn", () => {
  const { points } = figureOf({ columns: ["url"], rows: [["/runs/walk"]] }, { kind: "bars" });
  expect(points).toMatchObject([{ x: "/runs/walk", y: 1 }]);
});

test("a heat map adds up the rows of an hour", () => {
  const twice = { ...calls, rows: [...calls.rows, ["walk", "bo", 1, 2, 0]] };
  const [measure] = asFigures(figureOf(twice, { kind: "heatmap" }).hours ?? [], "calls").measures;
  expect(measure).toMatchObject({ hours: [4, 6, 3], value: 13, median: 4 });
  expect(measure.agents.map(({ value }) => value)).toEqual([10, 3]);
  expect(measure.columns.map(({ value }) => value)).toEqual([7, 6]);
});

test.each<[Answer, View["kind"], string]>([
  [{ columns: ["n"], rows: [[1]] }, "heatmap", "run, agent and hour"],
  [
    { columns: ["word", "n"], rows: Array.from({ length: 201 }, (_, n) => [`w${n}`, n]) },
    "bars",
    "201 different values",
  ],
])("what cannot be drawn says why (%#)", (answer, kind, reason) => {
  expect(figureOf(answer, { kind }).obstacle).toContain(reason);
});
