/** Reads and writes the values of URL parameters. */

import type { Span, Vec3 } from "../../playback/types";

export interface Codec<T> {
  /** Undefined if the text makes no sense. */
  read(text: string): T | undefined;
  write(value: T): string;
}

export const text: Codec<string> = { read: (given) => given || undefined, write: String };

export function matching(pattern: RegExp): Codec<string> {
  return { read: (given) => (pattern.test(given) ? given : undefined), write: String };
}

export const whole: Codec<number> = {
  read: (given) => (/^\d+$/.test(given) ? Number(given) : undefined),
  write: String,
};

export const positive: Codec<number> = {
  read: (given) => (Number(given) > 0 && Number(given) < Infinity ? Number(given) : undefined),
  write: String,
};

/** To a thousandth. */
const decimal: Codec<number> = {
  read: (given) => (/^-?\.?\d/.test(given) ? Number.parseFloat(given) : undefined),
  write: (value) => String(Number(value.toFixed(3))),
};

const CLOCK = /^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$/;
const UNITS = /^(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/;

/** Written in seconds. Also read as `1:30.5` or `1m30s`. */
export const moment: Codec<number> = {
  ...decimal,
  read(given) {
    const parts = CLOCK.exec(given) ?? UNITS.exec(given);
    if (!parts) return given.includes(":") ? undefined : decimal.read(given);
    const [hours, minutes, seconds] = parts.slice(1).map((part) => Number(part ?? 0));
    return hours * 3600 + minutes * 60 + seconds;
  },
};

export function oneOf<T extends string>(values: readonly T[]): Codec<T> {
  return { read: (given) => values.find((value) => value === given), write: String };
}

export function flag(on: string, off: string): Codec<boolean> {
  return {
    read: (given) => (given === on ? true : given === off ? false : undefined),
    write: (value) => (value ? on : off),
  };
}

/** Adds one value, which is written as a word. */
export function or<T, const U>(codec: Codec<T>, value: U, word: string): Codec<T | U> {
  return {
    read: (given) => (given === word ? value : codec.read(given)),
    write: (other) => (other === value ? word : codec.write(other as T)),
  };
}

/** Items that make no sense are left out. */
export function list<T>(item: Codec<T>, separator: string): Codec<readonly T[]> {
  return {
    read: (given) => given.split(separator).flatMap((part) => [item.read(part)].filter(isGiven)),
    write: (values) => values.map(item.write).join(separator),
  };
}

function isGiven<T>(value: T | undefined): value is T {
  return value !== undefined;
}

export const span: Codec<Span> = {
  ...list(moment, ","),
  read(given) {
    const [start, end] = given.split(",").map(moment.read);
    return start !== undefined && end !== undefined && end > start ? [start, end] : undefined;
  },
};

export const point: Codec<Vec3> = {
  ...list(decimal, ","),
  read(given) {
    const [x, y, z] = given.split(",").map(decimal.read);
    return isGiven(x) && isGiven(y) && isGiven(z) ? [x, y, z] : undefined;
  },
};
