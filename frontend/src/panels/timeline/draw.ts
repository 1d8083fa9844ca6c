/** Paints the ruler, the idle stretches and the lanes. All lengths are in device pixels. */

import type { Span } from "../../playback/types";
import { clamp } from "../../ui/clamp";
import { type FilledLane, type Mark, rank, TONES } from "./lanes";
import { ticks } from "./ruler";
import type { View } from "./zoom";

/** The ruler's height in CSS pixels. The lanes share the rest. */
export const RULER_PX = 20;
const THINNEST_MARK_PX = 2;
const FAINT = 0.35;

export interface Picture {
  view: View;
  lanes: FilledLane[];
  idle: Span[];
}

export function drawTimeline(canvas: HTMLCanvasElement, { view, lanes, idle }: Picture): void {
  const scale = devicePixelRatio;
  const width = Math.round(canvas.clientWidth * scale);
  const height = Math.round(canvas.clientHeight * scale);
  const pen = Object.assign(canvas, { width, height }).getContext("2d");
  if (!pen || width === 0) return;

  const xAt = (t: number) => Math.round(((t - view.start) / view.span) * width);
  const top = Math.round(RULER_PX * scale);
  const hairline = Math.max(1, Math.floor(scale));
  // A canvas cannot read the theme's variables, so the element resolves them.
  const resolve = (color: string) => {
    canvas.style.color = color;
    return getComputedStyle(canvas).color;
  };
  const [line, muted, danger] = ["var(--line)", "var(--muted)", "var(--danger)"].map(resolve);

  pen.fillStyle = resolve("var(--idle)");
  for (const [start, end] of idle) pen.fillRect(xAt(start), top, xAt(end) - xAt(start), height);

  pen.font = `${10 * scale}px ${getComputedStyle(canvas).fontFamily}`;
  for (const { t, label } of ticks(view, canvas.clientWidth)) {
    const x = xAt(t);
    pen.fillStyle = line;
    if (!label) pen.fillRect(x, top - 4 * scale, hairline, 4 * scale);
    else {
      pen.fillRect(x, 4 * scale, hairline, height);
      pen.fillStyle = muted;
      const fits = x >= 0 && x + 4 * scale + pen.measureText(label).width <= width;
      if (fits) pen.fillText(label, x + 4 * scale, 13 * scale);
    }
  }
  pen.fillStyle = line;
  pen.fillRect(0, top - hairline, width, hairline);

  const laneHeight = (height - top) / lanes.length;
  lanes.forEach(({ marks, color }, index) => {
    const own = resolve(color);
    const columns = rasterise(marks, xAt, width, Math.round(THINNEST_MARK_PX * scale));
    for (const { from, to, tone } of runs(columns)) {
      // A failure stands taller too, so that colour is not its only sign.
      const inset = laneHeight * (tone === "alert" ? 0.06 : 0.22);
      const y = Math.round(top + index * laneHeight + inset);
      pen.fillStyle = tone === "alert" ? danger : own;
      pen.globalAlpha = tone === "faint" ? FAINT : 1;
      pen.fillRect(from, y, to - from, Math.round(laneHeight - 2 * inset));
    }
  });
}

/**
 * For each column of pixels, 0 or one more than the rank of its strongest mark.
 * However many marks there are, a lane then takes at most one rectangle a column.
 */
export function rasterise(
  marks: Mark[],
  xAt: (t: number) => number,
  width: number,
  thinnest: number,
): Uint8Array {
  const columns = new Uint8Array(width);
  for (const mark of marks) {
    const [left, right] = [xAt(mark.start), xAt(mark.end)];
    if (right < 0 || left > width) continue;
    const from = clamp(left, 0, width - thinnest);
    // The last column stays clear, to part a mark from one that follows at once.
    const to = clamp(right - 1, from + thinnest, width);
    const strength = rank(mark) + 1;
    for (let x = from; x < to; x++) columns[x] = Math.max(columns[x], strength);
  }
  return columns;
}

function* runs(columns: Uint8Array): Generator<{ from: number; to: number; tone: Mark["tone"] }> {
  for (let from = 0, to = 1; to <= columns.length; to++) {
    if (columns[to] === columns[from]) continue;
    if (columns[from]) yield { from, to, tone: TONES[columns[from] - 1] };
    from = to;
  }
}
