import fc from "fast-check";
import { expect, test } from "vitest";
import { formatExact, formatShort } from "../src/features/runs/figures";
import { linePath } from "../src/features/runs/lines";
import { evenScale, growingScale } from "../src/features/runs/scale";

test("a scale reaches its largest value, and gives each step a shade of its own", () => {
  const units = fc.constantFrom("count", "bytes", "seconds", "dollars" as const);
  const values = fc.oneof(fc.nat(), fc.double({ min: 0, max: 100, noNaN: true }));
  fc.assert(
    fc.property(values, units, (largest, unit) => {
      const scale = evenScale(largest, unit);
      const shades = scale.ticks.map((tick) => scale.shade(tick));
      expect(scale.top + 1e-9).toBeGreaterThanOrEqual(largest);
      expect(new Set(shades).size).toBe(shades.length);
      expect([shades[0], shades.at(-1)]).toEqual([0, 6]);
    }),
    { seed: 1 },
  );
});

test("the least value above zero does not look like zero", () => {
  expect(evenScale(1340, "count").shade(1)).toBeGreaterThan(0);
  expect([formatExact(0.001, "share"), formatExact(0.001, "dollars")]).toEqual(["<1%", "<$0.01"]);
});

test("steps are round in the measure's own unit", () => {
  expect(evenScale(3, "count").ticks).toEqual([0, 1, 2, 3]);
  expect(evenScale(3598, "seconds").ticks[1]).toBe(600);
  expect(formatShort(169_900_000, "count")).toBe("170M");
});

test("a scale fits small fractions and figures below zero", () => {
  expect(evenScale(0.028, "number").ticks).toEqual([0, 0.005, 0.01, 0.015, 0.02, 0.025, 0.03]);
  expect(evenScale(3, "count", -5).ticks).toEqual([-6, -4, -2, 0, 2, 4]);
  expect(formatExact(0.00123, "number")).toBe("0.00123");
});

test("figures of very different sizes get different shades", () => {
  const scale = growingScale([0, 5, null, 263, 1340], "count");
  expect(scale?.ticks).toEqual([0, 10, 30, 100, 200, 500, 1500]);
  expect([0, 5, 263, 1340].map((value) => scale?.shade(value))).toEqual([0, 1, 5, 6]);
  expect(growingScale([40, 52, 0], "count")).toBeUndefined();
});

test("among counts of up to 100,000, no shade holds two that differ thirtyfold", () => {
  const counts = fc.array(fc.integer({ min: 0, max: 17 }).chain((bits) => fc.nat(2 ** bits)));
  fc.assert(
    fc.property(counts, (values) => {
      const scale = growingScale(values, "count") ?? evenScale(Math.max(0, ...values), "count");
      for (const small of values) {
        for (const large of values.filter((value) => value > 30 * small)) {
          expect(scale.shade(large)).toBeGreaterThan(scale.shade(small));
        }
      }
    }),
    { seed: 1 },
  );
});

test("a partial figure says that it is the least", () => {
  expect(formatShort(1.2, "dollars", true)).toBe("≥\u2009$1.20");
});

test("a line breaks at an hour with no figure", () => {
  expect(linePath([10, 0, null, 30])).toBe("M0.5 10h0L1.5 0h0M3.5 30h0");
});
