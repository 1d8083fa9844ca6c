/** Draws captions over a video frame or picture. They look the same in either theme. */

import { wrap } from "../../../scene/wrap";
import type { Caption } from "./captions";

const BACKGROUND = "#101416c8";
const TEXT_COLORS = { plain: "#ffffff", chat: "#ffd9f3" };
const LINE_HEIGHT = 1.35;
const MOST_LINES = 3;
/** Each line takes its direction from its own first letter. */
const isolate = (text: string) => `\u2068${text}\u2069`;

export class CaptionPainter {
  readonly #context: CanvasRenderingContext2D;
  /** The size of the type, in pixels. */
  readonly #em: number;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
    this.#em = Math.sqrt(context.canvas.width * context.canvas.height) / 38;
    context.font = `500 ${this.#em}px ${getComputedStyle(document.body).fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** In the top left corner. */
  cornerLabel(text: string): void {
    const context = this.#context;
    context.save();
    context.scale(0.7, 0.7);
    this.#paintBox([text], this.#em + this.#widthOf([text]) / 2, this.#em, TEXT_COLORS.plain);
    context.restore();
  }

  /** Stacked from the bottom up. */
  captions(captions: Caption[]): void {
    const { width, height } = this.#context.canvas;
    let top = height - this.#em * 0.6;
    for (const caption of captions) {
      const lines = this.#linesOf(caption);
      top -= this.#heightOf(lines) + this.#em * 0.3;
      this.#paintBox(lines, width / 2, top, caption.speaker ? TEXT_COLORS.chat : TEXT_COLORS.plain);
    }
  }

  #linesOf({ speaker, text }: Caption): string[] {
    const fits = (line: string) => this.#widthOf([line]) < this.#context.canvas.width * 0.88;
    return wrap(speaker ? `${speaker}: ${text}` : text, fits, MOST_LINES);
  }

  #paintBox(lines: string[], center: number, top: number, color: string): void {
    const [context, em, width] = [this.#context, this.#em, this.#widthOf(lines)];
    context.fillStyle = BACKGROUND;
    context.beginPath();
    context.roundRect(center - width / 2, top, width, this.#heightOf(lines), em * 0.35);
    context.fill();
    context.fillStyle = color;
    lines.forEach((line, row) => {
      context.fillText(isolate(line), center, top + em * (0.3 + (row + 0.5) * LINE_HEIGHT));
    });
  }

  #widthOf(lines: string[]): number {
    return Math.max(...lines.map((line) => this.#context.measureText(line).width)) + this.#em * 1.2;
  }

  #heightOf(lines: string[]): number {
    return this.#em * (lines.length * LINE_HEIGHT + 0.5);
  }
}
