/** An exported run keeps its hour in the address, as in `#agent01/2`. */

import { effect } from "@preact/signals";
import { ANY_HOUR, linkTo, partsOf } from "../replay/link";
import type { Viewer } from "../replay/viewer";

/** The hour that the address names, if it names one. */
export function namedPage(): string | undefined {
  return /^#[^/?]+\/\d+$/.test(location.hash) ? decodeHash() : undefined;
}

/** Each hour gets an entry in the history, and an edited address opens its hour. */
export function followAddress(viewer: Viewer, firstPage: string): void {
  let shown: string | undefined;
  effect(() => {
    const page = viewer.manifest.url;
    if (page === shown) return;
    if (page !== namedPage()) history[shown ? "pushState" : "replaceState"](null, "", page);
    shown = page;
  });
  addEventListener("hashchange", () => {
    const page = namedPage() ?? firstPage;
    if (page !== shown) void viewer.open(page, linkTo(partsOf(viewer.link, ANY_HOUR)));
  });
}

/** A stray `%` is left as it is. */
function decodeHash(): string {
  return `#${new URLSearchParams(`page=${location.hash.slice(1)}`).get("page")}`;
}
