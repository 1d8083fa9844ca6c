import { useEffect } from "preact/hooks";
import { api } from "../../api/client";
import { useLoadable } from "../../ui/async";

const NOTIFYING_MS = 5000;
export const PAGE_SIZE = 50;

/** A run's alerts. They are loaded again with each of the page's `updates`. */
export function useAlerts(run: string, limit: number, updates: number, notifying: boolean) {
  const params = { path: { run }, query: { limit } };
  const load = (signal: AbortSignal) => api("get", "/api/v1/runs/{run}/alerts", { params, signal });
  // With a delay, the short list stays while the long one loads.
  const alerts = useLoadable(load, [run, limit], 1);
  // The last answer stays through a lost connection.
  const reload = () => void alerts.refresh().catch(() => {});
  useEffect(reload, [updates]);

  // The page is not updated while it is hidden, which is when notifications matter most.
  useEffect(() => {
    if (!notifying) return;
    const timer = setInterval(reload, NOTIFYING_MS);
    return () => clearInterval(timer);
  }, [notifying, alerts]);

  return { alerts: alerts.value, error: alerts.error, reload };
}
