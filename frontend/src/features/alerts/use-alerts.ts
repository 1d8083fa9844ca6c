/** A run's alerts, kept up to date while it is live or the viewer wants notifications. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { RunAlerts } from "../../api/schema";
import { useLoadable } from "../../ui/async";

const POLL_MS = 5000;
export const PAGE_SIZE = 50;

export function useAlerts(run: string, limit: number, notifying: boolean) {
  const [round, setRound] = useState(0);
  const params = { path: { run }, query: { limit } };
  const load = (signal: AbortSignal) => api("get", "/api/v1/runs/{run}/alerts", { params, signal });
  const { value, error, busy } = useLoadable(load, [run, limit, round]);
  // The last answer stays while the next loads, and through a lost connection.
  const latest = useRef<RunAlerts>(undefined);
  latest.current = value ?? latest.current;
  // No hour is live for a few seconds between two hours.
  const wasLive = useRef(false);
  wasLive.current ||= Boolean(value?.live);

  const reload = () => setRound((before) => before + 1);
  const polls = !busy && (notifying || wasLive.current);
  useEffect(() => {
    if (!polls) return;
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [polls, round]);

  return { alerts: latest.current, error, reload };
}
