/** An exported run keeps its hour in the address, as in `#agent01/2`. */

import { effect } from "@preact/signals";
import { hourUrl } from "../../api/urls";
import { editAddress, pushAddress } from "../../ui/address";
import { ANY_HOUR, linkTo, partsOf } from "../replay/link";
import type { Viewer } from "../replay/viewer";

/** The hour that the address names, if it names one. */
export function namedPage(): string | undefined {
  return /^#[^/?]+\/\d+$/.test(location.hash) ? decodeHash() : undefined;
}

/** Each hour gets an entry in the history, and an edited address opens its hour. */
export function followAddress(viewer: Viewer, firstPage: string): void {
  let shown = viewer.manifest.url;

  function openNamed(): void {
    const page = namedPage() ?? firstPage;
    const pages = viewer.manifest.agents.flatMap((agent) =>
      agent.hours.map((hour) => hourUrl(agent, hour)),
    );
    if (!pages.includes(page)) {
      viewer.openError.value = { message: `This site has no ${page.slice(1)}.`, retry: openNamed };
    } else if (page === shown) viewer.openError.value = null;
    else {
      showPage(page);
      void viewer.open(page, linkTo(partsOf(viewer.link, ANY_HOUR)));
    }
  }

  if (namedPage()) openNamed();
  else showPage(shown);
  addEventListener("hashchange", openNamed);
  effect(() => {
    const page = viewer.manifest.url;
    if (page !== shown && page !== namedPage()) pushAddress(page);
    shown = page;
  });
}

function showPage(page: string): void {
  editAddress((address) => {
    address.hash = page;
  });
}

/** A stray `%` is left as it is. */
function decodeHash(): string {
  return `#${new URLSearchParams(`page=${location.hash.slice(1)}`).get("page")}`;
}
