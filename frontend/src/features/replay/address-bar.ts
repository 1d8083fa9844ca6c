import { effect } from "@preact/signals";
import { addressOf, type Link, linkTo, readLink } from "./link";
import type { Viewer } from "./viewer";

/** Safari throws if a page rewrites its address more than 100 times in 30 seconds. */
const REWRITE_EVERY_MS = 350;
/** This many rewrites may happen at once, so that a click updates the address immediately. */
const BURST = 8;

/** Keeps the address and the title in step with the view, with a history entry for each hour. */
export function syncAddressBar(viewer: Viewer): void {
  let shown: { page: string; link: Link } | undefined;
  /** When the next rewrite is allowed. A pause leaves this in the past, by at most one burst. */
  let allowedAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const isAt = (page: string) => new URL(page, location.href).pathname === location.pathname;

  viewer.selection.addressOf = ({ page = viewer.manifest.url, ...target }) => {
    const { camera, pose, together } = viewer.link;
    // An event's link frames the event, so it leaves out the camera's pose.
    const view = { camera, together, pose: target.event === undefined ? pose : null };
    return addressOf(page, linkTo({ ...view, ...target })).href;
  };

  function rewrite(): void {
    // After Back or Forward, the address belongs to an hour that is still loading.
    if (!shown || !isAt(shown.page)) return;
    const { href } = addressOf(shown.page, shown.link, location.search);
    if (href === location.href) return;
    history.replaceState(history.state, "", href);
    const earliest = performance.now() - BURST * REWRITE_EVERY_MS;
    allowedAt = Math.max(allowedAt, earliest) + REWRITE_EVERY_MS;
  }

  function rewriteSoon(): void {
    clearTimeout(timer);
    const wait = allowedAt - performance.now();
    if (wait > 0) timer = setTimeout(rewrite, wait);
    else rewrite();
  }

  effect(() => {
    if (viewer.opening.value) return;
    const page = viewer.manifest.url;
    const link = viewer.link;
    if (!isAt(page)) {
      rewrite();
      const address = addressOf(page, link, location.search);
      history[shown ? "pushState" : "replaceState"](null, "", address);
    }
    shown = { page, link };
    rewriteSoon();
  });

  effect(() => {
    const { run, agent, hour } = viewer.manifest;
    document.title = `Hour ${hour} · ${agent.title ?? agent.name} · ${run.title} · Replayer`;
  });

  addEventListener("popstate", () => {
    clearTimeout(timer);
    void viewer.open(location.pathname, readLink(location.search));
    viewer.playback.pause();
  });
}
