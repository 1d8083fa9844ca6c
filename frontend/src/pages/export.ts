/** An exported site's page. Bundled whole, it is also the script of a clip's single file. */

import { showPosters } from "../embed/posters";
import { StaticSource } from "../playback/static-source";

const packed = document.getElementById("files")?.textContent;
const files: Record<string, string> | undefined = packed && JSON.parse(packed);
const locate = (path: string) =>
  files ? `data:application/octet-stream;base64,${files[path]}` : path;

document.querySelector(".unstarted")?.remove();
showPosters((page) => StaticSource.load(page, locate));
