/** What the server put in the page with `json_script`. */
export function pageData<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}
