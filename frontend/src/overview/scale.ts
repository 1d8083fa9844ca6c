import type { Unit } from "./figures";

/** How many shades the stylesheet has, besides the one for zero. */
const SHADES = 6;

/** Even steps of a round size from zero, shared by the colours, the legend and the chart's axis. */
export class Scale {
  readonly ticks: number[];
  readonly top: number;

  constructor(largest: number, unit: Unit) {
    const step = unit === "share" ? 0.2 : stepFor(largest, unit);
    const count = unit === "share" ? 5 : Math.max(1, Math.ceil(largest / step));
    this.ticks = Array.from({ length: count + 1 }, (_, i) => Number((i * step).toPrecision(12)));
    this.top = this.ticks[count];
  }

  /** Zero has shade 0 to itself. A step takes in its upper end. */
  shade(value: number): number {
    const step = this.ticks.filter((tick) => tick < value).length;
    const steps = this.ticks.length - 1;
    if (step >= steps) return SHADES;
    return step && 1 + Math.round(((step - 1) * (SHADES - 1)) / (steps - 1));
  }
}

function stepFor(largest: number, unit: Unit): number {
  const base = unit === "seconds" && largest > 120 ? 60 : 1;
  const least = Math.max(largest / base / SHADES, unit === "dollars" ? 0.01 : 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return base * power * ([1, 2, 3, 4, 5].find((factor) => factor * power >= least) ?? 10);
}
