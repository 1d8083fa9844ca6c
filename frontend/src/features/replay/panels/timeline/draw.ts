/** Paints the ruler, the idle stretches and the lanes. */

import type { Span } from "../../../../playback/types";
import { clamp } from "../../../../ui/clamp";
import { formatDuration } from "../../../../ui/format";
import { type FilledLane, type LaneItem, rank, TONES } from "./lanes";
import { type Tick, ticks } from "./ruler";
import type { View } from "./zoom";

/** The ruler's height in CSS pixels. The lanes share the rest. */
export const RULER_PX = 20;
const MIN_ITEM_PX = 2;
const IDLE_LABEL_ROOM_PX = 72;
const FAINT = 0.35;

interface TimelineContent {
  view: View;
  lanes: FilledLane[];
  idle: Span[];
}

/** A canvas with its size and the helpers for drawing one view. */
interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** Where the ruler ends and the lanes begin. */
  top: number;
  px(cssPixels: number): number;
  xAt(t: number): number;
  resolve(cssColor: string): string;
}

export function drawTimeline(
  canvas: HTMLCanvasElement,
  { view, lanes, idle }: TimelineContent,
): void {
  const px = (cssPixels: number) => Math.round(cssPixels * devicePixelRatio);
  const [width, height] = [px(canvas.clientWidth), px(canvas.clientHeight)];
  Object.assign(canvas, { width, height });
  // The hint keeps this canvas off the GPU, where it would hold up the island.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context || width === 0) return;
  context.font = `${px(10)}px ${getComputedStyle(canvas).fontFamily}`;

  const surface: Surface = {
    context,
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
  drawRuler(surface, ticks(view, canvas.clientWidth));
  drawIdle(surface, idle);
  drawLanes(surface, lanes);
}

function drawRuler({ context, width, top, px, xAt, resolve }: Surface, all: Tick[]): void {
  context.fillStyle = resolve("var(--line)");
  context.fillRect(0, top - px(1), width, px(1));
  for (const { t, label } of all) {
    const length = px(label ? 16 : 4);
    context.fillRect(xAt(t), top - length, px(1), length);
  }
  context.fillStyle = resolve("var(--muted)");
  for (const { t, label } of all) {
    const x = xAt(t) + px(4);
    if (label && x > 0 && x + context.measureText(label).width <= width)
      context.fillText(label, x, px(13));
  }
}

function drawIdle({ context, width, height, top, px, xAt, resolve }: Surface, idle: Span[]): void {
  const [shade, muted] = ["var(--idle)", "var(--muted)"].map(resolve);
  for (const [start, end] of idle) {
    const [left, right] = [clamp(xAt(start), 0, width), clamp(xAt(end), 0, width)];
    context.fillStyle = shade;
    context.fillRect(left, top, right - left, height);
    if (right - left < px(IDLE_LABEL_ROOM_PX)) continue;
    const label = `idle ${formatDuration(end - start)}`;
    context.fillStyle = muted;
    context.fillText(
      label,
      (left + right - context.measureText(label).width) / 2,
      (top + height) / 2 + px(3),
    );
  }
}

function drawLanes(surface: Surface, lanes: FilledLane[]): void {
  const { context, width, height, top, px, xAt, resolve } = surface;
  const laneHeight = (height - top) / lanes.length;
  lanes.forEach(({ items, color }, index) => {
    const [own, danger] = [color, "var(--danger)"].map(resolve);
    for (const { from, to, tone } of runs(rasterise(items, xAt, width, px(MIN_ITEM_PX)))) {
      // A failure stands taller too, so that colour is not its only sign.
      const inset = laneHeight * (tone === "alert" ? 0.06 : 0.22);
      const y = Math.round(top + index * laneHeight + inset);
      context.fillStyle = tone === "alert" ? danger : own;
      context.globalAlpha = tone === "faint" ? FAINT : 1;
      context.fillRect(from, y, to - from, Math.round(laneHeight - 2 * inset));
    }
  });
}

/**
 * For each pixel column, 0 or one more than the rank of its strongest item. A lane then draws at
 * most one rectangle a column.
 */
export function rasterise(
  items: LaneItem[],
  xAt: (t: number) => number,
  width: number,
  thinnest: number,
): Uint8Array {
  const columns = new Uint8Array(width);
  for (const item of items) {
    const [left, right] = [xAt(item.start), xAt(item.end)];
    if (right < 0 || left > width) continue;
    const from = clamp(left, 0, width - thinnest);
    // The last column stays empty, to separate adjacent items.
    const to = clamp(right - 1, from + thinnest, width);
    const strength = rank(item) + 1;
    for (let x = from; x < to; x++) columns[x] = Math.max(columns[x], strength);
  }
  return columns;
}

function* runs(
  columns: Uint8Array,
): Generator<{ from: number; to: number; tone: LaneItem["tone"] }> {
  for (let from = 0, to = 1; to <= columns.length; to++) {
    if (columns[to] === columns[from]) continue;
    if (columns[from]) yield { from, to, tone: TONES[columns[from] - 1] };
    from = to;
  }
}
