/** An exported site's page. Bundled whole, it is also the script of a clip's single file. */

import { pageData } from "../api/page-data";
import { showPosters } from "../features/embed/posters";

const files = pageData("files");
const locate = (path: string) =>
  files ? `data:application/octet-stream;base64,${files[path]}` : path;

document.querySelector(".not-started")?.remove();
showPosters(async (page) => {
  const { StaticSource } = await import("../playback/static-source");
  return StaticSource.load(page, locate);
});
