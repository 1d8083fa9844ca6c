/** Finds room for labels beside what they are about. Lengths are in a label's own pixels. */

import { overlap, type Placed } from "../label-layout";

export interface Point {
  x: number;
  y: number;
}

export interface Callout {
  anchor: Point;
  width: number;
  height: number;
}

export interface Surroundings {
  room: Placed;
  /** No label may touch these. */
  taken: readonly Placed[];
  /** Labels keep off these where they can. */
  things: readonly Placed[];
  /** Points along the lines that are drawn, which matter less. */
  lines: readonly Point[];
}

const REACHES = [12, 20, 30, 44, 62, 86, 120, 170];
const DIRECTIONS = 16;
const GAP = 2;
/** What a label would go further to avoid, in pixels. */
const COSTS = { thing: 90, line: 7, crossedLabel: 120, crossedLeader: 120, crossedThing: 25 };
const LEADER_SAMPLES = 8;

/** A place for each label, or null if there is no room. Earlier ones choose first. */
export function placeCallouts(
  callouts: readonly Callout[],
  { room, taken, things, lines }: Surroundings,
): (Placed | null)[] {
  const labels = [...taken];
  const leaders: Point[][] = [];
  return callouts.map((callout) => {
    const { anchor } = callout;
    const others = things.filter((thing) => !contains(thing, anchor));
    let best: { place: Placed; cost: number } | undefined;
    for (const { place, reach } of placesAround(callout)) {
      if (best && reach >= best.cost) break;
      const padded = grown(place, GAP);
      if (!within(place, room) || labels.some((other) => overlap(padded, other))) continue;
      const leader = pointsBetween(anchor, nearestPoint(place, anchor));
      const crosses = (box: Placed) => leader.some((point) => contains(box, point));
      const covers = (point: Point) => contains(padded, point);
      const cost =
        reach +
        COSTS.thing * things.filter((thing) => overlap(padded, thing)).length +
        COSTS.line * lines.filter(covers).length +
        COSTS.crossedLabel *
          (labels.filter(crosses).length + leaders.filter((other) => other.some(covers)).length) +
        COSTS.crossedLeader * leaders.filter((other) => intersect(other, leader)).length +
        COSTS.crossedThing * others.filter(crosses).length;
      if (!best || cost < best.cost) best = { place, cost };
    }
    if (!best) return null;
    labels.push(best.place);
    leaders.push(pointsBetween(anchor, nearestPoint(best.place, anchor)));
    return best.place;
  });
}

/** Where a line from `point` meets a label. */
export function nearestPoint({ x, y, width, height }: Placed, point: Point): Point {
  return {
    x: Math.min(Math.max(point.x, x), x + width),
    y: Math.min(Math.max(point.y, y), y + height),
  };
}

export function contains(box: Placed, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;
}

export function within(inner: Placed, { x, y, width, height }: Placed): boolean {
  const [right, bottom] = [inner.x + inner.width, inner.y + inner.height];
  return inner.x >= x && inner.y >= y && right <= x + width && bottom <= y + height;
}

export function boundsOf(points: readonly Point[]): Placed {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function pointsBetween(from: Point, to: Point, count = LEADER_SAMPLES): Point[] {
  return Array.from({ length: count }, (_, index) => ({
    x: from.x + ((to.x - from.x) * (index + 1)) / count,
    y: from.y + ((to.y - from.y) * (index + 1)) / count,
  }));
}

/** Nearest first. Each has its edge, not its middle, at that reach from the anchor. */
function* placesAround({ anchor, width, height }: Callout) {
  for (const reach of REACHES) {
    for (let step = 0; step < DIRECTIONS; step++) {
      const angle = (step / DIRECTIONS) * 2 * Math.PI;
      const [across, down] = [Math.cos(angle), -Math.sin(angle)];
      const toEdge = 0.5 / Math.max(Math.abs(across), Math.abs(down));
      const x = anchor.x + across * (reach + toEdge * width) - width / 2;
      const y = anchor.y + down * (reach + toEdge * height) - height / 2;
      yield { place: { x, y, width, height }, reach };
    }
  }
}

/** Whether two straight lines cross. Each is given as points along it. */
function intersect(one: Point[], other: Point[]): boolean {
  const straddles = ([a, b]: Point[], line: Point[]) => {
    const side = ({ x, y }: Point) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
    return side(line[0]) * side(line[line.length - 1]) < 0;
  };
  return straddles(one, other) && straddles(other, one);
}

function grown({ x, y, width, height }: Placed, by: number): Placed {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}
