/** The measures as the server works them out. Nothing here defines or combines one. */

import type { Total } from "../../api/schema";
import { formatBytes, formatDuration } from "../../ui/format";

export type Unit = Total["unit"];

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

const FORMATS: Record<Unit, (value: number) => string> = {
  count: (value) => value.toLocaleString("en", { maximumFractionDigits: value < 1000 ? 1 : 0 }),
  share: (value) => (value > 0 && value < 0.005 ? "<1%" : `${Math.round(value * 100)}%`),
  bytes: (value) => formatBytes(Math.round(value)),
  seconds: formatDuration,
  metres: (value) => `${value.toFixed(1)}\u00a0m`,
  number: (value) =>
    value.toLocaleString(
      "en",
      Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
    ),
  dollars: (value) => (value > 0 && value < 0.005 ? "<$0.01" : dollars.format(value)),
};

export function formatExact(value: number | null, unit: Unit, partial = false): string {
  if (value === null) return "–";
  return partial
    ? `≥\u2009${FORMATS[unit](value).replace("<$0.01", "$0.00")}`
    : FORMATS[unit](value);
}

/** For narrow places: `170M` in place of `169,900,000`. */
export function formatShort(value: number | null, unit: Unit, partial = false): string {
  const isLong = value !== null && unit === "count" && value >= 1e5;
  return isLong ? compact.format(value) : formatExact(value, unit, partial);
}

export function inGroups<T extends Total>(measures: T[]): [string, T[]][] {
  const groups = new Set(measures.map(({ group }) => group));
  return [...groups].map((name) => [name, measures.filter(({ group }) => group === name)]);
}

export function largest(values: (number | null)[]): number {
  return values.reduce((most: number, value) => Math.max(most, value ?? 0), 0);
}
