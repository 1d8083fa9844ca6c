/** The words drawn over a picture. They look the same in either theme. */

import { wrap } from "../../../scene/wrap";
import type { Caption } from "./captions";

const PLATE = "#101416c8";
const INK = { plain: "#ffffff", chat: "#ffd9f3" };
const LINE_HEIGHT = 1.35;
const MOST_LINES = 3;
/** Each line takes its direction from its own first letter. */
const isolate = (text: string) => `\u2068${text}\u2069`;

export class Lettering {
  readonly #pen: CanvasRenderingContext2D;
  /** The size of the type, in pixels. */
  readonly #em: number;
  readonly #lines = new WeakMap<Caption, string[]>();

  constructor(pen: CanvasRenderingContext2D) {
    this.#pen = pen;
    this.#em = Math.sqrt(pen.canvas.width * pen.canvas.height) / 38;
    pen.font = `500 ${this.#em}px ${getComputedStyle(document.body).fontFamily}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
  }

  /** In the top left corner. */
  mark(text: string): void {
    const pen = this.#pen;
    pen.save();
    pen.scale(0.7, 0.7);
    this.#plate([text], this.#em + this.#widthOf([text]) / 2, this.#em, INK.plain);
    pen.restore();
  }

  /** Stacked from the bottom up. */
  captions(captions: Caption[]): void {
    const { width, height } = this.#pen.canvas;
    let top = height - this.#em * 0.6;
    for (const caption of captions) {
      const lines = this.#linesOf(caption);
      top -= this.#heightOf(lines) + this.#em * 0.3;
      this.#plate(lines, width / 2, top, caption.speaker ? INK.chat : INK.plain);
    }
  }

  #linesOf(caption: Caption): string[] {
    const { speaker, text } = caption;
    const fits = (line: string) => this.#widthOf([line]) < this.#pen.canvas.width * 0.88;
    const lines =
      this.#lines.get(caption) ?? wrap(speaker ? `${speaker}: ${text}` : text, fits, MOST_LINES);
    this.#lines.set(caption, lines);
    return lines;
  }

  #plate(lines: string[], center: number, top: number, ink: string): void {
    const [pen, em, width] = [this.#pen, this.#em, this.#widthOf(lines)];
    pen.fillStyle = PLATE;
    pen.beginPath();
    pen.roundRect(center - width / 2, top, width, this.#heightOf(lines), em * 0.35);
    pen.fill();
    pen.fillStyle = ink;
    lines.forEach((line, row) => {
      pen.fillText(isolate(line), center, top + em * (0.3 + (row + 0.5) * LINE_HEIGHT));
    });
  }

  #widthOf(lines: string[]): number {
    return Math.max(...lines.map((line) => this.#pen.measureText(line).width)) + this.#em * 1.2;
  }

  #heightOf(lines: string[]): number {
    return this.#em * (lines.length * LINE_HEIGHT + 0.5);
  }
}
