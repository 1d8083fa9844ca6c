/** Paints name tags, speech bubbles and signs into one canvas, so that they take one draw call. */

import { playerColor } from "./player-color";
import type { Tag } from "./tags";
import { wrap } from "./wrap";

/** Lengths here are in a label's own pixels, which the density turns into the canvas's. */
const FAMILY = "Inter, system-ui, sans-serif";
const TITLE = `600 12px ${FAMILY}`;
const SPEECH = `13px ${FAMILY}`;
const LINE = 17;
const PADDING = 9;
/** Room around a label for its outline. */
const RIM = 2;
const TAIL = 6;
/** How far the tail reaches up into its label, to hide the outline there. */
export const TAIL_OVERLAP = RIM + 1;
const ATLAS_WIDTH = 2048;
const MOST_LINES = 6;
const WIDEST_LINE = 230;
/** More than a bubble has room for. */
const MOST_LETTERS = 600;
const DARK = "#1d2125";
const LIGHT = "#ffffff";
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export type Cell = [x: number, y: number, width: number, height: number];
type Context = CanvasRenderingContext2D;

interface Label {
  color: string | null;
  rows: { text: string; font: string }[];
  /** Which side its text starts from. */
  align: "center" | "left" | "right";
  width: number;
  height: number;
}

/** Resizes the canvas to hold the tags, and returns two cells for each: its label and its tail. */
export function paintAtlas(
  context: Context,
  tags: Tag[],
  density: number,
  pictureWidth: number,
): Cell[] {
  const labels = tags.map((tag) => compose(context, tag, pictureWidth / density));
  const sizes = labels.flatMap(({ width, height }) => [
    [width, height],
    [2 * (TAIL + RIM), TAIL + RIM + 1],
  ]);
  const cells = pack(sizes.map((size) => size.map((length) => Math.ceil(length * density))));
  context.canvas.width = Math.max(1, ...cells.map(([x, , width]) => x + width));
  context.canvas.height = Math.max(1, ...cells.map(([, y, , height]) => y + height));
  cells.forEach(([x, y], index) => {
    const label = labels[index >> 1];
    context.setTransform(density, 0, 0, density, x, y);
    context.fillStyle = label.color ? LIGHT : DARK;
    context.strokeStyle = label.color ?? DARK;
    context.lineWidth = 3;
    context.lineJoin = "round";
    (index % 2 ? paintTail : paintLabel)(context, label);
  });
  return cells;
}

function compose(context: Context, tag: Tag, pictureWidth: number): Label {
  const { name, lines, speech, subtitleLines } = tag;
  const widest = subtitleLines
    ? pictureWidth - 5 * PADDING
    : Math.min(WIDEST_LINE, pictureWidth / 2 - 3 * PADDING);
  const measure = (text: string, font: string) => {
    context.font = font;
    return context.measureText(text).width;
  };
  const rowsOf = (whole: string, font: string, most: number) =>
    wrap(whole.slice(0, MOST_LETTERS), (line) => measure(line, font) <= widest, most).map(
      (text) => ({ text, font }),
    );
  const titles = [...(name === undefined ? [] : [name]), ...lines].slice(0, MOST_LINES);
  const rows = subtitleLines
    ? rowsOf(`${name}: ${speech}`, SPEECH, subtitleLines)
    : [
        ...titles.flatMap((title) => rowsOf(title, TITLE, 1)),
        ...(speech ? rowsOf(speech, SPEECH, MOST_LINES) : []),
      ];
  return {
    color: name === undefined ? null : playerColor(name),
    rows,
    align: speech ? (RIGHT_TO_LEFT.test(speech) ? "right" : "left") : "center",
    width: Math.max(...rows.map(({ text, font }) => measure(text, font))) + 2 * (PADDING + RIM),
    height: rows.length * LINE + 2 * RIM + (speech && !subtitleLines ? 11 : 2),
  };
}

/** Lays out boxes in rows, like words on a page. */
function pack(sizes: number[][]): Cell[] {
  let x = 0;
  let y = 0;
  let bottom = 0;
  return sizes.map(([width, height]) => {
    if (x + width > ATLAS_WIDTH) [x, y] = [0, bottom];
    x += width;
    bottom = Math.max(bottom, y + height);
    return [x - width, y, width, height];
  });
}

function paintLabel(context: Context, { color, rows, align, width, height }: Label): void {
  context.beginPath();
  context.roundRect(RIM, RIM, width - 2 * RIM, height - 2 * RIM, PADDING);
  context.stroke();
  context.fill();

  const x = { left: PADDING + RIM, center: width / 2, right: width - PADDING - RIM }[align];
  const top = (height - rows.length * LINE) / 2;
  context.textAlign = align;
  context.direction = align === "right" ? "rtl" : "ltr";
  context.textBaseline = "middle";
  rows.forEach(({ text, font }, row) => {
    const heading = align !== "center" && font === TITLE;
    context.font = font;
    context.fillStyle = color
      ? heading
        ? `color-mix(in srgb, ${color} 75%, ${DARK})`
        : DARK
      : LIGHT;
    context.fillText(text, x, top + (row + 0.54) * LINE);
  });
}

function paintTail(context: Context): void {
  context.beginPath();
  context.moveTo(RIM + 1, 2);
  context.lineTo(RIM + TAIL, TAIL + 1);
  context.lineTo(RIM + 2 * TAIL - 1, 2);
  context.stroke();
  context.lineTo(RIM + 2 * TAIL + 1, 0);
  context.lineTo(RIM - 1, 0);
  context.fill();
}
