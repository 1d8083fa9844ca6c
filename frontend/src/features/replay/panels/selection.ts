import { batch, signal } from "@preact/signals";
import type { WorldEvent } from "../../../api/schema";
import type { Playback } from "../../../playback/playback";
import type { Box, Span, Vec3 } from "../../../playback/types";
import { HourNotes } from "./notes/hour-notes";
import { ListPosition } from "./timed-list/list-position";

export const PANEL_NAMES = ["transcript", "workspace", "chat", "events", "notes"] as const;
export type PanelName = (typeof PANEL_NAMES)[number];

export interface PanelProps {
  playback: Playback;
  selection: Selection;
}

export const FILE_VIEWS = ["formatted", "source", "changes"] as const;
export type FileViewName = (typeof FILE_VIEWS)[number];

/** One kind of event, all of them (null), or the failed attempts, which are not events. */
export type EventFilter = WorldEvent["kind"] | "failed" | null;

/** What a diagram, the before-and-after figure of a range, can show. */
export const DIAGRAM_PARTS = [
  "starts",
  "paths",
  "distances",
  "names",
  "scale",
  "agents",
  "new",
] as const;
export type DiagramPart = (typeof DIAGRAM_PARTS)[number];
export const USUAL_DIAGRAM_PARTS = DIAGRAM_PARTS.filter(
  (part) => part !== "agents" && part !== "new",
);

/** Another hour of this run, whose agent walks this island as a ghost. */
export interface GhostChoice {
  agent: string;
  hour: number;
  /** The ghost is at this moment of its own hour when the open hour is at `at`. */
  from: number;
  at: number;
}

/** Something that has a link of its own. */
export interface LinkTarget {
  t: number;
  /** Another agent's replay page, if it is not on the open one. */
  page?: string;
  panel?: PanelName;
  entry?: number;
  event?: number;
  attempt?: number;
  eventFilter?: EventFilter;
  file?: string;
  line?: number;
}

/** What the user has opened. Panels and the scene communicate only through this. */
export class Selection {
  readonly panel = signal<PanelName>("transcript");
  /** The search text that the panels highlight. */
  readonly find = signal<string | null>(null);
  readonly findsWholeWords = signal(false);

  /** The id of the entry opened last, of those that are this agent's. */
  readonly entry = signal<number | null>(null);
  /** The other open entries, oldest first. Another agent's is named as in `agent02.17`. */
  readonly alsoOpen = signal<readonly string[]>([]);
  /** An entry of each idle run that is unfolded, named likewise. */
  readonly unfolded = signal<readonly string[]>([]);
  readonly transcriptPlace = new ListPosition();
  readonly chatPlace = new ListPosition();

  readonly file = signal<string | null>(null);
  /** The line of that file to show, from 1. */
  readonly line = signal<number | null>(null);
  readonly fileView = signal<FileViewName>("formatted");
  /** The index of the version whose diff is open. Null leaves that to the playhead. */
  readonly change = signal<number | "none" | null>(null);
  /** Shows the hour's last snapshot of a file that changes at an unknown time. */
  readonly showsFileEnd = signal(false);

  readonly event = signal<number | null>(null);
  /** The id of the chosen action, among those that failed. */
  readonly attempt = signal<number | null>(null);
  readonly eventFilter = signal<EventFilter>(null);
  readonly eventsPlace = new ListPosition();

  readonly entity = signal<number | null>(null);
  /** The inspector lists the entries that use its name, in place of its events. */
  readonly showsMentions = signal(false);
  readonly showsTrail = signal(true);
  readonly showsAims = signal(false);
  /** The points clicked so far, or null while not measuring. */
  readonly measured = signal<readonly Vec3[] | null>(null);
  /** The range that the scene shows before and after. */
  readonly diagram = signal<Span | null>(null);
  readonly diagramParts = signal<readonly DiagramPart[]>(USUAL_DIAGRAM_PARTS);
  readonly ghost = signal<GhostChoice | null>(null);

  // The rest is temporary, and is not stored in links.

  readonly notes = new HourNotes();
  /** The index of the highlight being played. */
  readonly highlight = signal<number | null>(null);
  /** The entity or point that the pointer is over in a panel, for the scene to highlight. */
  readonly hoveredReference = signal<{ entity: number } | { point: Vec3 } | null>(null);
  /** Entities that the scene outlines, such as those of the open event or tool call. */
  readonly outlined = signal<readonly number[]>([]);
  /** What the camera should turn to. Each new value moves it once. */
  readonly framed = signal<{ box: Box } | null>(null);
  /** The moments of this hour's search hits. */
  readonly hits = signal<readonly number[]>([]);
  /** The full address of this hour with some of its view changed. Null where there is none. */
  addressOf: ((view: LinkTarget) => string) | null = null;
  /** Opens the page of another agent on this island, and resolves to whether it did. */
  openOtherAgent: ((page: string) => Promise<boolean>) | null = null;
  /** Shows an event before and after. Null while there is no scene to show it in. */
  readonly diagramOfEvent = signal<((event: WorldEvent) => void) | null>(null);

  #outlines: { entities: readonly number[] }[] = [];

  /** Outlines entities until the returned function is called, which restores the earlier outline. */
  outline(entities: readonly number[]): () => void {
    const outline = { entities };
    this.#outlines.push(outline);
    this.outlined.value = entities;
    return () => {
      this.#outlines = this.#outlines.filter((other) => other !== outline);
      this.outlined.value = this.#outlines.at(-1)?.entities ?? [];
    };
  }

  /** A diagram says what moved, so outlines would only crowd it. */
  get shownOutlines(): readonly number[] {
    return this.diagram.value ? [] : this.outlined.value;
  }

  get openEntries(): readonly string[] {
    const entry = this.entry.value;
    return entry === null ? this.alsoOpen.value : [...this.alsoOpen.value, String(entry)];
  }

  set openEntries(names: readonly string[]) {
    const own = names.findLast(isOwnEntry);
    batch(() => {
      this.entry.value = own === undefined ? null : Number(own);
      this.alsoOpen.value = names.filter((name) => name !== own);
    });
  }

  /** If the transcript is pinned to an open entry, closing that entry resumes following. */
  pinOpenEntry(): void {
    const row = this.transcriptPlace.value;
    if (row === null || !this.openEntries.includes(row)) return;
    this.transcriptPlace.follow();
    this.transcriptPlace.stopAt(row, "top");
  }

  /** Goes to an entry of this agent's, and leaves no other open. */
  showEntry(id: number): void {
    batch(() => {
      this.panel.value = "transcript";
      this.find.value = null;
      this.openEntries = [String(id)];
      this.transcriptPlace.stopAt(String(id), "top");
    });
  }

  showFile(path: string, line: number | null = null): void {
    batch(() => {
      if (path !== this.file.value) this.find.value = null;
      this.panel.value = "workspace";
      this.file.value = path;
      this.line.value = line;
      this.fileView.value = line === null ? "formatted" : "source";
      this.change.value = null;
      this.showsFileEnd.value = false;
    });
  }
}

/** Whether a name is that of one of the open agent's entries, which is just its id. */
export function isOwnEntry(name: string): boolean {
  return !name.includes(".");
}
