import { Check, type LucideIcon, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { CONFIRMATION_MS, copyText } from "../clipboard";

/** What a button shows in place of its own icon and label, for a moment after it is pressed. */
type Outcome = { icon: LucideIcon; label: string };

const COPIED: Outcome = { icon: Check, label: "Copied" };
const REFUSED: Outcome = { icon: X, label: "Could not copy" };

export function useCopy(): [outcome: Outcome | undefined, copy: (text: string) => Promise<void>] {
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  return [outcome, async (text) => setOutcome((await copyText(text)) ? COPIED : REFUSED)];
}
