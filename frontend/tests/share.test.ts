import fc from "fast-check";
import { expect, test } from "vitest";
import type { EntryRow } from "../src/api/schema";
import {
  defaultRange,
  exactClock,
  parseClock,
  parseRange,
} from "../src/features/sharing/clip-range";
import {
  captionAt,
  chatCaptions,
  transcriptCaptions,
} from "../src/features/sharing/rendering/captions";

test("a time reads back as it was written", () => {
  const roundTrip = fc.property(
    fc.nat(1e8),
    (ms) => parseClock(exactClock(ms / 1000)) === ms / 1000,
  );
  fc.assert(roundTrip, { seed: 1, examples: [[0], [10_000], [600_000], [1500]] });
});

test("times may be typed as seconds, with a decimal comma, or in wide digits", () => {
  expect(["754.2", " 12:34,2 ", "１２：３４．２"].map(parseClock)).toEqual([754.2, 754.2, 754.2]);
  expect(["", "-1", "1e3", "1:2:3:4", "soon"].map(parseClock)).toEqual(Array(5).fill(null));
});

test("a typed range is cut at the hour's end, or refused with the reason", () => {
  expect(parseRange(["0:50", "2:00"], 60)).toEqual([50, 60]);
  expect(parseRange(["1:00", "2:00"], 60)).toBe("This hour ends at 1:00.");
  expect(parseRange(["5", "5"], 60)).toBe("The end must be after the start.");
});

test("the default range starts at the playhead and stays inside the hour", () => {
  expect(defaultRange(12.7, 600)).toEqual([12, 32]);
  expect(defaultRange(600, 600)).toEqual([590, 600]);
  expect(defaultRange(3, 4)).toEqual([0, 4]);
});

test("captions hold what the agent said, without idle replies, calls or Markdown", () => {
  const entries: EntryRow[] = [
    { id: 0, t: 1, kind: "assistant", text: "## Plan\n**Stack** `block_1`" },
    { id: 1, t: 2, kind: "tool", text: "ls" },
    { id: 2, t: 3, kind: "assistant", text: "Resting.", idle: true },
  ];
  expect(transcriptCaptions(entries).map(({ text }) => text)).toEqual(["Plan\nStack block_1"]);
});

test("a caption stays long enough to read at any speed, or until the next", () => {
  const said = (t: number, text: string) => ({ t, text, player: "p", name: "Pip" });
  const captions = chatCaptions([said(10, "塔"), said(100, "done")]);
  const shown = (t: number, speed: number) => captionAt(captions, t, speed)?.text;
  expect([shown(9, 1), shown(12, 1), shown(20, 1)]).toEqual([undefined, "塔", undefined]);
  expect([shown(20, 8), shown(100, 64)]).toEqual(["塔", "done"]);
});
