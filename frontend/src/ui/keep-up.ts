/** Keeps an open page up with a live run. The replay has its socket for that. */

import { useEffect, useRef } from "preact/hooks";
import { api } from "../api/client";
import { fetchText } from "../api/http";
import { updateChildren } from "./update-in-place";

const LIVE_MS = 3000;
const NOT_LIVE_MS = 15_000;
/** A refresh that is slow for the server is followed by a rest this many times as long. */
const REST_PER_WORK = 10;
const LONGEST_REST_MS = 60_000;

/**
 * Calls `refresh` whenever a watcher has changed the run, or any run if none is named. It asks
 * nothing while the tab is hidden, or `isPaused`. Returns a function that stops it.
 */
function keepUp(run = "", refresh: () => Promise<unknown>, isPaused = () => false) {
  let shown: string | undefined;
  let dueAt = 0;

  async function check(): Promise<number> {
    const { edition, live } = await api("get", "/api/v1/live", { params: { query: { run } } });
    const started = performance.now();
    if (shown !== undefined && shown !== edition) await refresh();
    // A live run may have changed between the loading of the page and the first check.
    shown = shown === undefined && live ? "" : edition;
    return Math.max(live ? LIVE_MS : NOT_LIVE_MS, REST_PER_WORK * (performance.now() - started));
  }

  async function checkAndRest(): Promise<void> {
    dueAt = Infinity;
    // What is shown stays while the server cannot be reached.
    const rest = await check().catch(() => NOT_LIVE_MS);
    dueAt = Date.now() + Math.min(rest, LONGEST_REST_MS);
  }

  void checkAndRest();
  const timer = setInterval(() => {
    if (Date.now() >= dueAt && !document.hidden && !isPaused()) void checkAndRest();
  }, 500);
  return () => clearInterval(timer);
}

/** The same for a component, which may pass other functions each time that it renders. */
export function useKeepUp(
  run: string | undefined,
  refresh: () => Promise<unknown>,
  paused = false,
) {
  const latest = useRef({ refresh, paused });
  latest.current = { refresh, paused };
  useEffect(
    () =>
      keepUp(
        run,
        () => latest.current.refresh(),
        () => latest.current.paused,
      ),
    [run],
  );
}

/** The same for a page that the server renders. `onUpdate` renders any parts that Preact owns. */
export function keepPageUp(onUpdate?: () => void): void {
  const main = document.querySelector("main") as HTMLElement;
  keepUp(main.dataset.run, async () => {
    const page = new DOMParser().parseFromString(await fetchText(location.href), "text/html");
    updateChildren(main, page.querySelector("main") as HTMLElement);
    onUpdate?.();
  });
}
