/** An exported post's page. */

import { showArticle } from "../features/posts/article";

showArticle(async (page) => {
  const { StaticSource } = await import("../playback/static-source");
  return StaticSource.load(page, (path) => path);
});
