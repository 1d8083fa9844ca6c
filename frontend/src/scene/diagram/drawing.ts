/** Draws the flat parts of a diagram over one picture: outlines, paths, labels and the key. */

import type { Frame } from "../../playback/frame";
import type { Journey, Waypoint } from "../../playback/journeys";
import type { Vec3 } from "../../playback/types";
import { boxOf } from "../extent";
import { overlap, type Placed } from "../label-layout";
import { boundsOf, contains, type Point, placeCallouts, pointsBetween, within } from "./callouts";
import { type Diagram, describeMove, pathSoFar, roundLength } from "./diagram";
import { INK, type Pen } from "./pen";
import type { Projection } from "./projection";

/** For a thing that is the only one of its kind to move, such as the rock among the pins. */
const ACCENT = "#b3261e";
const AGENT = "#1746c2";
const MARGIN = 10;
/** A picture has a label for each so many square pixels. More could not be read. */
const AREA_PER_LABEL = 14_000;
/** The scale bar takes at most this share of the picture's width. */
const SCALE_SHARE = 0.2;
/** Labels feel for a path at points this many pixels apart, and at no more than so many. */
const PATH_SAMPLES = { spacing: 8, most: 600 };

interface Label {
  text: string;
  anchor: Point;
  color: string;
}

export class Drawing {
  readonly #taken: Placed[];
  readonly #things: Placed[] = [];
  readonly #lines: Point[] = [];
  readonly #labels: Label[] = [];

  /** `taken` is what the picture holds already, such as name tags. */
  constructor(
    private readonly pen: Pen,
    private readonly projection: Projection,
    private readonly frame: Frame,
    taken: readonly Placed[],
  ) {
    this.#taken = [...taken];
  }

  diagram(diagram: Diagram, keyOnTop: boolean): void {
    const { journeys, shows, span } = diagram;
    const begun = journeys.filter(({ path }) => path[0].t <= this.frame.t);
    for (const { path, quaternion, look } of shows.starts ? begun : []) {
      const corners = this.projection.outline(path[0].position, quaternion, look.size);
      this.pen.outline(corners);
      this.#keepClear(corners);
    }
    for (const journey of begun)
      this.#journey(journey, pathSoFar(journey, span, this.frame), diagram);
    for (let slot = 0; slot < this.frame.count; slot++) {
      const { anchored, player, visible } = this.frame.looks[slot];
      if (visible && (player || !anchored)) this.#keepClear(this.#outlineOf(this.frame, slot));
    }
    for (const tag of this.#taken) this.pen.wipe(tag);
    this.#key(diagram, begun.length > 0, keyOnTop);
    if (shows.names) this.#mesaNames(diagram.names);
  }

  label(text: string, position: Vec3, color = INK): void {
    const anchor = this.projection.point(position);
    if (anchor && contains(this.projection.picture, anchor))
      this.#labels.push({ text, anchor, color });
  }

  /** Sets the labels, once all that they must avoid is known. */
  finish(): void {
    const { pen } = this;
    const { width, height } = this.projection.picture;
    const labels = this.#labels.slice(0, Math.ceil((width * height) / AREA_PER_LABEL));
    const every = Math.ceil(this.#lines.length / PATH_SAMPLES.most);
    const places = placeCallouts(
      labels.map(({ text, anchor }) => ({ anchor, ...pen.sizeOf(text) })),
      {
        room: this.#room,
        taken: this.#taken,
        things: this.#things,
        lines: this.#lines.filter((_, index) => index % every === 0),
      },
    );
    const placed = labels.flatMap((label, index) => {
      const place = places[index];
      return place ? { ...label, place } : [];
    });
    for (const { anchor, place } of placed) pen.leader(anchor, place);
    for (const { text, place, color } of placed) pen.label(text, place, color);
  }

  get #room(): Placed {
    const { width, height } = this.projection.picture;
    return { x: MARGIN, y: MARGIN, width: width - 2 * MARGIN, height: height - 2 * MARGIN };
  }

  #journey(journey: Journey, path: Waypoint[], { journeys, shows, names }: Diagram): void {
    const { entity, look } = journey;
    const unique = !journeys.some((other) => other !== journey && other.look.role === look.role);
    const color = look.player ? AGENT : unique ? ACCENT : INK;
    if (shows.paths) this.#path(path, color);
    const end = path[path.length - 1].position;
    const move = describeMove(journey, end);
    if (!shows.distances || `${end}` === `${path[0].position}`) return;
    const name = unique && !look.player && names.get(entity);
    this.label(name ? `${name}: ${move}` : move, end, color);
  }

