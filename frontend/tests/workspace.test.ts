import { expect, test } from "vitest";
import type { FileItem } from "../src/api/schema";
import {
  defaultFile,
  groupByFile,
  statusAt,
} from "../src/features/replay/panels/workspace/history";
import { treeRows } from "../src/features/replay/panels/workspace/tree";

function version(path: string, t: number | null = null, rest: Partial<FileItem> = {}): FileItem {
  return {
    path,
    t,
    blob: "b",
    size: 1,
    origin: t === null ? "start" : "edit",
    entry: null,
    ...rest,
  };
}

function statuses(...versions: FileItem[]) {
  return [0, 10, 20].map((t) => statusAt(groupByFile(versions)[0], t));
}

test("a file's status follows its versions", () => {
  const deleted = version("a", 20, { blob: null });
  expect(statuses(version("a"))).toEqual(["unchanged", "unchanged", "unchanged"]);
  expect(statuses(version("a"), version("a", 10), deleted)).toEqual([
    "upcoming",
    "modified",
    "deleted",
  ]);
  expect(statuses(version("a", 10), version("a", 20))).toEqual(["unborn", "added", "added"]);
});

test("a file that only the last snapshot holds is listed all hour", () => {
  expect(statuses(version("a", 20, { origin: "snapshot" }))).toEqual([
    "untimed",
    "untimed",
    "added",
  ]);
});

test("folders come first, and numbers in names count", () => {
  const paths = ["a/b/z", "a/c", "01/x", "1/y", "log2", "log10", "a"];
  const sorted = groupByFile(paths.map((path) => version(path))).map(({ path }) => path);
  expect(sorted).toEqual(["01/x", "1/y", "a/b/z", "a/c", "a", "log2", "log10"]);
});

test("a closed folder hides its files but shows that one changed", () => {
  const files = groupByFile([version("a/b/c"), version("a/d"), version("a/b/c", 5)]);
  const rows = (t: number) =>
    treeRows(files, t, (folder) => folder === "a/").map(({ path, status }) => `${path} ${status}`);
  expect(rows(0)).toEqual(["a/ unchanged", "a/b/ unchanged", "a/d unchanged"]);
  expect(rows(5)).toEqual(["a/ modified", "a/b/ modified", "a/d unchanged"]);
});

test("the memory file opens first, or else the file that changes most", () => {
  const others = [version("a.py"), version("b.py"), version("b.py", 1)];
  const memories = [version("EPISODIC_MEMORY.md"), version("SEMANTIC_MEMORY.md")];
  expect(defaultFile(groupByFile([...memories, ...others]))?.path).toBe("SEMANTIC_MEMORY.md");
  expect(defaultFile(groupByFile(others))?.path).toBe("b.py");
});
