/** What the timeline shows. A new lane is one more item of `LANES`. */

import {
  FilePen,
  Footprints,
  type LucideIcon,
  MessageCircle,
  NotebookPen,
  Search,
  Wrench,
  Zap,
} from "lucide-preact";
import type {
  CarriedNote,
  EntryRow,
  Explanation,
  Overview,
  WorldEvent,
} from "../../../../api/schema";

/** Where items overlap, the tone that is later in this list is drawn. */
export const TONES = ["faint", "solid", "alert"] as const;

export interface LaneItem {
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
  /** The end so far of a live hour. */
  edge?: number;
  notes: readonly CarriedNote[];
}

interface Lane {
  name: string;
  icon: LucideIcon;
  /** A CSS colour. */
  color: string;
  /** The lane is hidden while it has no items. */
  optional?: true;
  items(records: Records): LaneItem[];
}

/** A lane with one hour's items. */
export interface FilledLane extends Omit<Lane, "items"> {
  items: LaneItem[];
}

/** Events so common that they are drawn faint. */
const COMMON_EVENTS: WorldEvent["kind"][] = ["jump", "pickup", "place"];

export const LANES: Lane[] = [
  {
    name: "Movement",
    icon: Footprints,
    color: "var(--movement)",
    items: ({ movement: { players, objects } }) => [
      ...players.map(
        ([start, end]): LaneItem => ({ start, end, tone: "solid", title: "Agent moves" }),
      ),
      ...objects.map(
        ([start, end]): LaneItem => ({ start, end, tone: "faint", title: "Objects move" }),
      ),
    ],
  },
  {
    name: "Tool calls",
    icon: Wrench,
    color: "var(--tools)",
    items: ({ entries, edge }) =>
      entries
        .filter(({ kind }) => kind === "tool")
        // In a clip, a call whose result is withheld is still running at the end.
        .map(
          ({
            t,
            withheld,
            end = withheld ? Infinity : Math.max(t, edge ?? t),
            failed,
            label = "Tool",
            text,
          }) => ({
            start: t,
            end,
            tone: failed ? "alert" : "solid",
            title: failed ? `${label} failed` : label,
            detail: text,
          }),
        ),
  },
  {
    name: "File edits",
    icon: FilePen,
    color: "var(--files)",
    items: ({ files }) =>
      files.flatMap(({ t, origin, path, blob }) =>
        origin === "edit" && t !== null ? [instant(t, blob ? "Edited" : "Deleted", path)] : [],
      ),
  },
  {
    name: "Chat",
    icon: MessageCircle,
    color: "var(--chat)",
    items: ({ chat }) => chat.map(({ t, name, text }) => instant(t, name, text)),
  },
  {
    name: "Events",
    icon: Zap,
    color: "var(--events)",
    items: ({ explanation }) =>
      (explanation?.events ?? []).map(({ t, kind, text }) => ({
        ...instant(t, text, ""),
        tone: COMMON_EVENTS.includes(kind) ? "faint" : "solid",
      })),
  },
  {
    name: "Notes",
    icon: NotebookPen,
    color: "var(--notes)",
    optional: true,
    items: ({ notes }) =>
      notes.flatMap(({ t, end, text, tags }): LaneItem[] => {
        if (t === null) return [];
        const start = instant(t, tags.join(", ") || "Note", text);
        // A range is faint, so that the notes inside it show.
        return end === null ? [start] : [start, { ...start, end, tone: "faint" }];
      }),
  },
  {
    name: "Search hits",
    icon: Search,
    color: "var(--text)",
    optional: true,
    items: ({ hits }) => hits.map((t) => instant(t, "Search hit", "")),
  },
];

/** Of the items within `reach` seconds of `t`, the closest with the strongest tone. */
export function itemNear(items: LaneItem[], t: number, reach: number): LaneItem | undefined {
  const distance = ({ start, end }: LaneItem) => Math.max(start - t, t - end, 0);
  return items
    .filter((item) => distance(item) <= reach)
    .sort((a, b) => rank(b) - rank(a) || distance(a) - distance(b))[0];
}

export function rank({ tone }: LaneItem): number {
  return TONES.indexOf(tone);
}

function instant(t: number, title: string, detail: string): LaneItem {
  return { start: t, end: t, tone: "solid", title, detail };
}
