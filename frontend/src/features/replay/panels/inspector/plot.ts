import type { View } from "../timeline/zoom";
import { type Motion, sampleAt } from "./motion";

/** A plot's coordinates run from 0 to this across, and from 0 at the top to 1 at the bottom. */
export const COLUMNS = 1200;

export interface Plot {
  /** SVG path data. */
  line: string;
  area: string;
  /** The greatest value in view, or null if there is none. */
  peak: number | null;
}

/** Each column spans the least and the greatest value in it, so no spike is lost at any zoom. */
export function plot(motion: Motion, series: "height" | "speed", { start, span }: View): Plot {
  const values = motion[series];
  const columns: ([first: number, least: number, most: number, last: number] | null)[] = [];
  let [floor, peak] = [0, -Infinity];
  let first = sampleAt(motion, start);
  for (let column = 1; column <= COLUMNS; column++) {
    const last = sampleAt(motion, start + (span * column) / COLUMNS);
    const known = values.slice(Math.max(first, 0), last + 1).filter(Number.isFinite);
    first = last;
    const [least, most] = [Math.min(...known), Math.max(...known)];
    columns.push(known.length ? [known[0], least, most, known[known.length - 1]] : null);
    [floor, peak] = [Math.min(floor, least), Math.max(peak, most)];
  }

  // A long fall into the sea would flatten everything above it.
  const top = Math.max(peak, 1);
  const bottom = Math.max(floor, -top / 2);
  const y = (value: number) => Math.min((top - value) / (top - bottom), 1).toFixed(3);
  let [line, area] = ["", ""];
  columns.forEach((column, x) => {
    if (!column) return;
    const points = column.filter((value, index) => value !== column[index - 1]);
    const stretch = `${points.map((value) => `${x} ${y(value)}`).join(" ")}`;
    const begins = !columns[x - 1];
    line += `${begins ? "M" : " "}${stretch}`;
    area += `${begins ? `M${x} ${y(0)}` : ""} ${stretch}${columns[x + 1] ? "" : ` ${x} ${y(0)}`}`;
  });
  return { line, area, peak: Number.isFinite(peak) ? peak : null };
}
