import { expect, test } from "vitest";
import { readView, writeView } from "../src/features/file-history/view";
import {
  readSearchQuery,
  scopesAround,
  writeSearchQuery,
} from "../src/features/search/search-query";

test("a search survives its address", () => {
  const search = { q: "a&b=塔 %", run: "run", hour: 3, kind: "call", tool: "Bash" } as const;
  expect(readSearchQuery(writeSearchQuery(search))).toEqual(search);
});

test.each([{ agent: "pip" }, {}])("the cell picked among the counts survives too", (who) => {
  const search = { q: "tower", only: { run: "run", hour: 7, ...who } };
  expect(readSearchQuery(writeSearchQuery(search))).toEqual(search);
});

test("parts of a search that make no sense are dropped", () => {
  expect(readSearchQuery("?hour=-1&kind=constructor")).toEqual({ q: "" });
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
