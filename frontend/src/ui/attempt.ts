import { useEffect, useRef, useState } from "preact/hooks";

type Work = (signal: AbortSignal) => Promise<unknown>;

/** Runs what a button asks for, one thing at a time, until it is cancelled or off the page. */
export function useAttempt() {
  const running = useRef<AbortController>(null);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const cancel = () => running.current?.abort();
  useEffect(() => cancel, []);

  async function run(work: Work): Promise<void> {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setError("");
    setBusy(true);
    await work(signal).catch(({ message }: Error) => signal.aborted || setError(message));
    running.current = null;
    setBusy(false);
  }

  const onSubmit = (work: Work) => (event: Event) => {
    event.preventDefault();
    void run(work);
  };

  return { busy, error, run, onSubmit, cancel };
}
