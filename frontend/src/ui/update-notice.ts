import { fetchText } from "../api/http";
import { pageUrl } from "../api/urls";

const EVERY_MS = 3000;

/** Keeps the notice about the library's update current, until the update is done. */
export function followUpdates(notice: HTMLElement): void {
  const timer = setInterval(async () => {
    const html = await fetchText(pageUrl("updates")).catch(() => undefined);
    if (html === undefined) return;
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(notice.id);
    if (fresh) return notice.replaceChildren(...fresh.childNodes);
    clearInterval(timer);
    notice.textContent = "The library is up to date. Reload this page to see the newest figures.";
  }, EVERY_MS);
}
