/**
 * What happened in an hour and which tool call did it: the answer of `H/explanation`.
 * Times are seconds on the hour's clock. Lists are in time order.
 */

import type { Vec3 } from "./types";

export type Box = readonly [min: Vec3, max: Vec3];

export type EventKind =
  "jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit";

/**
 * Why no tool call is named as the cause.
 * - `background`: a script that an earlier call left running may have sent it.
 * - `overlap`: several calls were running.
 * - `no_call`: no call was running.
 * - `clock`: the two clocks disagree, and too little ties them together here.
 * - `player`: it is not known which player this agent is.
 */
export type Doubt = "background" | "overlap" | "no_call" | "clock" | "player";

/** Another player's doings have no `entry` and no `doubt`. */
export interface Cause {
  /** The tool call behind it, only where that is certain. */
  entry: number | null;
  doubt?: Doubt;
  /** The calls that it may have been. */
  candidates?: number[];
}

export interface WorldEvent extends Cause {
  /** Its place among the hour's events, from 0. */
  id: number;
  kind: EventKind;
  t: number;
  /** A tower's end is when it stopped standing whole. */
  end: number;
  /** "Threw Block_4, 19.6 high and 3.1 far". It leaves out who did it. */
  text: string;
  /** What it is about. For a jump, the body; for a summit, the part and then the body. */
  entities: number[];
  /** The id of the player who did it. */
  player: string | null;
  /** The `id` of the action behind it. */
  action: number | null;
  /** What to frame. */
  box: Box;
  /** Throw: the greatest y of the thing's centre. */
  apex?: number;
  /** Throw, jump: how far it went over the ground. */
  distance?: number;
  /** Tower, collapse: from base to top. Jump: the rise. Summit: the y of the part's top. */
  height?: number;
  /** Tower: how many blocks high. Collapse: how many fell. Spawn: how many appeared. */
  blocks?: number;
}

export interface ExplainedAction extends Cause {
  /** Its place in `Overview.actions`. */
  id: number;
  t: number;
  /** When its effect was over, such as a MoveTo's arrival. */
  end: number;
  player: string;
  type: string;
  /** Set if it had no effect: the world's reason ("OutOfRange"), or "" if it gave none. */
  failed?: string;
  /** The point given to MoveTo, Pickup or Place. */
  target?: Vec3;
  /** The direction given to Throw. */
  direction?: Vec3;
}

/** What one tool call certainly did to the world. */
export interface CallEffect {
  entry: number;
  /** From its first action until the last thing that it set off was over. */
  t: number;
  end: number;
  /** "3 moves, picked up Block_4, placed it". */
  text: string;
  actions: number[];
  events: number[];
  entities: number[];
}

export interface Hold {
  player: string;
  entity: number;
  t: number;
  end: number;
}

export interface NamedEntity {
  id: number;
  name: string;
  /** `observed`: printed in some hour of the run. `player`: a player's own. `role`: made up. */
  source: "observed" | "player" | "role";
  /** When it first exists. */
  t: number;
  /** The entries that use its name, leaving out listings of the whole world. */
  mentions: { entry: number; t: number }[];
}

/** Blocks that were put together and stood from `t` to `end`. Draw it midway. */
export interface Arrangement {
  t: number;
  end: number;
  entities: number[];
  box: Box;
  view: "above" | "side";
}

export interface Highlight {
  t: number;
  end: number;
  text: string;
  events: number[];
}

/** Towers and blocks are the island's; the rest leaves out what other players did. */
export interface HourSummary {
  /** One factual line. */
  text: string;
  tower: { blocks: number; height: number; t: number } | null;
  /** The highest surface that the agent stood on. */
  highest: { height: number; t: number } | null;
  /** The most blocks that existed at once. */
  most_blocks: number;
  distance: number;
  counts: Partial<Record<EventKind, number>>;
  failed_actions: number;
  /** The largest arrangement. */
  picture: Arrangement | null;
}

/** Something done for the first time, or better than ever before. */
export interface First {
  kind: "first" | "record";
  /** Among this agent's hours, or among those of all the run's agents too. */
  scope: "agent" | "run";
  /** "First ascent of Spire", "Tallest tower: 20 blocks". */
  text: string;
  t: number;
  /** The event's `id`. Null for an agent's best tower that was not the island's tallest. */
  event: number | null;
}

export interface Explanation {
  events: WorldEvent[];
  actions: ExplainedAction[];
  calls: CallEffect[];
  holds: Hold[];
  /** In order of id. */
  entities: NamedEntity[];
  arrangements: Arrangement[];
  highlights: Highlight[];
  /** Null without a recording. */
  summary: HourSummary | null;
  firsts: First[];
}

/** `H/tracks/ID`: a sample for each change of pose, which holds until the next. */
export interface Track {
  id: number;
  t: number[];
  /** Null from a moment at which the entity is gone. */
  position: (Vec3 | null)[];
  quaternion: (readonly [x: number, y: number, z: number, w: number] | null)[];
}
