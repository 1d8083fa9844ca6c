import { expect, test } from "vitest";
import { readView, writeView } from "../src/features/file-history/view";
import { readQuestion, scopesAround, writeQuestion } from "../src/features/search/question";

test("a question survives its address", () => {
  const question = { q: "a&b=塔 %", run: "run", hour: 3, kind: "call", tool: "Bash" } as const;
  expect(readQuestion(writeQuestion(question))).toEqual(question);
});

test.each([{ agent: "pip" }, {}])("the cell picked among the counts survives too", (who) => {
  const question = { q: "tower", only: { run: "run", hour: 7, ...who } };
  expect(readQuestion(writeQuestion(question))).toEqual(question);
});

test("parts of a question that make no sense are dropped", () => {
  expect(readQuestion("?hour=-1&kind=constructor")).toEqual({ q: "" });
});

test("scopes widen from the place to everything", () => {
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
