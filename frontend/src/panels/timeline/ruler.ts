import { formatClock } from "../../ui/format";
import type { View } from "./zoom";

/** Round steps in seconds, each with the number of small ticks that divide it. */
const STEPS = [
  [0.1, 5],
  [0.2, 4],
  [0.5, 5],
  [1, 5],
  [2, 4],
  [5, 5],
  [10, 5],
  [15, 3],
  [30, 6],
  [60, 6],
  [120, 4],
  [300, 5],
  [600, 5],
  [900, 3],
  [1800, 6],
  [3600, 6],
];
const LABEL_ROOM_PX = 72;

export interface Tick {
  t: number;
  /** Small ticks have none. */
  label?: string;
}

/** The ticks for a view that is `width` pixels wide, starting at the label before its left edge. */
export function ticks({ start, span }: View, width: number): Tick[] {
  const least = (span * LABEL_ROOM_PX) / width;
  const [step, parts] = STEPS.find(([s]) => s >= least) ?? [Math.ceil(least / 3600) * 3600, 4];
  const first = Math.floor(start / step) * parts;
  const last = Math.floor(((start + span) / step) * parts);
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const t = ((first + index) * step) / parts;
    return index % parts ? { t } : { t, label: formatClock(t, step < 1 ? 1 : 0) };
  });
}
