/** An exported site's page. Bundled whole, it is also the script of a clip's single file. */

import { showPosters } from "../features/embed/posters";

const packed = document.getElementById("files")?.textContent;
const files: Record<string, string> | undefined = packed && JSON.parse(packed);
const locate = (path: string) =>
  files ? `data:application/octet-stream;base64,${files[path]}` : path;

document.querySelector(".unstarted")?.remove();
showPosters(async (page) => {
  const { StaticSource } = await import("../playback/static-source");
  return StaticSource.load(page, locate);
});
