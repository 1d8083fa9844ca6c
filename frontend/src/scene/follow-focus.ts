import { MathUtils, Vector3 } from "three";
import type { Body } from "./body";

/** How high above the floor the camera looks. */
const LOOK_HEIGHT = 4.5;
/** A jump stays under this height; anything higher is a fall, which the camera goes along with. */
const JUMP_HEIGHT = 7;
/** A longer step between two pictures, in the user's own seconds, is a seek. */
const LONGEST_STEP = 0.6;
/** The agent can be this far from the focus before the camera backs away to keep it in view. */
const TOLERANCE = 5;

const _goal = new Vector3();

/** Where the follow camera looks. It moves with the frames alone, so a paused camera is still. */
export class FollowFocus {
  readonly point = new Vector3();
  /** How far to back away, because the agent is outrunning the focus. */
  retreat = 0;
  #t = Number.NaN;

  /**
   * Eases towards the body during playback at `speed`, and goes straight there otherwise.
   * Returns whether it moved.
   */
  track(body: Body, lowest: number, t: number, speed: number): boolean {
    const floor = Math.max(body.floor, body.feet - JUMP_HEIGHT, lowest);
    _goal.copy(body.position).y = floor + LOOK_HEIGHT;
    const elapsed = (t - this.#t) / speed;
    this.#t = t;
    if (!(elapsed >= 0 && elapsed < LONGEST_STEP)) {
      const moves = this.retreat > 0 || !this.point.equals(_goal);
      this.point.copy(_goal);
      this.retreat = 0;
      return moves;
    }
    // The faster the playback, the more the agent darts about and the calmer the camera must be.
    const responsiveness = Math.min(10 / Math.sqrt(speed), 10);
    const { point } = this;
    point.x = MathUtils.damp(point.x, _goal.x, responsiveness, elapsed);
    point.z = MathUtils.damp(point.z, _goal.z, responsiveness, elapsed);
    point.y = MathUtils.damp(point.y, _goal.y, responsiveness / 2, elapsed);
    const needed = Math.max(point.distanceTo(_goal) - TOLERANCE, 0) * 1.5;
    this.retreat = MathUtils.damp(this.retreat, needed, needed > this.retreat ? 4 : 0.7, elapsed);
    return elapsed > 0;
  }
}
