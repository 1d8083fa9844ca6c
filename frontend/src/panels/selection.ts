import { signal } from "@preact/signals";
import type { Box, EventKind } from "../playback/explanation";
import type { Player } from "../playback/player";
import type { Vec3 } from "../playback/types";

export const PANEL_NAMES = ["transcript", "workspace", "chat", "events"] as const;
export type PanelName = (typeof PANEL_NAMES)[number];

export interface PanelProps {
  player: Player;
  selection: Selection;
}

/** One kind of event, all of them (null), or the failed attempts, which are not events. */
export type EventFilter = EventKind | "failed" | null;

/** Something that has a link of its own. */
export interface LinkTarget {
  t: number;
  /** Another agent's replay page, if it is not on the open one. */
  page?: string;
  panel?: PanelName;
  entry?: number;
  event?: number;
  file?: string;
  line?: number;
}

/** What the viewer has opened. Panels and the scene meet here, and know nothing of each other. */
export class Selection {
  readonly panel = signal<PanelName>("transcript");
  /** The id of the open entry. */
  readonly entry = signal<number | null>(null);
  /** The path of the open workspace file. */
  readonly file = signal<string | null>(null);
  /** The line of that file to show, from 1. */
  readonly line = signal<number | null>(null);
  /** The id of the chosen event. */
  readonly event = signal<number | null>(null);
  readonly eventFilter = signal<EventFilter>(null);
  /** The index of the highlight being played. */
  readonly highlight = signal<number | null>(null);
  /** The id of the entity being inspected. */
  readonly entity = signal<number | null>(null);
  /** What the pointer is over in a panel, for the scene to light up. */
  readonly pointedAt = signal<{ entity: number } | { point: Vec3 } | null>(null);
  /** Entities that the scene should mark, such as those of the open event or tool call. */
  readonly marked = signal<readonly number[]>([]);
  /** What the camera should turn to. Each new value moves it once. */
  readonly framed = signal<{ box: Box } | null>(null);
  /** The moments of this hour's search hits. */
  readonly hits = signal<readonly number[]>([]);
  /** The full address of this hour with some of its view changed. Null where there is none. */
  addressOf: ((view: LinkTarget) => string) | null = null;
  /** Opens the page of another agent on this island, and resolves to whether it did. */
  openCompanion: ((page: string) => Promise<boolean>) | null = null;

  #marks: { entities: readonly number[] }[] = [];

  /** Marks entities until the result is called. Then those marked before are marked again. */
  mark(entities: readonly number[]): () => void {
    const mark = { entities };
    this.#marks.push(mark);
    this.marked.value = entities;
    return () => {
      this.#marks = this.#marks.filter((other) => other !== mark);
      this.marked.value = this.#marks.at(-1)?.entities ?? [];
    };
  }

  showEntry(id: number): void {
    this.panel.value = "transcript";
    this.entry.value = id;
  }

  showFile(path: string, line: number | null = null): void {
    this.panel.value = "workspace";
    this.file.value = path;
    this.line.value = line;
  }
}
