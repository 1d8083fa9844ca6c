/** Who may open this run, and what this visitor may do with it. */

import { signal } from "@preact/signals";
import { ask } from "../../api/client";
import { pageData } from "../../ui/page-data";

export type Visibility = "private" | "unlisted" | "public";

/** As `replayer/viewer/pages/replay.py` puts it in the page. */
interface Access {
  personal: boolean;
  signed_in: boolean;
  may_manage: boolean;
  may_clip: boolean;
  visibility: Visibility;
  /** The run's address, with its key if it is unlisted. */
  link: string;
}

export const access = signal(pageData<Access>("access"));

export async function changeVisibility(runPath: string, visibility: Visibility): Promise<void> {
  const changed = await ask<Partial<Access>>("PATCH", runPath, { visibility });
  access.value = { ...access.value, ...changed };
  history.replaceState(null, "", withKey(location.href));
}

/** An address of this run with the key that opens it now, or with none if it needs none. */
export function withKey(href: string): string {
  const address = new URL(href);
  const key = new URL(access.value.link).searchParams.get("key");
  if (key && !access.value.personal) address.searchParams.set("key", key);
  else address.searchParams.delete("key");
  return address.href;
}
