/** Paints the ruler, the idle stretches and the lanes. */

import type { Span } from "../../../../playback/types";
import { clamp } from "../../../../ui/clamp";
import { formatDuration } from "../../../../ui/format";
import { type FilledLane, type Mark, rank, TONES } from "./lanes";
import { type Tick, ticks } from "./ruler";
import type { View } from "./zoom";

/** The ruler's height in CSS pixels. The lanes share the rest. */
export const RULER_PX = 20;
const THINNEST_MARK_PX = 2;
const IDLE_LABEL_ROOM_PX = 72;
const FAINT = 0.35;

export interface Picture {
  view: View;
  lanes: FilledLane[];
  idle: Span[];
}

/** A canvas, ready to be painted with one view. */
interface Sheet {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** Where the ruler ends and the lanes begin. */
  top: number;
  px(cssPixels: number): number;
  xAt(t: number): number;
  resolve(cssColor: string): string;
}

export function drawTimeline(canvas: HTMLCanvasElement, { view, lanes, idle }: Picture): void {
  const px = (cssPixels: number) => Math.round(cssPixels * devicePixelRatio);
  const [width, height] = [px(canvas.clientWidth), px(canvas.clientHeight)];
  Object.assign(canvas, { width, height });
  // The hint keeps this canvas off the GPU, where it would hold up the island.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen || width === 0) return;
  pen.font = `${px(10)}px ${getComputedStyle(canvas).fontFamily}`;

  const sheet: Sheet = {
    pen,
    width,
    height,
    top: px(RULER_PX),
    px,
    xAt: (t) => Math.round(((t - view.start) / view.span) * width),
    // A canvas cannot read the theme's variables, so the element resolves them.
    resolve(cssColor) {
      canvas.style.color = cssColor;
      return getComputedStyle(canvas).color;
    },
  };
  drawRuler(sheet, ticks(view, canvas.clientWidth));
  drawIdle(sheet, idle);
  drawLanes(sheet, lanes);
}

function drawRuler({ pen, width, top, px, xAt, resolve }: Sheet, marks: Tick[]): void {
  pen.fillStyle = resolve("var(--line)");
  pen.fillRect(0, top - px(1), width, px(1));
  for (const { t, label } of marks) {
    const length = px(label ? 16 : 4);
    pen.fillRect(xAt(t), top - length, px(1), length);
  }
  pen.fillStyle = resolve("var(--muted)");
  for (const { t, label } of marks) {
    const x = xAt(t) + px(4);
    if (label && x > 0 && x + pen.measureText(label).width <= width) pen.fillText(label, x, px(13));
  }
}

function drawIdle({ pen, width, height, top, px, xAt, resolve }: Sheet, idle: Span[]): void {
  const [shade, muted] = ["var(--idle)", "var(--muted)"].map(resolve);
  for (const [start, end] of idle) {
    const [left, right] = [clamp(xAt(start), 0, width), clamp(xAt(end), 0, width)];
    pen.fillStyle = shade;
    pen.fillRect(left, top, right - left, height);
    if (right - left < px(IDLE_LABEL_ROOM_PX)) continue;
    const label = `idle ${formatDuration(end - start)}`;
    pen.fillStyle = muted;
    pen.fillText(
      label,
      (left + right - pen.measureText(label).width) / 2,
      (top + height) / 2 + px(3),
    );
  }
}

function drawLanes(sheet: Sheet, lanes: FilledLane[]): void {
  const { pen, width, height, top, px, xAt, resolve } = sheet;
  const laneHeight = (height - top) / lanes.length;
  lanes.forEach(({ marks, color }, index) => {
    const [own, danger] = [color, "var(--danger)"].map(resolve);
    for (const { from, to, tone } of runs(rasterise(marks, xAt, width, px(THINNEST_MARK_PX)))) {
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
