/** What the timeline shows. A new lane is one more item of `LANES`. */

import {
  FilePen,
  Footprints,
  type LucideIcon,
  MessageCircle,
  Search,
  Wrench,
  Zap,
} from "lucide-preact";
import type { EntryRow, Explanation, Overview, WorldEvent } from "../../../../api/schema";

/** Where marks overlap, the later tone of these is the one seen. */
export const TONES = ["faint", "solid", "alert"] as const;

export interface Mark {
  start: number;
  end: number;
  tone: (typeof TONES)[number];
  title: string;
  detail?: string;
}

interface Records extends Overview {
  entries: EntryRow[];
  explanation: Explanation | null;
  hits: readonly number[];
}

export interface Lane {
  name: string;
  icon: LucideIcon;
  /** A CSS colour. */
  color: string;
  /** It takes no room while it has no marks. */
  optional?: true;
  marks(records: Records): Mark[];
}

/** A lane with one hour's marks. */
export interface FilledLane extends Omit<Lane, "marks"> {
  marks: Mark[];
}

/** Events so common that they would drown out the rest. */
const EVERYDAY: WorldEvent["kind"][] = ["jump", "pickup", "place"];

export const LANES: Lane[] = [
  {
    name: "Movement",
    icon: Footprints,
    color: "var(--movement)",
    marks: ({ movement: { players, objects } }) => [
      ...players.map(([start, end]): Mark => ({ start, end, tone: "solid", title: "Agent moves" })),
      ...objects.map(
        ([start, end]): Mark => ({ start, end, tone: "faint", title: "Objects move" }),
      ),
    ],
  },
  {
    name: "Tool calls",
    icon: Wrench,
    color: "var(--tools)",
    marks: ({ entries }) =>
      entries
        .filter(({ kind }) => kind === "tool")
        // In a clip, a call whose result is withheld is still running at the end.
        .map(({ t, withheld, end = withheld ? Infinity : t, failed, label = "Tool", text }) => ({
          start: t,
          end,
          tone: failed ? "alert" : "solid",
          title: failed ? `${label} failed` : label,
          detail: text,
        })),
  },
  {
    name: "File edits",
    icon: FilePen,
    color: "var(--files)",
    marks: ({ files }) =>
      files.flatMap(({ t, origin, path, blob }) =>
        origin === "edit" && t !== null ? [instant(t, blob ? "Edited" : "Deleted", path)] : [],
      ),
  },
  {
    name: "Chat",
    icon: MessageCircle,
    color: "var(--chat)",
    marks: ({ chat }) => chat.map(({ t, name, text }) => instant(t, name, text)),
  },
  {
    name: "Events",
    icon: Zap,
    color: "var(--events)",
    marks: ({ explanation }) =>
      (explanation?.events ?? []).map(({ t, kind, text }) => ({
        ...instant(t, text, ""),
        tone: EVERYDAY.includes(kind) ? "faint" : "solid",
      })),
  },
  {
    name: "Search hits",
    icon: Search,
    color: "var(--text)",
    optional: true,
    marks: ({ hits }) => hits.map((t) => instant(t, "Search hit", "")),
  },
];

/** Of the marks within `reach` seconds of `t`, the closest of those with the strongest tone. */
export function markNear(marks: Mark[], t: number, reach: number): Mark | undefined {
  const distance = ({ start, end }: Mark) => Math.max(start - t, t - end, 0);
  return marks
    .filter((mark) => distance(mark) <= reach)
    .sort((a, b) => rank(b) - rank(a) || distance(a) - distance(b))[0];
}

export function rank({ tone }: Mark): number {
  return TONES.indexOf(tone);
}

function instant(t: number, title: string, detail: string): Mark {
  return { start: t, end: t, tone: "solid", title, detail };
}
