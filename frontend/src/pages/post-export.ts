/** An exported post's page. */

import { showPosters } from "../features/embed/posters";

showPosters(async (page) => {
  const { StaticSource } = await import("../playback/static-source");
  return StaticSource.load(page, (path) => path);
});
