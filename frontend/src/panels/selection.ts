import { signal } from "@preact/signals";

export const PANEL_NAMES = ["transcript", "workspace", "chat"] as const;
export type PanelName = (typeof PANEL_NAMES)[number];

/** What the viewer has opened. With the player's time, it is all that a link restores. */
export class Selection {
  readonly panel = signal<PanelName>("transcript");
  /** The id of the open entry. */
  readonly entry = signal<number | null>(null);
  /** The path of the open workspace file. */
  readonly file = signal<string | null>(null);

  showEntry(id: number): void {
    this.panel.value = "transcript";
    this.entry.value = id;
  }

  showFile(path: string): void {
    this.panel.value = "workspace";
    this.file.value = path;
  }
}
