/** A file across an agent's hours, as the server describes it. */

import { formatClock } from "../../ui/format";

export interface Version {
  hour: number;
  /** Null when only the hour is known. */
  t: number | null;
  /** The first moment at which the file is known to be so. */
  seen_at: number;
  origin: "start" | "assumed" | "edit" | "snapshot";
  /** The workspace at the end of the hour before is missing, so the change may be older. */
  after_gap: boolean;
  entry: number | null;
  /** Null for a deletion. */
  blob: string | null;
  size: number;
  url: string;
}

export interface AgentFile {
  api: string;
  path: string;
  hours: { hour: number; duration: number }[];
  versions: Version[];
}

/** `added` is a place in the versions. */
export interface Wording {
  text: string;
  added: number;
  /** The call that holds the line, where the version itself names none or another. */
  call?: Pick<Version, "t" | "entry" | "url">;
}

/** A reworded line has the `added` and `call` of its first wording. */
export interface Line extends Wording {
  removed: number | null;
  /** From the first to the present one, if there are several. */
  wordings?: Wording[];
}

/** How a line came to be: as its version did, unless its own call is known. */
export function originOf({ added, call }: Wording, versions: Version[]): Version {
  return call ? { ...versions[added], ...call, after_gap: false } : versions[added];
}

export interface Lines {
  versions: Version[];
  lines: Line[];
  removed: Line[];
}

export function hourOf({ hour, after_gap }: Version): string {
  return `${after_gap ? "By hour" : "Hour"} ${hour}`;
}

export function timeOf({ t, origin, seen_at }: Version): string {
  if (t !== null) return formatClock(t);
  if (origin === "start") return "at start";
  return origin === "edit" ? `by ${formatClock(seen_at)}` : "untimed";
}

/** What is known of how a version came to be. */
export function explain({ t, origin, entry, after_gap, hour }: Version): string {
  const gap = after_gap ? ` The workspace of hour ${hour - 1} is missing, so it may be older.` : "";
  if (entry !== null) return `Written by a tool call.${gap}`;
  if (t !== null) return `Recorded at this moment, with no call to account for it.${gap}`;
  const untimed = {
    start: "Written before this hour.",
    assumed: "Found at the hour's end. How the hour began is not known.",
    edit: "Changed by this moment, by something that left no record.",
    snapshot: "Found at the hour's end. A shell command may have written it.",
  };
  return untimed[origin] + gap;
}
