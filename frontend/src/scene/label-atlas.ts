/** Paints name tags and floating labels into one canvas, so that they take one draw call. */

import type { Look } from "../playback/types";
import { playerColor } from "./player-color";

/** Canvas pixels to a CSS pixel. */
export const ATLAS_DENSITY = 2;
const FONT = `600 ${13 * ATLAS_DENSITY}px Inter, system-ui, sans-serif`;
const LINE = 17 * ATLAS_DENSITY;
const PADDING = 8 * ATLAS_DENSITY;
const POINTER = 5 * ATLAS_DENSITY;
const GAP = 2 * ATLAS_DENSITY;
const ATLAS_WIDTH = 2048;
const MOST_LINES = 6;
const MOST_LETTERS = 32;

export type Cell = [x: number, y: number, width: number, height: number];

/** Resizes the canvas to hold a label for each look, and returns where each one is. */
export function paintAtlas(pen: CanvasRenderingContext2D, looks: Look[]): Cell[] {
  const texts = looks.map(linesOf);
  pen.font = FONT;
  const cells = pack(
    texts.map((lines) => {
      const widest = Math.max(...lines.map((line) => pen.measureText(line).width));
      const width = Math.min(2 * Math.ceil(widest / 2 + PADDING + GAP), ATLAS_WIDTH);
      return [width, lines.length * LINE + PADDING / 2 + POINTER + 2 * GAP];
    }),
  );
  pen.canvas.width = Math.max(1, ...cells.map(([x, , width]) => x + width));
  pen.canvas.height = Math.max(1, ...cells.map(([, y, , height]) => y + height));
  cells.forEach((cell, index) => {
    const { player } = looks[index];
    paintLabel(pen, cell, texts[index], player && playerColor(player.name));
  });
  return cells;
}

function linesOf({ player, label = [] }: Look): string[] {
  return [...(player ? [player.name] : []), ...label].slice(0, MOST_LINES).map((line) => {
    const letters = [...line];
    return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : line;
  });
}

/** Lays out boxes in rows, like words on a page. */
function pack(sizes: [width: number, height: number][]): Cell[] {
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

function paintLabel(
  pen: CanvasRenderingContext2D,
  [x, y, width, height]: Cell,
  lines: string[],
  color?: string,
): void {
  const middle = x + width / 2;
  const tip = y + height - GAP;
  pen.beginPath();
  pen.roundRect(x + GAP, y + GAP, width - 2 * GAP, height - 2 * GAP - POINTER, PADDING);
  pen.moveTo(middle - POINTER, tip - POINTER);
  pen.lineTo(middle + POINTER, tip - POINTER);
  pen.lineTo(middle, tip);
  pen.closePath();
  pen.strokeStyle = color ?? "transparent";
  pen.lineWidth = 1.5 * GAP;
  pen.lineJoin = "round";
  pen.stroke();
  pen.fillStyle = color ? "#ffffff" : "#1d2125c0";
  pen.fill();

  pen.font = FONT;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = color ? "#1d2125" : "#ffffff";
  lines.forEach((line, row) => {
    pen.fillText(line, middle, y + GAP + PADDING / 4 + (row + 0.54) * LINE, width - 2 * PADDING);
  });
}
