/** A label's place in the picture, in pixels from the top left. */
export interface Placed {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * Moves labels off one another and keeps them inside the picture's top and sides.
 * Two that meet make room sideways, where each can still point at its owner; a crowd piles up.
 */
export function spread(labels: Placed[], pictureWidth: number): void {
  const row = labels.toSorted((a, b) => a.x + a.width / 2 - (b.x + b.width / 2));
  for (let index = 1; index < row.length; index++) {
    const [left, right] = [row[index - 1], row[index]];
    if (!overlap(left, right)) continue;
    const excess = left.x + left.width - right.x;
    // The wider gives way more, as it has more edge to point from.
    const share = Math.round((excess * left.width) / (left.width + right.width));
    left.x -= share;
    right.x += excess - share;
    const inward = Math.max(-left.x, 0) + Math.min(pictureWidth - right.x - right.width, 0);
    left.x += inward;
    right.x += inward;
  }

  const settled: Placed[] = [];
  for (const label of row) {
    label.x = Math.max(Math.min(label.x, pictureWidth - label.width), 0);
    const highest = settled.toSorted((a, b) => a.y - b.y);
    for (const other of highest.toSorted((a, b) => b.y + b.height - (a.y + a.height))) {
      if (overlap(label, other)) label.y = other.y - label.height;
    }
    // With no room above, it goes below.
    label.y = Math.max(label.y, 0);
    for (const other of highest) {
      if (overlap(label, other)) label.y = other.y + other.height;
    }
    settled.push(label);
  }
}

export function overlap(a: Placed, b: Placed): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
