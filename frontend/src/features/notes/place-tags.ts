import { signal } from "@preact/signals";
import type { LibraryPlace, NoteItem } from "../../api/schema";
import { changeNote, deleteNote, listNotes, tagPlaces } from "./api";
import { isAt } from "./places";

/** The tags that the user has put on places. Changes are saved at once, in the order made. */
export class PlaceTags {
  readonly error = signal("");
  readonly #notes = signal<NoteItem[]>([]);
  #queue: Promise<unknown> = Promise.resolve();

  constructor(runs: Iterable<string>) {
    this.#inTurn(async () => {
      const notes = (await Promise.all([...runs].map(listNotes))).flat();
      this.#notes.value = notes.filter((note) => note.may_edit && !note.text && !note.model);
    });
  }

  has(place: LibraryPlace, tag: string): boolean {
    return this.#noteWith(place, tag) !== undefined;
  }

  toggle(place: LibraryPlace, tag: string): void {
    this.error.value = "";
    this.#inTurn(async () => {
      const old = this.#noteWith(place, tag);
      const now = old ? await withoutTag(old, tag) : await tagPlaces([place], [tag]);
      const { id } = old ?? now[0];
      this.#notes.value = [...this.#notes.value.filter((note) => note.id !== id), ...now];
    });
  }

  #noteWith(place: LibraryPlace, tag: string): NoteItem | undefined {
    return this.#notes.value.find((note) => note.tags.includes(tag) && isAt(note, place));
  }

  #inTurn(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch(({ message }: Error) => {
      this.error.value = message;
    });
  }
}

/** What is left of the note, which is nothing if that was its last tag. */
async function withoutTag(note: NoteItem, tag: string): Promise<NoteItem[]> {
  const tags = note.tags.filter((other) => other !== tag);
  if (tags.length > 0) return [await changeNote(note, { tags })];
  await deleteNote(note);
  return [];
}
