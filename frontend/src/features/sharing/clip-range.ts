/** What a clip or a video shows, and how its times are typed. */

import type { CameraMode, Span } from "../../playback/types";
import { formatClock } from "../../ui/format";

export interface ClipRange {
  range: Span;
  camera: CameraMode;
  /** Where the camera has been put, or null for where its mode puts it. */
  pose: string | null;
  speed: number;
  /** What is drawn over the island, as a replay's query string. Null for a bare island. */
  marks: string | null;
}

const DEFAULT_LENGTH = 20;
const CLOCK = /^(\d{1,6}:){0,2}\d{1,6}(\.\d{1,3})?$/;

/** From the playhead on, or up to the hour's end if that is near. */
export function defaultRange(t: number, duration: number): Span {
  const start = Math.max(Math.min(Math.floor(t), Math.floor(duration - DEFAULT_LENGTH / 2)), 0);
  return [start, Math.min(start + DEFAULT_LENGTH, duration)];
}

/** Seconds, from `754.2`, `12:34.2` or `1:02:03`. Null for anything else. */
export function parseClock(text: string): number | null {
  const plain = text.normalize("NFKC").trim().replace(",", ".");
  if (!CLOCK.test(plain)) return null;
  const seconds = plain.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return Math.round(seconds * 1000) / 1000;
}

/** With just the decimals that `parseClock` needs to give `t` back. */
export function exactClock(t: number): string {
  return formatClock(t, 3).replace(/\.?0{1,3}$/, "");
}

/** The range that two typed times stand for, or what is wrong with them. */
export function parseRange(texts: readonly string[], duration: number): Span | string {
  const [start, end] = texts.map(parseClock);
  if (start === null || end === null) return "Write a time as 12:34.5, or in seconds.";
  if (start >= duration) return `This hour ends at ${exactClock(duration)}.`;
  if (end <= start) return "The end must be after the start.";
  return [start, Math.min(end, duration)];
}

/** How long the range takes to play at its speed, in seconds. */
export function runningTime({ range: [start, end], speed }: ClipRange): number {
  return (end - start) / speed;
}
