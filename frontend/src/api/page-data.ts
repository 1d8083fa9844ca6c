import type { PageData } from "./schema";

/** What the server put in the page with `json_script`, or null if it put nothing. */
export function pageData<Id extends keyof PageData>(id: Id): PageData[Id] {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}
