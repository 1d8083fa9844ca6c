import { formatClock } from "../../../../ui/format";
import type { View } from "./zoom";

/** Round distances between labels, in seconds. */
const STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const LABEL_ROOM_PX = 72;

export interface Tick {
  t: number;
  /** Small ticks have none. */
  label?: string;
}

/** The ticks for a view that is `width` pixels wide, starting at the label before its left edge. */
export function ticks({ start, span }: View, width: number): Tick[] {
  const least = (span * LABEL_ROOM_PX) / width;
  const step = STEPS.find((round) => round >= least) ?? Math.ceil(least / 3600) * 3600;
  // Small ticks fall on round times too: thirds of 15 or 30, and halves of the rest.
  const parts = [15, 30, 900, 1800].includes(step) ? 3 : 2;
  const first = Math.floor(start / step) * parts;
  const last = Math.floor(((start + span) / step) * parts);
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const t = ((first + index) * step) / parts;
    return index % parts ? { t } : { t, label: formatClock(t, step < 1 ? 1 : 0) };
  });
}
