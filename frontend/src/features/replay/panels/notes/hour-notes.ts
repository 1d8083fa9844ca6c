import { signal } from "@preact/signals";
import type { Manifest } from "../../../../api/schema";
import type { NoteEdit, ShownNote } from "../../../notes/shown-note";

/** The open hour's notes and title, and which of their dialogs is open. */
export class HourNotes {
  /** In time order. In a clip or an export, those that it carries. */
  readonly items = signal<readonly ShownNote[]>([]);
  readonly title = signal("");
  readonly dialog = signal<"new" | "title" | NoteEdit | null>(null);
  /** What this visitor may write. In a clip or an export, nothing. */
  may = { add: false, title: false, share: false };

  /** Drops the last hour's notes. On the replay page, `NoteWriter` then loads this one's. */
  startWith({ carried_notes = [], carried_title = "" }: Manifest): void {
    this.items.value = carried_notes;
    this.title.value = carried_title;
  }
}
