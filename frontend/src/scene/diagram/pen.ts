/** The lines and lettering of a diagram. Each is dark on white, so that it prints in grey too. */

import type { Placed } from "../label-layout";
import { nearestPoint, type Point } from "./callouts";

export const INK = "#16202a";
const PAPER = "#ffffff";
const FAMILY = "Inter, system-ui, sans-serif";
const FONTS = { label: `600 11px ${FAMILY}`, place: `italic 600 12px ${FAMILY}` };
const LABEL = { height: 16, padding: 4 };
const TAG_RADIUS = 11;
const LEADER_GAP = 4;
const DASHES = [3, 2.5];
const ARROW = { length: 6, spread: 0.45 };
const KEY = { height: 26, padding: 9, swatch: 10, tick: 4 };

export interface Key {
  scale: { pixels: number; label: string } | null;
  /** What the dashed outlines stand for. */
  outlines: string | null;
}

export class Pen {
  readonly #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
    context.lineJoin = "round";
    context.textAlign = "left";
    context.textBaseline = "middle";
  }

  sizeOf(text: string, font: keyof typeof FONTS = "label") {
    this.#context.font = FONTS[font];
    return {
      width: this.#context.measureText(text).width + 2 * LABEL.padding,
      height: LABEL.height,
    };
  }

  path(points: readonly Point[], color: string, dashed: boolean): void {
    this.#trace(points);
    this.#stroke(`${PAPER}b0`, 3);
    this.#stroke(color, 1.4, dashed ? DASHES : []);
  }

  /** At the end of a path, unless that is too short to have a direction. */
  arrowhead(points: readonly Point[], color: string): void {
    const tip = points[points.length - 1];
    const from = points.findLast(({ x, y }) => Math.hypot(tip.x - x, tip.y - y) > ARROW.length);
    if (!from) return;
    const back = Math.atan2(from.y - tip.y, from.x - tip.x);
    const barbs = [back - ARROW.spread, back + ARROW.spread].map((angle) => ({
      x: tip.x + ARROW.length * Math.cos(angle),
      y: tip.y + ARROW.length * Math.sin(angle),
    }));
    this.#trace([tip, ...barbs, tip]);
    this.#stroke(PAPER, 1.6);
    this.#fill(color);
  }

  outline(corners: readonly Point[]): void {
    this.#trace([...corners, ...corners.slice(0, 1)]);
    this.#fill(`${PAPER}59`);
    this.#stroke(INK, 0.9, DASHES);
  }

  /** Wipes what has been drawn over a name tag. */
  wipe({ x, y, width, height }: Placed): void {
    const context = this.#context;
    context.save();
    context.globalCompositeOperation = "destination-out";
    context.beginPath();
    context.roundRect(x, y, width, height, TAG_RADIUS);
    this.#fill(PAPER);
    context.restore();
  }

  leader(anchor: Point, place: Placed): void {
    const end = nearestPoint(place, anchor);
    // It stops short, so as not to cover an arrowhead.
    const share = LEADER_GAP / Math.hypot(end.x - anchor.x, end.y - anchor.y);
    const [x, y] = [anchor.x + (end.x - anchor.x) * share, anchor.y + (end.y - anchor.y) * share];
    this.#trace([{ x, y }, end]);
    this.#stroke(PAPER, 1);
  }

  label(text: string, place: Placed, color: string): void {
    this.#plate(place);
    this.#write(text, place.x + LABEL.padding, place.y + place.height / 2, color);
  }

  placeName(text: string, { x, y, height }: Placed): void {
    const context = this.#context;
    Object.assign(context, { font: FONTS.place, strokeStyle: `${PAPER}d0`, lineWidth: 3 });
    context.setLineDash([]);
    context.strokeText(text, x + LABEL.padding, y + height / 2);
    context.fillStyle = INK;
    context.fillText(text, x + LABEL.padding, y + height / 2);
  }

  sizeOfKey({ scale, outlines }: Key) {
    const bar = scale ? scale.pixels + this.sizeOf(scale.label).width + KEY.padding : 0;
    const legend = outlines ? KEY.swatch + this.sizeOf(outlines).width + KEY.padding : 0;
    return { width: KEY.padding + bar + legend, height: KEY.height };
  }

  key({ scale, outlines }: Key, place: Placed): void {
    this.#plate(place);
    const y = place.y + place.height / 2;
    let x = place.x + KEY.padding;
    if (scale) {
      const [top, bottom, right] = [y - KEY.tick, y + KEY.tick / 2, x + scale.pixels];
      const ends = [x, right].map((side) => [top, bottom].map((level) => ({ x: side, y: level })));
      this.#trace([...ends[0], ...ends[1].reverse()]);
      this.#stroke(INK, 1.4);
      this.#write(scale.label, right + 1.5 * LABEL.padding, y, INK);
      x = right + this.sizeOf(scale.label).width + KEY.padding;
    }
    if (outlines) {
      this.#context.beginPath();
      this.#context.rect(x, y - KEY.swatch / 2, KEY.swatch, KEY.swatch);
      this.#stroke(INK, 0.9, DASHES);
      this.#write(outlines, x + KEY.swatch + 1.5 * LABEL.padding, y, INK);
    }
  }

  #plate({ x, y, width, height }: Placed): void {
    this.#context.beginPath();
    this.#context.roundRect(x, y, width, height, 3);
    this.#fill(PAPER);
  }

  #write(text: string, x: number, y: number, color: string): void {
    Object.assign(this.#context, { font: FONTS.label, fillStyle: color });
    this.#context.fillText(text, x, y + 0.5);
  }

  #trace(points: readonly Point[]): void {
    this.#context.beginPath();
    for (const { x, y } of points) this.#context.lineTo(x, y);
  }

  #stroke(color: string, width: number, dashes: number[] = []): void {
    Object.assign(this.#context, { strokeStyle: color, lineWidth: width });
    this.#context.setLineDash(dashes);
    this.#context.stroke();
  }

  #fill(color: string): void {
    this.#context.fillStyle = color;
    this.#context.fill();
  }
}
