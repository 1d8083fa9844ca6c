import type { OwnClipItem } from "../../../api/schema";

/** They are drawn one at a time. This settles when the last one asked for has. */
let queue: Promise<unknown> = Promise.resolve();

/** Gives a poster to a clip that lacks one, and shows it wherever the page has the blank one. */
export function drawIfMissing(clip: OwnClipItem): void {
  if (!clip.open || !clip.needs_poster) return;
  queue = queue
    .then(async () => {
      const poster = await (await import("./poster")).supplyPoster(clip);
      const { pathname, search } = new URL(clip.poster_url);
      for (const image of document.images) {
        if (image.src.endsWith(pathname + search)) image.src = poster;
      }
    })
    // Without WebGL, or if the clip has changed meanwhile, it keeps the blank one for now.
    .catch(() => {});
}
