/** What the inspector can draw over the world. This file loads without three.js. */

import type { Vec3 } from "../playback/types";

export interface Step {
  from: Vec3;
  to: Vec3;
  /** It was put there in one move, as by a pickup. */
  teleport: boolean;
}

export type Annotation =
  | { kind: "entity"; entity: number; tone: "chosen" | "lit"; text?: string }
  | { kind: "point"; point: Vec3; text: string }
  /** Newest step first. */
  | { kind: "trail"; entity: number; steps: Step[] }
  | { kind: "ruler"; from: Vec3; to: Vec3; text?: string }
  /** Where a player's body has been told to walk, and which way to throw. */
  | { kind: "target"; player: string; point: Vec3 }
  | { kind: "throw"; player: string; direction: Vec3 };
