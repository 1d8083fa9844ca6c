/** The last index in `[from, to)` whose time is at or before `t`, or `from - 1` if none is. */
export function lastAtOrBefore(
  t: number,
  timeAt: (index: number) => number,
  from: number,
  to: number,
): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeAt(middle) <= t) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Which of the pieces that begin at `starts` holds `t`. The first also holds all before it. */
export function pieceAt(starts: readonly number[], t: number): number {
  return Math.max(
    0,
    lastAtOrBefore(t, (index) => starts[index], 0, starts.length),
  );
}
