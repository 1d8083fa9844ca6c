/** While the search dialog is open, its query is in the page's address, as `search`. */

import { currentAddress, pushAddress, setParameter } from "../../ui/address";

const NAME = "search";

/** The search as a query string, or null if the dialog is closed. */
export function searchInAddress(): string | null {
  return currentAddress().searchParams.get(NAME);
}

export function putSearchInAddress(search: string | null): void {
  if (search !== searchInAddress()) setParameter(NAME, search);
}

/** An unlisted run's key stays in the address, so that a copy of it works for the next person. */
export function pushHit(url: string): void {
  const address = new URL(url, location.href);
  const key = new URLSearchParams(location.search).get("key");
  if (key !== null) address.searchParams.set("key", key);
  pushAddress(address);
}
