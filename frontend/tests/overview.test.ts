import fc from "fast-check";
import { expect, test } from "vitest";
import { formatExact, formatShort } from "../src/overview/figures";
import { linePath } from "../src/overview/lines";
import { Scale } from "../src/overview/scale";

test("a scale reaches its largest value, and gives each step a shade of its own", () => {
  const units = fc.constantFrom("count", "bytes", "seconds", "dollars" as const);
  const values = fc.oneof(fc.nat(), fc.double({ min: 0, max: 100, noNaN: true }));
  fc.assert(
    fc.property(values, units, (largest, unit) => {
      const scale = new Scale(largest, unit);
      const shades = scale.ticks.map((tick) => scale.shade(tick));
      expect(scale.top + 1e-9).toBeGreaterThanOrEqual(largest);
      expect(new Set(shades).size).toBe(shades.length);
      expect([shades[0], shades.at(-1)]).toEqual([0, 6]);
    }),
    { seed: 1 },
  );
});

test("the least value above zero does not look like zero", () => {
  expect(new Scale(1340, "count").shade(1)).toBeGreaterThan(0);
  expect([formatExact(0.001, "share"), formatExact(0.001, "dollars")]).toEqual(["<1%", "<$0.01"]);
});

test("steps are round in the measure's own unit", () => {
  expect(new Scale(3, "count").ticks).toEqual([0, 1, 2, 3]);
  expect(new Scale(3598, "seconds").ticks[1]).toBe(600);
  expect(formatShort(169_900_000, "count")).toBe("170M");
});

test("a line breaks at an hour with no figure", () => {
  expect(linePath([10, 0, null, 30])).toBe("M0.5 10h0L1.5 0h0M3.5 30h0");
});
