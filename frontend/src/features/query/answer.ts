/** Reading the rows that a query gave. */

import { pageUrl } from "../../api/urls";
import { showControlCharacters } from "../../ui/control-characters";

type Row = unknown[];

export interface Answer {
  columns: string[];
  rows: Row[];
}

/** Columns that say where a row is from. Their numbers are names rather than amounts. */
export const PLACE_COLUMNS = "run agent hour t url id entry entity island place".split(" ");

export function valuesOf({ columns, rows }: Answer, column: string): unknown[] {
  const place = columns.indexOf(column);
  return rows.map((row) => row[place]);
}

export function isNumeric(answer: Answer, column: string): boolean {
  const values = valuesOf(answer, column).filter((value) => value !== null);
  return values.length > 0 && values.every((value) => typeof value === "number");
}

export function asText(value: unknown): string {
  return showControlCharacters(typeof value === "string" ? value : JSON.stringify(value));
}

/**
 * The replay at a row's moment: its `url`, or else made from `run`, `agent`, `hour`, `t` and `entry`.
 * A query can put any text in `url`, so only a path to a run is taken from it.
 */
export function momentUrl({ columns }: Answer, row: Row, onlyRun?: string): string | undefined {
  const cell = (column: string) => row[columns.indexOf(column)];
  const path = /^(?:https?:\/\/[^/]+)?(\/runs\/.*)$/.exec(String(cell("url")))?.[1];
  if (path) return path;
  const [run, agent, hour] = [cell("run") ?? onlyRun, cell("agent"), cell("hour")];
  if (typeof run !== "string" || typeof agent !== "string" || typeof hour !== "number") return;
  const known = ["t", "entry"].filter((column) => typeof cell(column) === "number");
  const query = Object.fromEntries(known.map((column) => [column, `${cell(column)}`]));
  return pageUrl("replay", { run, agent, hour }, query);
}
