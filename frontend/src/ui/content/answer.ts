import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../../api/client";

export interface Answer<T> {
  value?: T;
  error?: string;
  /** The value, if any, still answers an earlier address. */
  stale: boolean;
  retry(): void;
}

/** Fetches an address once it has stood for `delay` ms, and keeps the last answer meanwhile. */
export function useAnswer<T>(url: string | undefined, delay: number): Answer<T> {
  const [last, setLast] = useState<{ url?: string; value?: T; error?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (url === undefined) return setLast({});
    const asking = new AbortController();
    const ask = () =>
      fetchJson<T>(url, asking.signal).then(
        (value) => setLast({ url, value }),
        (error: Error) => asking.signal.aborted || setLast({ url, error: error.message }),
      );
    const timer = setTimeout(ask, delay);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [url, delay, tries]);

  function retry(): void {
    setLast({});
    setTries(tries + 1);
  }
  return { value: last.value, error: last.error, stale: last.url !== url, retry };
}
