import { expect, test } from "vitest";
import type { EntryRow } from "../src/api/schema";
import { rasterise } from "../src/features/replay/panels/timeline/draw";
import { LANES, type Mark, markNear } from "../src/features/replay/panels/timeline/lanes";
import { ticks } from "../src/features/replay/panels/timeline/ruler";
import { Zoom } from "../src/features/replay/panels/timeline/zoom";
import { MemorySource, manualPlayer } from "./memory-source";

function mark(start: number, end: number, tone: Mark["tone"] = "solid"): Mark {
  return { start, end, tone, title: "" };
}

async function zoomAt(t: number) {
  const source = new MemorySource(100);
  const { player, advance } = manualPlayer(source, t);
  await source.sendAll();
  return { player, advance, zoom: new Zoom(player) };
}

test("zooming holds the playhead still, and stops at seconds and at the whole hour", async () => {
  const { zoom } = await zoomAt(25);
  zoom.magnify(1000);
  expect(zoom.view).toEqual({ start: 24.5, span: 2 });
  zoom.magnify(1 / 1000);
  expect(zoom.view).toEqual({ start: 0, span: 100 });
});

test("a zoomed view keeps up with playback until it is panned away", async () => {
  const { player, advance, zoom } = await zoomAt(0);
  zoom.magnify(50);
  player.play();
  advance(0, 1000, 1000, 1000);
  expect(zoom.shareAt(3)).toBeCloseTo(0.1);
  zoom.panTo(60);
  advance(1000);
  expect(zoom.view.start).toBe(60);
});

test("another hour is shown whole", async () => {
  const { player, zoom } = await zoomAt(50);
  zoom.magnify(4);
  void player.open(new MemorySource(30));
  expect(zoom.view).toEqual({ start: 0, span: 30 });
});

test.each([
  [{ start: 0, span: 3600 }, 300, ["0:00", "15:00", "30:00", "45:00", "1:00:00"]],
  [{ start: 754.2, span: 2 }, 300, ["12:34.0", "12:34.5", "12:35.0", "12:35.5", "12:36.0"]],
  [{ start: 0, span: 36_000 }, 150, ["0:00", "5:00:00", "10:00:00"]],
])("the ruler labels round times of %o", (view, width, labels) => {
  expect(ticks(view, width).flatMap(({ label }) => label ?? [])).toEqual(labels);
});

test("every mark in view shows, and a failure is never hidden by its neighbours", () => {
  const marks = [mark(-9, -5), mark(2, 2, "alert"), mark(0, 6), mark(10, 10, "faint")];
  expect([...rasterise(marks, (t) => t, 10, 2)]).toEqual([2, 2, 3, 3, 2, 0, 0, 0, 1, 1]);
});

test("the readout names the nearest mark within reach, and the stronger of two", () => {
  const marks = [mark(0, 4, "alert"), mark(3, 6), mark(20, 20)];
  const found = [5, 7, 12, 19].map((t) => markNear(marks, t, 2));
  expect(found).toEqual([marks[0], marks[1], undefined, marks[2]]);
});

test("a call that outlasts its clip fills its lane to the end", () => {
  const entries: EntryRow[] = [{ id: 0, t: 2, kind: "tool", text: "sleep 9", withheld: true }];
  const nothing = { movement: { players: [], objects: [] }, idle: [], actions: [], chat: [] };
  const records = { ...nothing, files: [], entries, explanation: null, hits: [] };
  const marks = LANES.flatMap((lane) => lane.marks(records));
  expect([...rasterise(marks, (t) => t, 6, 1)]).toEqual([0, 0, 2, 2, 2, 2]);
});