  #path(path: Waypoint[], color: string): void {
    let run: Point[] = [];
    for (const { position, teleport } of path) {
      const [point, last] = [this.projection.point(position), run.at(-1)];
      if (!point || teleport) {
        this.pen.path(run, color, false);
        if (point && last) this.pen.path([last, point], color, true);
        run = [];
      }
      if (!point) continue;
      run.push(point);
      this.#noteLine(point);
    }
    this.pen.path(run, color, false);
    if (run.length > 1) this.pen.arrowhead(run, color);
  }

  #noteLine(point: Point): void {
    const last = this.#lines.at(-1);
    const length = last ? Math.hypot(point.x - last.x, point.y - last.y) : Infinity;
    const count = Math.floor(length / PATH_SAMPLES.spacing);
    // A long step is the gap between two paths.
    this.#lines.push(...(last && count < 5 ? pointsBetween(last, point, count) : [point]));
  }

  #key({ before, journeys, shows, startLabel }: Diagram, begun: boolean, onTop: boolean): void {
    const { pen, projection } = this;
    const room = this.#room;
    const perMetre = shows.scale ? projection.pixelsPerMetre(levelOf(journeys)) : null;
    const metres = perMetre && roundLength((room.width * SCALE_SHARE) / perMetre);
    const where = projection.looksStraightDown ? "" : " at the centre";
    const key = {
      scale: metres ? { pixels: metres * perMetre, label: `${metres} m${where}` } : null,
      outlines: shows.starts && begun ? startLabel : null,
    };
    if (!key.scale && !key.outlines) return;
    const size = pen.sizeOfKey(key);
    const right = room.x + room.width - size.width;
    const bottom = { ...size, y: room.y + room.height - size.height };
    // Judged by the range's start and ends alone, so that the key stays put while things move.
    const ends = journeys.flatMap(
      ({ path }) => projection.point(path[path.length - 1].position) ?? [],
    );
    const bodies = [...Array(before.count).keys()].flatMap((slot) =>
      before.looks[slot].player ? boundsOf(this.#outlineOf(before, slot)) : [],
    );
    const hidden = (place: Placed) =>
      ends.filter((end) => contains(place, end)).length +
      bodies.filter((body) => overlap(place, body)).length;
    const [place] = onTop
      ? [{ ...size, x: right, y: room.y }]
      : [room.x, right].map((x) => ({ ...bottom, x })).sort((a, b) => hidden(a) - hidden(b));
    pen.key(key, place);
    this.#taken.push(place);
  }

  /** Each goes on a free part of its mesa's top, or else on its side. The highest choose first. */
  #mesaNames(names: Diagram["names"]): void {
    const { frame, projection, pen } = this;
    const mesas = [...Array(frame.count).keys()]
      .filter((slot) => frame.looks[slot].role === "Mesa" && frame.looks[slot].visible)
      .map((slot) => ({ name: names.get(frame.ids[slot]), box: boxOf(frame, slot) }))
      .sort((a, b) => b.box[1][1] - a.box[1][1]);
    const higher: Placed[] = [];
    for (const { name, box } of mesas) {
      const [min, max] = box;
      const at = (across: number, along: number) =>
        projection.point([
          min[0] + (max[0] - min[0]) * across,
          max[1],
          min[2] + (max[2] - min[2]) * along,
        ]);
      const size = pen.sizeOf(name ?? "", "place");
      const shares = [0.5, 0.3, 0.7, 0.12, 0.88];
      const spots = shares.flatMap((across) => shares.flatMap((along) => at(across, along) ?? []));
      const side = projection.point([
        (min[0] + max[0]) / 2,
        max[1] * 0.7 + min[1] * 0.3,
        (min[2] + max[2]) / 2,
      ]);
      if (side && !projection.looksStraightDown) spots.push(side);
      const place = spots
        .filter((spot) => !higher.some((top) => contains(top, spot)))
        .map(({ x, y }) => ({ ...size, x: x - size.width / 2, y: y - size.height / 2 }))
        .find(
          (spot) =>
            within(spot, this.#room) &&
            ![...this.#taken, ...this.#things].some((other) => overlap(spot, other)),
        );
      const corners = [at(0, 0), at(0, 1), at(1, 0), at(1, 1)].filter((corner) => corner !== null);
      if (projection.looksStraightDown) higher.push(boundsOf(corners));
      if (!name || !place) continue;
      pen.placeName(name, place);
      this.#taken.push(place);
    }
  }

  #outlineOf({ positions, quaternions, looks }: Frame, slot: number): Point[] {
    const [x, y, z] = positions.subarray(slot * 3);
    const turn = quaternions.subarray(slot * 4, slot * 4 + 4);
    return this.projection.outline([x, y, z], turn, looks[slot].size);
  }

  #keepClear(corners: Point[]): void {
    const bounds = boundsOf(corners);
    if (corners.length > 0 && overlap(bounds, this.projection.picture)) this.#things.push(bounds);
  }
}

/** The height at which the scale holds: the middle one of those at which things ended. */
function levelOf(journeys: readonly Journey[]): number {
  const heights = journeys.map(({ path }) => path[path.length - 1].position[1]);
  return heights.sort((a, b) => a - b)[(heights.length - 1) >> 1] ?? 0;
}
