import type { Look } from "../../src/api/schema";
import { Frame } from "../../src/playback/frame";
import type { Vec3 } from "../../src/playback/types";
import { Body } from "../../src/scene/body";

export interface Placed {
  position: Vec3;
  look: Look;
}

export function part(role: string, position: Vec3, size: Vec3, more: Partial<Look> = {}): Placed {
  const plain = { shape: "Block", material: "Plastic", color: [0.6, 0.6, 0.6] } as const;
  const flags = { visible: true, transparency: 0, anchored: true, casts_shadow: true };
  return { position, look: { role, size, ...plain, ...flags, ...more } };
}

export const SEA = part("Ocean", [0, -0.725, 0], [600, 0.45, 600]);
export const GROUND = part("Ground", [0, -5, 0], [100, 10, 100]);

export function block(position: Vec3, anchored = false): Placed {
  return part("PickupObject", position, [0.75, 0.75, 0.75], { anchored });
}

export function frameOf(...placed: Placed[]): Frame {
  const frame = new Frame();
  frame.reset(0, placed.length);
  for (const { position, look } of placed) {
    const slot = frame.count++;
    frame.ids[slot] = slot + 1;
    frame.looks[slot] = look;
    frame.positions.set(position, slot * 3);
    frame.quaternions.set([0, 0, 0, 1], slot * 4);
  }
  return frame;
}

/** A body at `position` on the island, among `others`. */
export function bodyAt(position: Vec3, ...others: Placed[]): Body {
  const player = { id: "pip", name: "Pip" };
  const root = part("unspecified", position, [2, 5, 2], { player, anchored: false });
  const body = new Body();
  body.read(frameOf(root, SEA, GROUND, ...others), 0, player);
  return body;
}
