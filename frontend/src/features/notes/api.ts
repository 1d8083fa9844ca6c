/** The server's notes. */

import { allItems, api } from "../../api/client";
import { MAX_TAGGED_AT_ONCE, MAX_TITLE_LENGTH } from "../../api/constants";
import type { LibraryPlace, NoteChanges, NoteItem } from "../../api/schema";

/** How many seconds a clip of a moment shows before and after it. */
const CLIP_LEAD_IN = 3;
const CLIP_LEAD_OUT = 10;

export function listNotes(run: string): Promise<NoteItem[]> {
  return api("get", "/api/v1/runs/{run}/notes", { params: { path: { run } } }).then(allItems);
}

/** The run's tags, the most used first. */
export async function listTags(run: string): Promise<string[]> {
  const page = await api("get", "/api/v1/runs/{run}/tags", { params: { path: { run } } });
  const totals = new Map<string, number>();
  for (const { tag, count } of await allItems(page))
    totals.set(tag, (totals.get(tag) ?? 0) + count);
  return [...totals].sort(([, a], [, b]) => b - a).map(([tag]) => tag);
}

export async function tagPlaces(all: LibraryPlace[], tags: string[]): Promise<NoteItem[]> {
  const notes: NoteItem[] = [];
  for (let first = 0; first < all.length; first += MAX_TAGGED_AT_ONCE) {
    const places = all.slice(first, first + MAX_TAGGED_AT_ONCE);
    notes.push(...(await api("post", "/api/v1/notes", { body: { places, tags } })).items);
  }
  return notes;
}

export function changeNote({ id }: NoteItem, body: NoteChanges): Promise<NoteItem> {
  return api("patch", "/api/v1/notes/{note}", { params: { path: { note: id } }, body });
}

export function deleteNote({ id }: NoteItem): Promise<void> {
  return api("delete", "/api/v1/notes/{note}", { params: { path: { note: id } } });
}

/** Makes a clip of a note's range, or around its moment. The note's first line is its title. */
export function clipNote({ run, agent, hour, t, end, text, tags }: NoteItem) {
  const moment = t ?? 0;
  const range =
    end === null
      ? { start: Math.max(moment - CLIP_LEAD_IN, 0), end: moment + CLIP_LEAD_OUT }
      : { start: moment, end };
  const [firstLine] = (text || tags.join(", ")).split(/\p{Cc}/u);
  const title = [...firstLine].slice(0, MAX_TITLE_LENGTH).join("");
  return api("post", "/api/v1/clips", { body: { run, agent, hour, ...range, title } });
}
