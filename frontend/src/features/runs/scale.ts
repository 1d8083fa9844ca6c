import { largest, type Unit } from "./figures";

/** How many shades the stylesheet has, besides the one for zero. */
const SHADES = 6;

/** Figures within this factor of each other are told apart well enough by even steps. */
const NARROW_RANGE = 8;
const ROUND_FACTORS = [1, 2, 3, 5];
const ROUND_SECONDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800];

/** Steps from zero, or from below the lowest figure, each with a shade. */
export class Scale {
  readonly top: number;
  readonly bottom: number;

  constructor(readonly ticks: number[]) {
    this.bottom = ticks[0];
    this.top = ticks[ticks.length - 1];
  }

  /** Only the lowest tick has shade 0. A step includes its upper end. */
  shade(value: number): number {
    const step = this.ticks.filter((tick) => tick < value).length;
    const steps = this.ticks.length - 1;
    if (step >= steps) return SHADES;
    return step && 1 + Math.round(((step - 1) * (SHADES - 1)) / (steps - 1));
  }
}

/** Steps of one round size. */
export function evenScale(most: number, unit: Unit, least = 0): Scale {
  const step = unit === "share" ? 0.2 : stepFor(most - least, unit);
  const first = Math.floor(least / step);
  const count = unit === "share" ? 5 : Math.max(1, Math.ceil(most / step) - first);
  return new Scale(Array.from({ length: count + 1 }, (_, i) => tidy((first + i) * step)));
}

/**
 * Steps that each multiply the one before, for figures of very different sizes. Even steps up to
 * 1,300 would give 5 and 263 one colour.
 */
export function growingScale(values: (number | null)[], unit: Unit): Scale | undefined {
  const most = largest(values);
  const least = values.reduce((least: number, value) => Math.min(least, value || most), most);
  if (unit === "share" || most <= least * NARROW_RANGE) return undefined;
  const from = Math.max(least, finestStep(unit, most));
  const rounds = roundNumbers(unit, most);
  const distance = (a: number, b: number) => Math.abs(Math.log(a / b));
  const ticks = Array.from({ length: SHADES - 1 }, (_, step) => {
    const exact = from * (most / from) ** ((step + 1) / SHADES);
    return rounds.reduce((a, b) => (distance(b, exact) < distance(a, exact) ? b : a));
  });
  const { top } = evenScale(most, unit);
  return new Scale([0, ...new Set(ticks.filter((tick) => tick < most)), top]);
}

function roundNumbers(unit: Unit, most: number): number[] {
  const rounds = unit === "seconds" ? [...ROUND_SECONDS] : [];
  let power = unit === "seconds" ? 3600 : finestStep(unit, most);
  do {
    rounds.push(...ROUND_FACTORS.map((factor) => tidy(factor * power)));
    power *= 10;
  } while (power <= most);
  return rounds;
}

const tidy = (value: number) => Number(value.toPrecision(12));

function finestStep(unit: Unit, most: number): number {
  if (unit === "number" && most) return 10 ** Math.floor(Math.log10(most) - 3);
  return unit === "dollars" ? 0.01 : 1;
}

function stepFor(most: number, unit: Unit): number {
  const base = unit === "seconds" && most > 120 ? 60 : 1;
  const least = Math.max(most / base / SHADES, finestStep(unit, most));
  const power = 10 ** Math.floor(Math.log10(least));
  return base * power * ([1, 2, 3, 4, 5].find((factor) => factor * power >= least) ?? 10);
}
