/** A camera pose, and its format in links: `140_71_27_3.5_0_-12`. */

import { MathUtils } from "three";
import type { Vec3 } from "../playback/types";

const { degToRad, radToDeg, euclideanModulo } = MathUtils;

export interface Pose {
  /** In radians: round the target, and from straight above it. */
  bearing: number;
  tilt: number;
  distance: number;
  /** Absent while the camera follows someone. */
  target?: Vec3;
}

const NUMBER = /^-?\d{1,6}(\.\d{1,6})?$/;

export function formatPose({ bearing, tilt, distance, target }: Pose): string {
  const angles = [euclideanModulo(radToDeg(bearing), 360), radToDeg(tilt)];
  return [...angles, distance, ...(target ?? [])].map((n) => Number(n.toFixed(1))).join("_");
}

/** Null for anything that is not a pose. */
export function parsePose(text: string | null): Pose | null {
  const parts = text?.split("_") ?? [];
  if (![3, 6].includes(parts.length) || !parts.every((part) => NUMBER.test(part))) return null;
  const [bearing, tilt, distance, x, y, z] = parts.map(Number);
  const target = parts.length === 6 ? ([x, y, z] as const) : undefined;
  return { bearing: degToRad(bearing), tilt: degToRad(tilt), distance, target };
}
