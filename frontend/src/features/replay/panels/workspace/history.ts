import type { FileItem } from "../../../../api/schema";
import { lastAtOrBefore } from "../../../../playback/binary-search";
import { byName } from "../../../../ui/strings";

/** One file through the hour. */
export interface FileHistory {
  path: string;
  /** Never empty, and in time order. */
  versions: FileItem[];
}

/**
 * How a file stands at a moment, against the start of the hour. An `upcoming` file changes later,
 * an `untimed` one at a time that is unknown, and an `unborn` one does not exist yet.
 */
export type Status =
  "unchanged" | "upcoming" | "untimed" | "added" | "modified" | "deleted" | "unborn";

/** In the order of a tree: folders before files, then by name. */
export function groupByFile(versions: readonly FileItem[]): FileHistory[] {
  const files = new Map<string, FileHistory>();
  for (const version of versions) {
    const file = files.get(version.path) ?? { path: version.path, versions: [] };
    file.versions.push(version);
    files.set(file.path, file);
  }
  return [...files.values()].sort((a, b) => comparePaths(a.path.split("/"), b.path.split("/")));
}

function comparePaths(a: string[], b: string[]): number {
  const depth = a.findIndex((name, index) => name !== b[index] || index === a.length - 1);
  const isFile = (parts: string[]) => Number(depth === parts.length - 1);
  // Names such as `1` and `01` collate as equal, which would mix their folders' files.
  return isFile(a) - isFile(b) || byName(a[depth], b[depth]) || (a[depth] < b[depth] ? -1 : 1);
}

/** The index of the last of `versions` made by `t`, or -1. */
export function indexAt(versions: readonly FileItem[], t: number): number {
  return lastAtOrBefore(t, (index) => versions[index].t ?? -Infinity, 0, versions.length);
}

export function statusAt({ versions }: FileHistory, t: number): Status {
  const index = indexAt(versions, t);
  const [now, next] = [versions[index], versions[index + 1]];
  if (now && now.t !== null) {
    return now.blob === null ? "deleted" : versions[0].t === null ? "modified" : "added";
  }
  if (next?.origin === "snapshot") return "untimed";
  if (!now) return "unborn";
  return next ? "upcoming" : "unchanged";
}

export function countChanges({ versions }: FileHistory): number {
  return versions.length - Number(versions[0].t === null);
}

/** The file to open first: the agent's memory, or else the file that changes most. */
export function defaultFile(files: readonly FileHistory[]): FileHistory | undefined {
  const preferredNames = [/(^|\/)(semantic_)?memory\.md$/i, /memory[^/]*$/i];
  const busiestFirst = files.toSorted((a, b) => countChanges(b) - countChanges(a));
  const preferred = preferredNames.map((name) => busiestFirst.find(({ path }) => name.test(path)));
  return preferred.find(Boolean) ?? busiestFirst[0];
}
