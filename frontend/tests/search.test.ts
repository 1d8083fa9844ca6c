import { expect, test } from "vitest";
import { readView, writeView } from "../src/features/file-history/view";
import {
  changeSearch,
  readSearchQuery,
  scopesAround,
  writeSearchQuery,
} from "../src/features/search/search-query";

test("a search survives its address", () => {
  const search = { q: "a&b=塔 %", run: "run", hour: 3, kind: "call", tool: "Bash" } as const;
  expect(readSearchQuery(writeSearchQuery(search))).toEqual(search);
});

test("so do its way of matching and its filters", () => {
  const search = {
    q: "a|b",
    match: "regex",
    hours: "11-30",
    file: "*.md",
    speaker: "Mio",
  } as const;
  expect(readSearchQuery(writeSearchQuery(search))).toEqual(search);
});

test.each([
  [{ tool: "Bash", kind: "call" }, { speaker: "Mio" }, { speaker: "Mio" }],
  [{ kind: "file" }, { file: "a.md" }, { kind: "file", file: "a.md" }],
  [{ file: "a.md" }, { kind: "chat" }, { kind: "chat" }],
  [{ tool: "Bash" }, { kind: "result" }, { tool: "Bash", kind: "result" }],
  [{ speaker: "Mio" }, { hours: "3-" }, { speaker: "Mio", hours: "3-" }],
] as const)("a new filter replaces only those that it contradicts", (before, part, after) => {
  expect(changeSearch({ q: "", ...before }, part)).toEqual({ q: "", ...after });
});

test.each([{ agent: "pip" }, {}])("the cell picked among the counts survives too", (who) => {
  const search = { q: "tower", only: { run: "run", hour: 7, ...who } };
  expect(readSearchQuery(writeSearchQuery(search))).toEqual(search);
});

test("parts of a search that make no sense are dropped", () => {
  expect(readSearchQuery("?hour=-1&kind=constructor&match=fuzzy")).toEqual({ q: "" });
});

test("scopes widen from the narrowest to everything", () => {
  expect([...scopesAround({ run: "run", agent: "pip" })]).toEqual([
    ["This agent", { run: "run", agent: "pip" }],
    ["This run", { run: "run" }],
    ["Everything", {}],
  ]);
});

test("a view of a file survives its address, which keeps a run's key", () => {
  const view = { tab: "changes", version: 2, from: -1, filter: "" } as const;
  const search = writeView(view, 5, "?key=k");
  expect(search).toBe("key=k&view=changes&version=3&from=0");
  expect(readView(search, 5)).toEqual(view);
});

test("a version that the file does not have means the last", () => {
  expect(readView("?version=9", 5).version).toBe(4);
});
