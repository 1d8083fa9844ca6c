import { PerspectiveCamera, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { Vec3 } from "../../src/playback/types";
import { clearViewOf, FOV, type Obstacles } from "../../src/scene/framing";
import { pick } from "../../src/scene/picking";
import { formatPose, parsePose } from "../../src/scene/pose";
import { block, frameOf, GROUND, type Placed, part, SEA } from "./frames";

/** Picks straight down at x and z. Ids count from 1 in the order given. */
function pickAt(x: number, z: number, placed: Placed[], seenThrough = 0) {
  const camera = new PerspectiveCamera();
  camera.position.set(x, 50, z);
  camera.rotateX(-Math.PI / 2).updateMatrixWorld();
  const aim = {
    camera,
    x: 0,
    y: 0,
    tolerance: 0.01,
    seesThrough: (id: number) => id === seenThrough,
  };
  const { entity, point } = pick(frameOf(...placed, GROUND, SEA), aim);
  return [entity, point && Number(point[1].toFixed(2))];
}

describe("picking", () => {
  test("finds the nearest thing, and the point on its surface", () => {
    expect(pickAt(0.1, 0, [block([0, 0.375, 0]), block([0, 1.125, 0])])).toEqual([2, 1.5]);
  });

  test("forgives a near miss of a small thing, and takes the ground and the sea for nothing", () => {
    const placed = [block([0, 0.375, 0])];
    expect([0.7, 3, 80].map((x) => pickAt(x, 0, placed))).toEqual([
      [1, 0],
      [null, 0],
      [null, -0.5],
    ]);
  });

  test("goes through a ring's hole, hidden parts and faded scenery", () => {
    const ring = part("Ring", [0, 3, 0], [6, 1, 6], { shape: "Ring" });
    const lid = part("unspecified", [0, 9, 0], [9, 1, 9], { visible: false });
    const roof = part("Mesa", [0, 7, 0], [9, 1, 9]);
    const placed = [block([0, 0.375, 0]), ring, lid, roof];
    expect(pickAt(0.1, 0, placed)[0]).toBe(4);
    expect(pickAt(0.1, 0, placed, 4)[0]).toBe(1);
    expect(pickAt(2.5, 0.1, placed, 4)[0]).toBe(2);
  });
});

describe("a pose", () => {
  test.each(["152_74_27", "0_0_40.5_-3.2_0_12"])("%s is spelled as it was read", (text) => {
    const pose = parsePose(text);
    expect(pose && formatPose(pose)).toBe(text);
  });

  test.each(["", "1_2", "1_2_3_4", "a_b_c", "1_2_NaN", "1_2_1e999", "1__3"])(
    "%j is ignored",
    (text) => expect(parsePose(text)).toBeNull(),
  );
});

describe("framing a tower", () => {
  const corners: [Vec3, Vec3] = [
    [9, 0, 9],
    [11, 15, 11],
  ];
  const wanted = { bearing: 0, tilt: 1.25 };

  test.each([0.5, 2])("holds all of it in a picture %d times as wide as high", (aspect) => {
    const { bearing, tilt, distance, target } = clearViewOf(corners, 1, wanted, aspect, () => 0);
    const camera = new PerspectiveCamera(FOV, aspect);
    camera.position.setFromSphericalCoords(distance, tilt, bearing).add(new Vector3(...target));
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    const heights = corners.map((corner) => Math.abs(new Vector3(...corner).project(camera).y));
    expect(Math.max(...heights)).toBeLessThan(1);
    expect(Math.min(...heights)).toBeGreaterThan(0.6);
    expect(bearing).toBe(0);
  });

  test("steps round a wall", () => {
    const wall: Obstacles = (line) =>
      line.lengthInside(new Vector3(10, 15, 18), new Quaternion(), [8, 30, 2]);
    const { bearing, tilt } = clearViewOf(corners, 1, wanted, 1.5, wall);
    expect(Math.abs(bearing)).toBeGreaterThan(0.5);
    expect(tilt).toBe(wanted.tilt);
  });
});
