import { expect, test } from "vitest";
import type { EntryRow } from "../src/api/schema";
import { rasterise } from "../src/features/replay/panels/timeline/draw";
import { itemNear, LANES, type LaneItem } from "../src/features/replay/panels/timeline/lanes";
import { ticks } from "../src/features/replay/panels/timeline/ruler";
import { Zoom } from "../src/features/replay/panels/timeline/zoom";
import { MemorySource, manualPlayback } from "./memory-source";

function item(start: number, end: number, tone: LaneItem["tone"] = "solid"): LaneItem {
  return { start, end, tone, title: "" };
}

async function zoomAt(t: number) {
  const source = new MemorySource(100);
  const { playback, advance } = manualPlayback(source, t);
  await source.sendAll();
  return { playback, advance, zoom: new Zoom(playback) };
}

test("zooming holds the playhead still, and stops at seconds and at the whole hour", async () => {
  const { zoom } = await zoomAt(25);
  zoom.magnify(1000);
  expect(zoom.view).toEqual({ start: 24.5, span: 2 });
  zoom.magnify(1 / 1000);
  expect(zoom.view).toEqual({ start: 0, span: 100 });
});

test("a zoomed view keeps up with playback until it is panned away", async () => {
  const { playback, advance, zoom } = await zoomAt(0);
  zoom.magnify(50);
  playback.play();
  advance(0, 1000, 1000, 1000);
  expect(zoom.fractionAt(3)).toBeCloseTo(0.1);
  zoom.panTo(60);
  advance(1000);
  expect(zoom.view.start).toBe(60);
});

test("another hour is shown whole", async () => {
  const { playback, zoom } = await zoomAt(50);
  zoom.magnify(4);
  void playback.open(new MemorySource(30));
  expect(zoom.view).toEqual({ start: 0, span: 30 });
});

test.each([
  [{ start: 0, span: 3600 }, 300, ["0:00", "15:00", "30:00", "45:00", "1:00:00"]],
  [{ start: 754.2, span: 2 }, 300, ["12:34.0", "12:34.5", "12:35.0", "12:35.5", "12:36.0"]],
  [{ start: 0, span: 36_000 }, 150, ["0:00", "5:00:00", "10:00:00"]],
])("the ruler labels round times of %o", (view, width, labels) => {
  expect(ticks(view, width).flatMap(({ label }) => label ?? [])).toEqual(labels);
});

test("every item in view shows, and a failure is never hidden by its neighbours", () => {
  const items = [item(-9, -5), item(2, 2, "alert"), item(0, 6), item(10, 10, "faint")];
  expect([...rasterise(items, (t) => t, 10, 2)]).toEqual([2, 2, 3, 3, 2, 0, 0, 0, 1, 1]);
});

test("the tooltip names the nearest item within reach, and the stronger of two", () => {
  const items = [item(0, 4, "alert"), item(3, 6), item(20, 20)];
  const found = [5, 7, 12, 19].map((t) => itemNear(items, t, 2));
  expect(found).toEqual([items[0], items[1], undefined, items[2]]);
});

test("a call that outlasts its clip fills its lane to the end", () => {
  const entries: EntryRow[] = [{ id: 0, t: 2, kind: "tool", text: "sleep 9", withheld: true }];
  const nothing = { movement: { players: [], objects: [] }, idle: [], actions: [], chat: [] };
  const records = { ...nothing, files: [], entries, explanation: null, hits: [], notes: [] };
  const items = LANES.flatMap((lane) => lane.items(records));
  expect([...rasterise(items, (t) => t, 6, 1)]).toEqual([0, 0, 2, 2, 2, 2]);
});
