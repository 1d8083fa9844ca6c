import { Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { FollowFocus } from "../../src/scene/follow-focus";
import { playerColor } from "../../src/scene/player-color";
import { Sightline } from "../../src/scene/sightline";
import { block, bodyAt, part } from "./frames";

describe("a body", () => {
  test("holds what rides above its head, and not what flies past", () => {
    expect(bodyAt([0, 2.55, 0], block([0, 6.05, 0])).load.y).toBeCloseTo(0.75);
    expect(bodyAt([0, 2.55, 0], block([1, 6.05, 0])).load.y).toBe(0);
  });

  test("finds the highest thing beneath its feet, which is never the sea", () => {
    const mesa = part("Mesa", [0, 2, 0], [8, 4, 8]);
    expect(bodyAt([0, 9, 0], mesa).floor).toBe(4);
    expect(bodyAt([0, 9, 0], mesa, block([0, 4.375, 0])).floor).toBe(4.75);
    expect(bodyAt([70, 9, 0]).floor).toBe(-Infinity);
  });
});

describe("the follow camera", () => {
  const focusAt = (x: number, y: number) => {
    const focus = new FollowFocus();
    focus.track(bodyAt([x, y, 0]), -0.5, 0, 0);
    return focus;
  };

  test("holds still through a jump", () => {
    expect(focusAt(0, 9.22).point).toEqual(focusAt(0, 2.55).point);
  });

  test("stays above the sea when the agent falls in", () => {
    expect(focusAt(70, -150).point.y).toBeGreaterThan(0);
  });

  test.each([
    ["paused", 1, 0],
    ["playing", 30, 1],
    ["playing, backwards", -1, 1],
  ])("goes straight to a moment sought while %s", (_, t, speed) => {
    const focus = focusAt(0, 2.55);
    focus.track(bodyAt([40, 2.55, 0]), -0.5, t, speed);
    expect(focus.point).toEqual(focusAt(40, 2.55).point);
  });

  test("backs away at 64 times instead of darting after the agent", () => {
    const focus = focusAt(0, 2.55);
    for (let picture = 1; picture <= 120; picture++) {
      const before = focus.point.x;
      focus.track(bodyAt([picture % 2 ? 20 : -20, 2.55, 0]), -0.5, (picture * 64) / 60, 64);
      expect(Math.abs(focus.point.x - before)).toBeLessThan(1);
    }
    expect(focus.retreat).toBeGreaterThan(15);
  });

  test("is blocked by a mesa in front of the agent, not by one behind or underfoot", () => {
    const line = new Sightline();
    line.from.set(0, 8, -25);
    line.to.set(0, 1.2, 0);
    const inside = (y: number, z: number) =>
      line.lengthInside(new Vector3(0, y, z), new Quaternion(), [4, 20, 4]);
    expect(inside(10, -10)).toBeGreaterThan(4);
    expect(inside(10, 3)).toBe(0);
    expect(inside(-10, 0)).toBe(0);
  });
});

test("eleven players get eleven colours, and keep them", () => {
  const names = Array.from({ length: 11 }, (_, index) => `player ${index * 11}`);
  const colors = names.map(playerColor);
  expect(new Set(colors).size).toBe(11);
  expect(names.toReversed().map(playerColor)).toEqual(colors.toReversed());
});
