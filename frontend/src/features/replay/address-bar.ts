import { effect } from "@preact/signals";
import { currentAddress, editAddress, pushAddress } from "../../ui/address";
import { addressOf, type Link, linkTo, readLink, writeLink } from "./link";
import type { Viewer } from "./viewer";

/** Keeps the address and the title in step with the view, with a history entry for each hour. */
export function syncAddressBar(viewer: Viewer): void {
  let shown: { page: string; link: Link } | undefined;

  const isAt = (page: string) => new URL(page, location.href).pathname === location.pathname;

  viewer.selection.addressOf = ({ page = viewer.manifest.url, ...target }) => {
    const { camera, pose, together } = viewer.link;
    // An event's link frames the event, so it leaves out the camera's pose.
    const view = { camera, together, pose: target.event === undefined ? pose : null };
    return addressOf(page, linkTo({ ...view, ...target })).href;
  };

  function showView(address: URL): void {
    // After Back or Forward, the address belongs to an hour that is still loading.
    if (shown && isAt(shown.page)) address.search = writeLink(shown.link, address.search);
  }

  effect(() => {
    if (viewer.opening.value) return;
    const page = viewer.manifest.url;
    const link = viewer.link;
    if (!isAt(page)) {
      const next = addressOf(page, link, currentAddress().search);
      if (shown) pushAddress(next);
      else editAddress((address) => Object.assign(address, { href: next.href }));
    }
    shown = { page, link };
    editAddress(showView);
  });

  effect(() => {
    const { run, agent, hour } = viewer.manifest;
    document.title = `Hour ${hour} · ${agent.title ?? agent.name} · ${run.title} · Replayer`;
  });

  addEventListener("popstate", () => {
    void viewer.open(location.pathname, readLink(location.search));
    viewer.playback.pause();
  });
}
