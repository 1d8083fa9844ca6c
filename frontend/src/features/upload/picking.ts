/** Lists what the user dropped or chose, without reading any of it. */

import { type Contents, chunksOf } from "./contents";

export interface PickedFile extends Contents {
  modified: number;
  /** Absent for a file in an archive. */
  whole?: File;
}

/** Large, and never part of a replay. */
const SKIPPED_FOLDERS = [".git", ".venv", "node_modules"];

export const isIncluded = ({ path }: PickedFile) =>
  !path.split("/").some((name) => SKIPPED_FOLDERS.includes(name));

export function chosenFiles(files: Iterable<File>): PickedFile[] {
  const picked = [...files].map((file) => onDisk(file.webkitRelativePath || file.name, file));
  return inOrder(picked.filter(isIncluded));
}

/** Call it during the drop event, after which the browser empties `dropped`. */
export async function droppedFiles(dropped: DataTransfer): Promise<PickedFile[]> {
  const entries = [...dropped.items].map((item) => item.webkitGetAsEntry());
  // A file that does not come from the disk has no entry.
  if (!entries.some(Boolean)) return chosenFiles(dropped.files);
  return inOrder(await filesUnder(entries.filter((entry) => entry !== null)));
}

async function filesUnder(entries: FileSystemEntry[]): Promise<PickedFile[]> {
  const lists = entries.map(async (entry) => {
    if (SKIPPED_FOLDERS.includes(entry.name)) return [];
    if (entry.isDirectory) return filesUnder(await children(entry as FileSystemDirectoryEntry));
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [onDisk(entry.fullPath.slice(1), file)];
  });
  return (await Promise.all(lists)).flat();
}

function onDisk(path: string, whole: File): PickedFile {
  const read = (offset: number) => chunksOf(whole.slice(offset).stream());
  return { path, size: whole.size, modified: whole.lastModified, whole, read };
}

/** A reader gives its folder a hundred entries at a time. */
async function children(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return all;
    all.push(...some);
  }
}

/** The server knows an interrupted upload by its list, so the same files must make the same list. */
function inOrder(files: PickedFile[]): PickedFile[] {
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}
