import { expect, test } from "vitest";
import { apiUrl, pageUrl } from "../src/api/urls";

test("a value is escaped, and a file's path keeps its slashes", () => {
  const file = { run: "été", agent: "a", path: "notes/50% #1?.md" };
  expect(pageUrl("file_history", file)).toBe(
    "/runs/%C3%A9t%C3%A9/a/files/notes/50%25%20%231%3F.md",
  );
  expect(apiUrl("/api/v1/runs/{run}/agents.csv", { run: "r" })).toBe("/api/v1/runs/r/agents.csv");
});

test("a query is added only if it holds something", () => {
  expect(pageUrl("organize", null, { run: "a&b" })).toBe("/organize?run=a%26b");
  expect(pageUrl("prices", null, "?run=a&run=b")).toBe("/prices?run=a&run=b");
  expect(pageUrl("prices", null, "")).toBe("/prices");
});
