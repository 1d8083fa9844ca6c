import { type FileHistory, type Status, statusAt } from "./history";

export interface TreeRow {
  /** A folder's ends with a slash. */
  path: string;
  name: string;
  depth: number;
  /** A folder is `modified` once anything in it has changed. */
  status: Status;
  /** Undefined for a file. */
  open?: boolean;
}

const CHANGED: Status[] = ["added", "modified", "deleted"];

/** The visible rows for files that are in tree order. */
export function treeRows(
  files: readonly FileHistory[],
  t: number,
  isOpen: (folder: string) => boolean,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const folders = new Map<string, TreeRow>();
  for (const file of files) {
    const status = statusAt(file, t);
    const names = file.path.split("/");
    let path = "";
    for (const [depth, name] of names.entries()) {
      if (depth === names.length - 1) {
        rows.push({ path: file.path, name, depth, status });
        break;
      }
      path += `${name}/`;
      let folder = folders.get(path);
      if (!folder) {
        folder = { path, name, depth, status: "unchanged", open: isOpen(path) };
        folders.set(path, folder);
        rows.push(folder);
      }
      if (CHANGED.includes(status)) folder.status = "modified";
      if (!folder.open) break;
    }
  }
  return rows;
}
