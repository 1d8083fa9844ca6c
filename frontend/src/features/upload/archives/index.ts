/** Opens archives in the browser, so that only the files that the server asks for are sent. */

import { isIncluded, type PickedFile } from "../picking";
import { CannotOpen } from "./cannot-open";

const ARCHIVE = /^[^/]+\.(zip|tar|tgz|tar\.(gz|bz2|xz))$/i;

/** Puts each archive's files in its place, as `run.zip/path`. Those in `closed` stay whole. */
export async function openArchives(picked: PickedFile[]) {
  const files: PickedFile[][] = [];
  const closed: CannotOpen[] = [];
  for (const file of picked) {
    try {
      files.push(ARCHIVE.test(file.path) && file.whole ? await filesIn(file.whole) : [file]);
    } catch (error) {
      if (!(error instanceof CannotOpen)) throw error;
      files.push([file]);
      closed.push(error);
    }
  }
  return { files: files.flat(), closed };
}

async function filesIn(archive: File): Promise<PickedFile[]> {
  const { membersOf } = await (/\.zip$/i.test(archive.name) ? import("./zip") : import("./tar"));
  const members = await membersOf(archive).catch((error: Error) => {
    if (error instanceof CannotOpen) throw error;
    throw new Error(`${archive.name}: not a readable archive: ${error.message}`);
  });
  return members
    .map((member) => ({
      ...member,
      path: `${archive.name}/${member.path.replaceAll("\\", "/").replace(/^\.\//, "")}`,
      modified: archive.lastModified,
    }))
    .filter(isIncluded);
}
