import { Check, type LucideIcon, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

const CONFIRMATION_MS = 1500;

/** What a button shows in place of its own icon and label, for a moment after it is pressed. */
type Outcome = { icon: LucideIcon; label: string };

export function useCopy(): [outcome: Outcome | undefined, copy: (text: string) => Promise<void>] {
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ icon: Check, label: "Copied" });
    } catch {
      setOutcome({ icon: X, label: "The browser does not let this page copy" });
    }
  }
  return [outcome, copy];
}
