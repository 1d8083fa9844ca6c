/** A rectangle of the picture, in pixels from the top left. */
export interface Placed {
  x: number;
  y: number;
  width: number;
  height: number;
  /** It is large enough to hide a player. */
  speech?: boolean;
}

/** The cost of moving a label one pixel: sideways within its width, beyond that, up, and down. */
const COSTS = { sliding: 0.3, straying: 2, rising: 1, sinking: 8 };
/** The cost of moving a label to the bottom of the picture, away from its owner. */
const SUBTITLE_COST = 300;
/** Beyond this many, labels stay where they are: no layout would make such a crowd readable. */
const MOST_MOVED = 32;

/**
 * Moves labels off one another, each as little as it can, and keeps them inside `room`.
 * Narrow ones choose first, since a wide one can slide aside and still point at its owner.
 * Speech also keeps off `bodies`, wherever there is room to.
 */
export function spread(labels: Placed[], room: Placed, bodies: readonly Placed[] = []): void {
  const settled: Placed[] = [];
  for (const label of labels.slice(0, MOST_MOVED).sort((a, b) => a.width - b.width)) {
    const { x, y, width, height } = label;
    const inside = (left: number, top: number) => ({
      x: Math.max(Math.min(left, room.x + room.width - width), room.x),
      y: Math.max(Math.min(top, room.y + room.height - height), room.y),
      width,
      height,
    });
    const home = inside(x, y);
    const foot = inside(x, Infinity);
    const cost = (place: Placed) =>
      Math.abs(place.x - x) * COSTS.sliding +
      Math.max(Math.abs(place.x - x) - width / 2, 0) * COSTS.straying +
      (place.y < home.y
        ? (home.y - place.y) * COSTS.rising
        : Math.min((place.y - home.y) * COSTS.sinking, SUBTITLE_COST + foot.y - place.y));
    const avoided = label.speech ? [...settled, ...bodies.slice(0, MOST_MOVED)] : settled;
    const places = avoided.flatMap((other) => [
      inside(other.x - width, y),
      inside(other.x + other.width, y),
      inside(x, other.y - height),
      inside(x, other.y + other.height),
    ]);
    const choices = [home, ...[foot, ...places].sort((a, b) => cost(a) - cost(b))];
    const clearOf = (others: readonly Placed[]) =>
      choices.find((place) => !others.some((other) => overlap(place, other)));
    settled.push(Object.assign(label, clearOf(avoided) ?? clearOf(settled) ?? home));
  }
}

/** Sets labels one above another, with the first at the foot of `room`. */
export function stackAtBottom(labels: Placed[], room: Placed): void {
  let top = room.y + room.height;
  for (const label of labels) {
    top -= label.height;
    label.y = top;
  }
}

export function overlap(a: Placed, b: Placed): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
