/** The rules for setting `Playback.loop` by hand. */

import type { Playback } from "../../../../playback/playback";
import type { Span } from "../../../../playback/types";
import { clamp } from "../../../../ui/clamp";

/** In seconds. A shorter range would loop as a flicker. */
const SHORTEST = 0.1;

/** Which end of a range: its index in the span. */
export type End = 0 | 1;

/** Loops between two moments, in either order, as far as they lie in the hour. */
export function setRange(playback: Playback, ...moments: Span): void {
  const [first, last] = wholeHour(playback);
  const [start, end] = moments
    .map((t) => Math.round(clamp(t, first, last) * 1000) / 1000)
    .sort((a, b) => a - b);
  if (end - start >= SHORTEST) playback.loop.value = [start, end];
}

/** Puts one end at the playhead. The other stays, unless it would be on the wrong side. */
export function setEndAtPlayhead(playback: Playback, end: End): void {
  const t = playback.time.peek();
  const whole = wholeHour(playback);
  const other = (playback.loop.peek() ?? whole)[1 - end];
  const fits = end === 0 ? other > t : other < t;
  setRange(playback, t, fits ? other : whole[1 - end]);
}

/** Moves a range by some seconds, and keeps its length at the ends of the hour. */
export function slideRange(playback: Playback, [start, end]: Span, by: number): void {
  const [first, last] = wholeHour(playback);
  const shift = clamp(by, first - start, last - end);
  setRange(playback, start + shift, end + shift);
}

export function clearRange(playback: Playback): void {
  playback.loop.value = null;
}

function wholeHour(playback: Playback): Span {
  const { start, manifest } = playback.hour.peek();
  return [start, manifest.duration];
}
