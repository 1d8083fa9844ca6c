/** Where a camera should stand to show a box. */

import { Box3, Euler, MathUtils, Quaternion, Vector3 } from "three";
import type { Box, Vec3 } from "../playback/types";
import type { Pose } from "./pose";
import { Sightline } from "./sightline";

const { degToRad } = MathUtils;
/** The vertical field of view, in degrees. */
export const FOV = 46;
export const TILTS = { above: degToRad(24), side: degToRad(72) };
export type Angle = keyof typeof TILTS;
/** The ways to step round what is in the way, in order of preference. */
const TURNS = [0, 40, -40, 80, -80, 130, -130, 180].map(degToRad);
const RISES = [1, 0.7, 0.3];
/** For `viewOfPoints`: how much further to stand, how near at most, and the gain that is worth a turn. */
const POINTS = { room: 1.25, nearest: 12, worthTurning: 1.2 };

/** How much of a line runs through things that would hide its end. */
export type Obstacles = (line: Sightline) => number;

type Direction = Pick<Pose, "bearing" | "tilt">;

/**
 * From above, it is oriented like the top camera. From the side, it faces the broader, sunlit side.
 */
export function bestDirection([min, max]: Box, angle: Angle): Direction {
  const broadInX = max[0] - min[0] > max[2] - min[2] - 1;
  const bearing = angle === "above" ? 0 : degToRad(broadInX ? 155 : 295);
  return { bearing, tilt: TILTS[angle] };
}

/** How far from `center` a camera must be, in that direction, to hold the whole box. */
export function distanceToFit(
  { min, max }: Box3,
  center: Vector3,
  { bearing, tilt }: Direction,
  aspect: number,
): number {
  const slope = Math.tan(degToRad(FOV / 2));
  const unturn = new Quaternion().setFromEuler(new Euler(tilt - Math.PI / 2, bearing, 0, "YXZ"));
  unturn.invert();
  const corner = new Vector3();
  let distance = 0;
  for (let index = 0; index < 8; index++) {
    corner.set((index & 1 ? max : min).x, (index & 2 ? max : min).y, (index & 4 ? max : min).z);
    const { x, y, z } = corner.sub(center).applyQuaternion(unturn);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope);
  }
  return distance;
}

/** A pose that holds these points, with room for labels. From above, it may turn a quarter to fit. */
export function viewOfPoints(
  points: readonly Vec3[],
  wanted: Direction,
  aspect: number,
): Required<Pose> {
  const boxes = points.map((point) => new Box3().expandByPoint(new Vector3(...point)));
  const all = boxes.reduce((union, box) => union.union(box), new Box3());
  const center = all.getCenter(new Vector3());
  if (wanted.tilt === 0) center.y = all.min.y;
  const [plain, turned] = [0, Math.PI / 2].map((turn) => {
    const direction = { ...wanted, bearing: wanted.bearing + turn };
    const fits = boxes.map((box) => distanceToFit(box, center, direction, aspect));
    const distance = Math.max(Math.max(...fits) * POINTS.room, POINTS.nearest);
    return { ...direction, distance, target: center.toArray() };
  });
  return wanted.tilt === 0 && turned.distance * POINTS.worthTurning < plain.distance
    ? turned
    : plain;
}

/** The pose nearest to `wanted` that holds a box and its margin, with least in the way. */
export function clearViewOf(
  [min, max]: Box,
  margin: number,
  wanted: Direction,
  aspect: number,
  obstacles: Obstacles,
): Required<Pose> {
  const box = new Box3(new Vector3(...min), new Vector3(...max));
  const center = box.getCenter(new Vector3());
  const line = new Sightline();
  // The foot of a tower is hidden sooner than its middle.
  line.to.copy(center).y = Math.min(center.y, min[1] + 1);
  box.expandByScalar(margin);
  const views = RISES.flatMap((rise) =>
    TURNS.map((turn) => {
      const direction = { bearing: wanted.bearing + turn, tilt: wanted.tilt * rise };
      const distance = distanceToFit(box, center, direction, aspect);
      line.from.setFromSphericalCoords(distance, direction.tilt, direction.bearing).add(center);
      return { ...direction, distance, blocked: Math.floor(obstacles(line)) };
    }),
  );
  const [{ bearing, tilt, distance }] = views.sort((a, b) => a.blocked - b.blocked);
  return { bearing, tilt, distance, target: center.toArray() };
}
