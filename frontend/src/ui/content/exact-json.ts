/** JSON as it was written. `JSON.parse` rounds long numbers, drops `.0` and reorders keys. */

/** Parsing more than this would stall the page, so it stays text. */
const LONGEST_JSON = 2_000_000;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:"[\]{}]+/g;

export type JsonField = [name: string, value: JsonValue];

export interface JsonBranch {
  isList: boolean;
  /** A list's are named by their places. */
  fields: JsonField[];
}

/** A literal is a number, `true`, `false` or `null`. */
export type JsonValue = string | { literal: string } | JsonBranch;

/** Parses an object or array. Undefined for any other text. */
export function parseJson(text: string): JsonBranch | undefined {
  if (text.length > LONGEST_JSON || !/^\s*[[{]/.test(text)) return undefined;
  try {
    JSON.parse(text);
    const tokens = (text.match(TOKEN) ?? []).values();
    const next = () => tokens.next().value as string;
    return read(next(), next) as JsonBranch;
  } catch {
    return undefined;
  }
}

function read(token: string, next: () => string): JsonValue {
  if (token[0] === '"') return JSON.parse(token);
  if (token !== "[" && token !== "{") return { literal: token };
  const isList = token === "[";
  const fields: JsonField[] = [];
  for (let first = next(); first !== "]" && first !== "}"; first = next()) {
    const name = isList ? String(fields.length) : JSON.parse(first);
    fields.push([name, read(isList ? first : next(), next)]);
  }
  return { isList, fields };
}

export function isBranch(value: JsonValue): value is JsonBranch {
  return typeof value === "object" && "fields" in value;
}
