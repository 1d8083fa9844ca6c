import fc from "fast-check";
import { Euler, MathUtils, Quaternion } from "three";
import { describe, expect, test } from "vitest";
import type { ExplainedAction } from "../src/api/schema";
import { anglesOf, formatNumber, targetsAt } from "../src/features/replay/panels/inspector/facts";
import { measureTrack, motionAsCsv, trailAt } from "../src/features/replay/panels/inspector/motion";
import { plot } from "../src/features/replay/panels/inspector/plot";
import type { Vec3 } from "../src/playback/types";

/** It rests, slides at 30 a second, rests, is lifted in one move, and is gone. */
const SAMPLES: [number, Vec3 | null][] = [
  [0, [0, 1, 0]],
  [10, [0.2, 1, 0]],
  [10.02, [0.8, 1, 0]],
  [10.04, [1.4, 1, 0]],
  [500, [1.4, 7, 0]],
  [900, null],
];
const motion = measureTrack({
  id: 7,
  t: SAMPLES.map(([t]) => t),
  position: SAMPLES.map(([, point]) => point),
  quaternion: SAMPLES.map(([, point]) => point && [0, 0, 0, 1]),
});

describe("an entity's motion", () => {
  test("has no speed at rest or in a teleport", () => {
    expect(motion.speed).toEqual([0, 30, 30, 0, 0, Number.NaN]);
  });

  test("leaves a trail up to the moment, which marks the teleport", () => {
    const trail = (t: number) =>
      trailAt(motion, t).map(({ to, teleport }) => [to[0], to[1], teleport]);
    expect(trail(5)).toEqual([]);
    expect(trail(800)).toEqual([
      [1.4, 7, true],
      [1.4, 1, false],
      [0.8, 1, false],
    ]);
    expect(trail(950)).toEqual([]);
  });

  test("is a table with a row for each sample", () => {
    const rows = motionAsCsv(motion).trimEnd().split("\n");
    expect([rows[0], rows[2], rows[6]]).toEqual([
      "t,x,y,z,qx,qy,qz,qw,speed",
      "10,0.2,1,0,0,0,0,1,30.00",
      "900,,,,,,,,",
    ]);
  });

  test("is plotted with a spike far shorter than a column, and to the scale of the view", () => {
    const hour = plot(motion, "speed", { start: 0, span: 3600 });
    expect(hour.peak).toBe(30);
    expect(hour.line).toContain(" 3 0.000");
    expect(plot(motion, "height", { start: 0, span: 100 }).peak).toBe(1);
    expect(plot(motion, "height", { start: 1000, span: 100 })).toEqual({
      line: "",
      area: "",
      peak: null,
    });
  });
});

test("the angles shown turn a thing the way it is turned", () => {
  const degrees = fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(-90, 90));
  const turnBy = (angles: number[]) => {
    const [x, y, z] = angles.map(MathUtils.degToRad);
    return new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ"));
  };
  const check = fc.property(fc.tuple(degrees, degrees, degrees), (angles) => {
    const turn = turnBy(angles);
    expect(turnBy(anglesOf(turn.toArray())).angleTo(turn)).toBeLessThan(1e-4);
  });
  fc.assert(check, { seed: 1 });
});

test("a number that rounds to zero has no sign", () => {
  expect([-0.004, -0.006].map((value) => formatNumber(value))).toEqual(["0.00", "−0.01"]);
});

test("a player's aim is their latest walk until it is over, and no throw that failed", () => {
  const action = (t: number, end: number, type: string, more: Partial<ExplainedAction>) =>
    ({ id: t, t, end, type, player: "pip", entry: null, ...more }) satisfies ExplainedAction;
  const actions = [
    action(1, 9, "MoveTo", { target: [50, 0, 0] }),
    action(2, 3, "MoveTo", { target: [5, 0, 0] }),
    action(6, 6, "Throw", { direction: [0, 1, 0], failed: "" }),
    action(7, 8, "Throw", { direction: [1, 1, 0] }),
  ];
  expect([0.5, 2.5, 6.5, 7.5, 20].map((t) => targetsAt(actions, t))).toEqual([
    [],
    [{ kind: "target", player: "pip", point: [5, 0, 0] }],
    [],
    [{ kind: "throw", player: "pip", direction: [1, 1, 0] }],
    [],
  ]);
});
