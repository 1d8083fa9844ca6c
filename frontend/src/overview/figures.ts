/** The measures as the server works them out. Nothing here defines or combines one. */

import { formatBytes, formatDuration } from "../ui/format";

export type Unit = "count" | "share" | "bytes" | "seconds" | "dollars";

export interface Combined {
  value: number | null;
  median: number | null;
}

export interface Total extends Combined {
  key: string;
  label: string;
  group: string;
  definition: string;
  unit: Unit;
  /** What `value` is, as a heading. */
  combination: string;
}

/** Its lists follow the run's lists of the same names. */
export interface Breakdown extends Total {
  hours: (number | null)[];
  agents: (Combined & { share: number | null })[];
  columns: Combined[];
}

export interface RunFigures {
  agents: string[];
  columns: number[];
  hours: { agent: string; hour: number; summary: string }[];
  measures: Breakdown[];
  unpriced: string[];
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

const FORMATS: Record<Unit, (value: number) => string> = {
  count: (value) => value.toLocaleString("en", { maximumFractionDigits: value < 1000 ? 1 : 0 }),
  share: (value) => (value > 0 && value < 0.005 ? "<1%" : `${Math.round(value * 100)}%`),
  bytes: (value) => formatBytes(Math.round(value)),
  seconds: (value) => (value < 5400 ? formatDuration(value) : `${(value / 3600).toFixed(1)} h`),
  dollars: (value) => (value > 0 && value < 0.005 ? "<$0.01" : dollars.format(value)),
};

export function formatExact(value: number | null, unit: Unit): string {
  return value === null ? "–" : FORMATS[unit](value);
}

/** For narrow places: `170M` in place of `169,900,000`. */
export function formatShort(value: number | null, unit: Unit): string {
  const isLong = value !== null && unit === "count" && value >= 1e5;
  return isLong ? compact.format(value) : formatExact(value, unit);
}

export function inGroups<T extends Total>(measures: T[]): [string, T[]][] {
  const groups = new Set(measures.map(({ group }) => group));
  return [...groups].map((name) => [name, measures.filter(({ group }) => group === name)]);
}

export function largest(values: (number | null)[]): number {
  return values.reduce((most: number, value) => Math.max(most, value ?? 0), 0);
}
