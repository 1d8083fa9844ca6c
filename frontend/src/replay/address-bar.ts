import { effect } from "@preact/signals";
import { addressOf, type Link, linkTo, readLink } from "./link";
import type { Viewer } from "./viewer";

/** Safari throws if a page rewrites its address more than 100 times in 30 seconds. */
const REWRITE_EVERY_MS = 350;

/** Keeps the address and the title on the view, with a history entry for each hour. */
export function syncAddressBar(viewer: Viewer): void {
  let shown: { page: string; link: Link } | undefined;
  let resting = false;
  let stale = false;

  const isAt = (page: string) => new URL(page, location.href).pathname === location.pathname;

  viewer.selection.addressOf = ({ page = viewer.manifest.url, ...target }) => {
    const { camera, pose, together } = viewer.link;
    // An event brings its own view.
    const view = { camera, together, pose: target.event === undefined ? pose : null };
    return addressOf(page, linkTo({ ...view, ...target })).href;
  };

  function rewrite(): void {
    // After Back or Forward, the address belongs to an hour that is still loading.
    const address =
      shown && isAt(shown.page) ? addressOf(shown.page, shown.link, location.search) : location;
    if (address.href !== location.href) history.replaceState(history.state, "", address.href);
    stale = false;
  }

  function rewriteSoon(): void {
    stale = true;
    if (resting) return;
    rewrite();
    resting = true;
    setTimeout(() => {
      resting = false;
      if (stale) rewriteSoon();
    }, REWRITE_EVERY_MS);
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
    document.title = `Hour ${hour} · ${agent.name} · ${run.title} · Replayer`;
  });

  addEventListener("popstate", () => {
    void viewer.open(location.pathname, readLink(location.search));
    viewer.player.pause();
  });
}
