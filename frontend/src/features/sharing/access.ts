/** Who may open this run, and what this visitor may do with it. */

import { signal } from "@preact/signals";
import { api } from "../../api/client";
import { pageData } from "../../api/page-data";
import type { Visibility } from "../../api/schema";
import { editAddress } from "../../ui/address";

export const access = signal(pageData("access"));

export async function changeVisibility(run: string, visibility: Visibility): Promise<void> {
  const changed = await api("patch", "/api/v1/runs/{run}", {
    params: { path: { run } },
    body: { visibility },
  });
  access.value = { ...access.value, ...changed };
  editAddress((address) => {
    address.href = withKey(address.href);
  });
}

/** An address of this run with the key that opens it now, or with none if it needs none. */
export function withKey(href: string): string {
  const address = new URL(href);
  const key = new URL(access.value.link).searchParams.get("key");
  if (key && !access.value.personal) address.searchParams.set("key", key);
  else address.searchParams.delete("key");
  return address.href;
}
