import { expect, test } from "vitest";
import { placeOf } from "../src/features/notes/places";
import { taggableRows } from "../src/features/query/taggable-rows";

const HOUR = { run: "塔", agent: "pip", hour: 3 };
const NOWHERE = { t: null, end: null, entry: null, file: null, line: null };
const PAGE = "/runs/%E5%A1%94/pip/3";

test.each([
  ["", {}],
  ["?t=-2&end=4.5", { t: 0, end: 4.5 }],
  ["?t=7&entry=0&find=tower", { entry: 0 }],
  ["?t=7&file=a%20b.md&line=2", { t: 7, file: "a b.md", line: 2 }],
])("the link %s names its place", (query, place) => {
  expect(placeOf(PAGE + query)).toEqual({ ...HOUR, ...NOWHERE, ...place });
});

test("only rows that say where they are can be tagged", () => {
  const links = [[PAGE], ["/runs/%/pip/3"], ["http://["], ["/runs/a/pip"], [null]];
  expect(taggableRows({ columns: ["url"], rows: links }).map(({ url }) => url)).toEqual([PAGE]);
  const rows = [
    ["塔", "pip", 3, 1.5, "Hello"],
    ["塔", null, 3, 2, "A person"],
  ];
  expect(taggableRows({ columns: ["run", "agent", "hour", "t", "text"], rows })).toEqual([
    { url: `${PAGE}?t=1.5`, snippet: "text: Hello" },
  ]);
});

test("in a run's own query, a row need not name the run", () => {
  const answer = { columns: ["agent", "hour", "entry"], rows: [["pip", 3, 8]] };
  expect(taggableRows(answer, "塔")).toEqual([{ url: `${PAGE}?entry=8`, snippet: "entry: 8" }]);
});
