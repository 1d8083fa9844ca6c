import "../../ui/live.css";
import { fetchText } from "../../api/http";
import { pageUrl } from "../../api/urls";

const REFRESH_MS = 5000;

/** Keeps each live run's mark true, and its Watch button pointing at the live edge. */
export function refreshLiveMarks(): void {
  setInterval(() => {
    if (document.hidden) return;
    for (const mark of document.querySelectorAll<HTMLElement>(".live-mark")) {
      // The old mark stays while the server cannot be reached.
      refresh(mark).catch(() => {});
    }
  }, REFRESH_MS);
}

async function refresh(mark: HTMLElement): Promise<void> {
  const { run = "" } = mark.dataset;
  const html = await fetchText(pageUrl("live_mark", { run }));
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const watch = document.querySelector<HTMLAnchorElement>(`a[data-watch="${CSS.escape(run)}"]`);
  const next = fresh.querySelector<HTMLElement>(".live-mark");
  if (watch && next?.dataset.start) watch.href = next.dataset.start;
  if (next) mark.replaceWith(next);
  else mark.replaceChildren(); // The next hour may be about to begin.
}
