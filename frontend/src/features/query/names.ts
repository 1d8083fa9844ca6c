/** Column names that DuckDB reads as keywords. */
const RESERVED = ["at", "end"];

/** A name as a query must spell it. */
export function quoted(name: string): string {
  const isPlain = /^[a-z_]\w*$/i.test(name) && !RESERVED.includes(name);
  return isPlain ? name : `"${name.replaceAll('"', '""')}"`;
}
