/** How values are written in an address. */

import type { Span, Vec3 } from "../../playback/types";

export interface Spelling<T> {
  /** Undefined if the text makes no sense. */
  read(text: string): T | undefined;
  write(value: T): string;
}

export const text: Spelling<string> = { read: (given) => given || undefined, write: String };

export function matching(pattern: RegExp): Spelling<string> {
  return { read: (given) => (pattern.test(given) ? given : undefined), write: String };
}

export const whole: Spelling<number> = {
  read: (given) => (/^\d+$/.test(given) ? Number(given) : undefined),
  write: String,
};

export const positive: Spelling<number> = {
  read: (given) => (Number(given) > 0 && Number(given) < Infinity ? Number(given) : undefined),
  write: String,
};

/** To a thousandth. */
const decimal: Spelling<number> = {
  read: (given) => (/^-?\.?\d/.test(given) ? Number.parseFloat(given) : undefined),
  write: (value) => String(Number(value.toFixed(3))),
};

const CLOCK = /^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$/;
const UNITS = /^(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/;

/** Written in seconds. Also read as the player shows it, `1:30.5`, and as `1m30s`. */
export const moment: Spelling<number> = {
  ...decimal,
  read(given) {
    const parts = CLOCK.exec(given) ?? UNITS.exec(given);
    if (!parts) return given.includes(":") ? undefined : decimal.read(given);
    const [hours, minutes, seconds] = parts.slice(1).map((part) => Number(part ?? 0));
    return hours * 3600 + minutes * 60 + seconds;
  },
};

export function oneOf<T extends string>(values: readonly T[]): Spelling<T> {
  return { read: (given) => values.find((value) => value === given), write: String };
}

export function flag(on: string, off: string): Spelling<boolean> {
  return {
    read: (given) => (given === on ? true : given === off ? false : undefined),
    write: (value) => (value ? on : off),
  };
}

/** Adds one value, which is written as a word. */
export function or<T, const U>(spelling: Spelling<T>, value: U, word: string): Spelling<T | U> {
  return {
    read: (given) => (given === word ? value : spelling.read(given)),
    write: (other) => (other === value ? word : spelling.write(other as T)),
  };
}

/** Items that make no sense are left out. */
export function list<T>(item: Spelling<T>, separator: string): Spelling<readonly T[]> {
  return {
    read: (given) => given.split(separator).flatMap((part) => [item.read(part)].filter(isGiven)),
    write: (values) => values.map(item.write).join(separator),
  };
}

function isGiven<T>(value: T | undefined): value is T {
  return value !== undefined;
}

export const span: Spelling<Span> = {
  ...list(moment, ","),
  read(given) {
    const [start, end] = given.split(",").map(moment.read);
    return start !== undefined && end !== undefined && end > start ? [start, end] : undefined;
  },
};

export const point: Spelling<Vec3> = {
  ...list(decimal, ","),
  read(given) {
    const [x, y, z] = given.split(",").map(decimal.read);
    return isGiven(x) && isGiven(y) && isGiven(z) ? [x, y, z] : undefined;
  },
};
