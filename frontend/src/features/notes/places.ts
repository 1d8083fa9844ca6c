/** Finds the places that search hits and query rows stand for. */

import type { LibraryPlace, NoteItem } from "../../api/schema";

/** Something in a list that can be tagged. Its link says where it is. */
export interface Taggable {
  url: string;
  snippet: string;
}

const REPLAY_PATH = /^\/runs\/([^/]+)\/([^/]+)\/(\d+)$/;

/** The place that a replay's link opens, or null for any other text. */
export function placeOf(link: string): LibraryPlace | null {
  try {
    return placeAt(new URL(link, "http://localhost"));
  } catch {
    return null; // A query can put any text in its `url` column.
  }
}

function placeAt(url: URL): LibraryPlace | null {
  const [, run, agent, hour] = decodeURIComponent(url.pathname).match(REPLAY_PATH) ?? [];
  if (!hour) return null;
  const number = (name: string) => {
    const value = Number.parseFloat(url.searchParams.get(name) ?? "");
    return Number.isFinite(value) ? Math.max(value, 0) : null;
  };
  const [entry, end, file] = [number("entry"), number("end"), url.searchParams.get("file")];
  return {
    run,
    agent,
    hour: Number(hour),
    // A call and its result have different moments, and are one entry.
    t: entry === null || end !== null ? number("t") : null,
    end,
    entry,
    file,
    line: file === null ? null : number("line"),
  };
}

export function isAt(note: NoteItem, place: LibraryPlace): boolean {
  const parts = ["run", "agent", "hour", "end", "entry", "file", "line"] as const;
  const sameMoment = note.t === place.t || (place.t === null && place.entry !== null);
  return sameMoment && parts.every((part) => note[part] === place[part]);
}
