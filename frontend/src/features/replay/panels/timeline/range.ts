/** The rules for setting `Player.loop` by hand. */

import type { Player } from "../../../../playback/player";
import type { Span } from "../../../../playback/types";
import { clamp } from "../../../../ui/clamp";

/** In seconds. A shorter range would loop as a flicker. */
const SHORTEST = 0.1;

/** Which end of a range: its index in the span. */
export type End = 0 | 1;

/** Loops between two moments, in either order, as far as they lie in the hour. */
export function setRange(player: Player, ...moments: Span): void {
  const [first, last] = wholeHour(player);
  const [start, end] = moments
    .map((t) => Math.round(clamp(t, first, last) * 1000) / 1000)
    .sort((a, b) => a - b);
  if (end - start >= SHORTEST) player.loop.value = [start, end];
}

/** Puts one end at the playhead. The other stays, unless it would be on the wrong side. */
export function markEnd(player: Player, end: End): void {
  const t = player.time.peek();
  const whole = wholeHour(player);
  const other = (player.loop.peek() ?? whole)[1 - end];
  const fits = end === 0 ? other > t : other < t;
  setRange(player, t, fits ? other : whole[1 - end]);
}

/** Moves a range by some seconds, and keeps its length at the ends of the hour. */
export function slideRange(player: Player, [start, end]: Span, by: number): void {
  const [first, last] = wholeHour(player);
  const shift = clamp(by, first - start, last - end);
  setRange(player, start + shift, end + shift);
}

export function clearRange(player: Player): void {
  player.loop.value = null;
}

function wholeHour(player: Player): Span {
  const { start, manifest } = player.hour.peek();
  return [start, manifest.duration];
}
