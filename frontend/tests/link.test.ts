import fc from "fast-check";
import { expect, test } from "vitest";
import { PANEL_NAMES } from "../src/panels/selection";
import { readLink, writeLink } from "../src/replay/link";
import { CAMERA_MODES } from "../src/scene/camera-mode";

test("any view survives being written as a link", () => {
  const links = fc.record({
    t: fc.integer({ min: 1, max: 10_000_000 }).map((ms) => ms / 1000),
    camera: fc.constantFrom(...CAMERA_MODES),
    panel: fc.constantFrom(...PANEL_NAMES),
    loop: fc.option(fc.tuple(fc.nat(50), fc.integer({ min: 51, max: 99 }))),
    pose: fc.option(fc.constant("1,-2.5,3")),
    entry: fc.option(fc.nat()),
    event: fc.option(fc.nat()),
    together: fc.boolean(),
    line: fc.option(fc.nat()),
    file: fc.option(fc.string({ unit: "grapheme", minLength: 1 })),
  });
  fc.assert(
    fc.property(links, (view) => {
      const link = { ...view, line: view.file === null ? null : view.line };
      expect(readLink(writeLink(link, "?t=1&entry=2&file=old"))).toEqual(link);
    }),
    { seed: 1 },
  );
});

test("a link leaves out defaults and keeps other parameters", () => {
  expect(writeLink({ ...readLink(""), t: 0 }, "?key=abc&t=5&cam=top")).toBe("key=abc");
});

test("a link to the start with an entry open does not lead to that entry's moment", () => {
  expect(writeLink({ ...readLink(""), t: 0, entry: 7 }, "")).toBe("t=0&entry=7");
});

test("values that make no sense are ignored", () => {
  expect(readLink("?t=soon&cam=drone&entry=-1&panel=x&file=")).toEqual(readLink(""));
});

test("a moment with an end is a range to loop", () => {
  expect(readLink("?t=5&end=9").loop).toEqual([5, 9]);
  expect(readLink("?t=9&end=5").loop).toBeNull();
});
