import type { CarriedNote, NoteItem } from "../../api/schema";

/** A note from the library, or one that a clip or an export carries, which has no link or id. */
export type ShownNote = NoteItem | CarriedNote;

export function isStored(note: ShownNote): note is NoteItem {
  return "id" in note;
}

export interface NoteEdit {
  action: "edit" | "delete";
  note: NoteItem;
}

/** Carried notes never change, so their order can name them. */
export function keyOfNote(note: ShownNote, index: number): number {
  return isStored(note) ? note.id : index;
}
