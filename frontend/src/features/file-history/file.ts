/** A file across an agent's hours, in words. */

import type { Revision, TracedWording } from "../../api/schema";
import { formatClock } from "../../ui/format";

/** The version that added a line, with the line's own tool call where that is known. */
export function originOf({ added, call }: TracedWording, versions: Revision[]): Revision {
  return call ? { ...versions[added], ...call, after_gap: false } : versions[added];
}

export function hourOf({ hour, after_gap }: Revision): string {
  return `${after_gap ? "By hour" : "Hour"} ${hour}`;
}

export function timeOf({ t, origin, seen_at }: Revision): string {
  if (t !== null) return formatClock(t);
  if (origin === "start") return "at start";
  return origin === "edit" ? `by ${formatClock(seen_at)}` : "untimed";
}

/** Says how a version was made, as far as that is known. */
export function explain({ t, origin, entry, after_gap, hour }: Revision): string {
  const gap = after_gap ? ` The workspace of hour ${hour - 1} is missing, so it may be older.` : "";
  if (entry !== null) return `Written by a tool call.${gap}`;
  if (t !== null)
    return `Recorded at this moment, but no tool call is known to have written it.${gap}`;
  const untimed = {
    start: "Written before this hour.",
    assumed: "Found at the hour's end. How the hour began is not known.",
    edit: "Changed by this moment, by something that left no record.",
    snapshot: "Found at the hour's end. A shell command may have written it.",
  };
  return untimed[origin] + gap;
}
