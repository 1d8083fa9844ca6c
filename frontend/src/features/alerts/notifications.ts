/** Browser notifications of new alerts, for a viewer who has asked for them on this run. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Alert } from "../../api/schema";
import { formatCount } from "../../ui/format";
import { PAGE_SIZE } from "./use-alerts";

const MOST_AT_ONCE = 3;

/** Browsers offer notifications only on localhost and over HTTPS, and Android not to a page. */
export const CAN_NOTIFY =
  isSecureContext && "Notification" in window && !navigator.userAgent.includes("Android");

export function useNotifying(run: string) {
  const key = `notify:${run}`;
  const [notifying, setNotifying] = useState(
    () => CAN_NOTIFY && Notification.permission === "granted" && localStorage.getItem(key) !== null,
  );

  async function toggle(): Promise<void> {
    if (!notifying && (await Notification.requestPermission()) !== "granted") {
      throw new Error(
        "This browser blocks notifications. Allow them in its settings for the site.",
      );
    }
    setNotifying(!notifying);
    if (notifying) localStorage.removeItem(key);
    else localStorage.setItem(key, "on");
  }

  return { notifying, toggle };
}

/** What was there when the page opened is not news, nor is what a longer list brings. */
export function useNotifications(run: string, alerts: Alert[] | undefined, notifying: boolean) {
  const seen = useRef<Set<string>>(undefined);
  useEffect(() => {
    if (!alerts) return;
    const before = seen.current;
    seen.current = new Set([...(before ?? []), ...alerts.map(({ id }) => id)]);
    if (!before || !notifying) return;
    const news = alerts.slice(0, PAGE_SIZE).filter(({ id }) => !before.has(id));
    if (news.length > MOST_AT_ONCE) {
      notify(`${formatCount(news.length, "new moment")} worth a look`, run, run);
    } else {
      for (const { id, text, hour, url } of news.reverse()) {
        notify(text, `${run}, hour ${hour}`, `${run}/${id}`, url);
      }
    }
  }, [alerts]);
}

/** With one `tag`, several open tabs show one notification. */
function notify(title: string, body: string, tag: string, url?: string): void {
  // A new tab leaves this one open, to go on notifying.
  new Notification(title, { body, tag }).onclick = () => (url ? open(url) : focus());
}
