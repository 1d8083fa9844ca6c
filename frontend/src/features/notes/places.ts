/** Finds the places that search hits and query rows stand for. */

import type { LibraryPlace, NoteItem } from "../../api/schema";
import { pageUrl } from "../../api/urls";

/** Something in a list that can be tagged. Its link says where it is. */
export interface Taggable {
  url: string;
  snippet: string;
}

const REPLAY_PATH = /^\/runs\/([^/]+)\/([^/]+)\/(\d+)$/;
/** A row's other columns are shown while it is being tagged. */
const PLACE_COLUMNS = ["run", "agent", "hour", "url", "t"];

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

/** The rows that have a `url`, or else a `run`, an `agent` and an `hour`. */
export function taggableRows(columns: string[], rows: unknown[][]): Taggable[] {
  return rows.flatMap((values) => {
    const row = Object.fromEntries(columns.map((name, index) => [name, values[index]]));
    const url = typeof row.url === "string" ? row.url : linkOfRow(row);
    if (!url || !placeOf(url)) return [];
    const lines = Object.entries(row)
      .filter(([name, value]) => !PLACE_COLUMNS.includes(name) && value !== null)
      .map(
        ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
      );
    return [{ url, snippet: lines.join("\n") }];
  });
}

function linkOfRow(row: Record<string, unknown>): string | null {
  const { run, agent, hour } = row;
  if (typeof run !== "string" || typeof agent !== "string" || typeof hour !== "number") return null;
  const known = ["t", "entry"].filter((name) => typeof row[name] === "number");
  const query = Object.fromEntries(known.map((name) => [name, String(row[name])]));
  return pageUrl("replay", { run, agent, hour }, query);
}

export function isAt(note: NoteItem, place: LibraryPlace): boolean {
  const parts = ["run", "agent", "hour", "end", "entry", "file", "line"] as const;
  const sameMoment = note.t === place.t || (place.t === null && place.entry !== null);
  return sameMoment && parts.every((part) => note[part] === place[part]);
}
