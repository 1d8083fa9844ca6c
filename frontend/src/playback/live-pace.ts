/** Keeps the playhead just behind a live edge that moves in steps, so that it never has to wait. */

/** Seconds of recording kept in hand for a step that comes late. */
const RESERVE = 0.08;
/** A longer step is a gap in the feed, which says nothing of its usual pace. */
const LONGEST_STEP = 1.5;
/** From further behind than this, the playhead jumps. */
const MOST_BEHIND = 1;
const SLOWEST = 0.5;

export class LivePace {
  #edge = Infinity;
  /** How far the edge usually moves at once, beyond what one frame plays. */
  #step = 0.15;

  /** Where the playhead belongs on average. */
  target(edge: number): number {
    return edge - this.#step / 2 - RESERVE;
  }

  /** Where a playhead at `t` is after some seconds. It plays a little faster or slower to keep up. */
  advance(t: number, seconds: number, edge: number): number {
    const step = edge - this.#edge;
    // A slow frame spans several steps, and needs no more in hand for that.
    const inHand = Math.max(step - seconds, 0);
    if (step > 0 && step < LONGEST_STEP) this.#step += (inHand - this.#step) / 4;
    this.#edge = edge;
    const behind = this.target(edge) - t - seconds;
    if (behind > MOST_BEHIND + this.#step) return this.target(edge);
    const speed = Math.max(1 + behind / Math.max(1, 4 * this.#step), SLOWEST);
    return Math.max(t, Math.min(t + seconds * speed, edge));
  }
}
