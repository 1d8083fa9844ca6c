import { useEffect, useState } from "preact/hooks";

export interface Answer<T> {
  value?: T;
  error?: string;
  /** The value, if any, still answers an earlier address. */
  stale: boolean;
}

export async function fetchJson<T>(url: string, signal?: AbortSignal): Promise<T> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

/** Fetches an address once it has stood for `delay` ms, and keeps the last answer meanwhile. */
export function useAnswer<T>(url: string | undefined, delay: number): Answer<T> {
  const [last, setLast] = useState<{ url?: string; value?: T; error?: string }>({});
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
  }, [url, delay]);
  return { value: last.value, error: last.error, stale: last.url !== url };
}
