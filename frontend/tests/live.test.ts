import { deflateSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { ENTRIES_PER_PAGE } from "../src/api/constants";
import type { EntryRow, Growth } from "../src/api/schema";
import { Zoom } from "../src/features/replay/panels/timeline/zoom";
import { CHUNK_SECONDS, encodeChunk, MemorySource, manualPlayback, xsOf } from "./memory-source";

const call = (id: number, end?: number): EntryRow => ({ id, t: id, kind: "tool", text: "", end });

/** The same walk as any `MemorySource`, told a little at a time. */
class LiveSource extends MemorySource {
  readonly follows = true;

  constructor(public edge: number) {
    super(edge);
    this.manifest.live = { followed: true, edge, quiet: 0, cursor: "" };
  }

  async grow(seconds: number, more: Partial<Growth> = {}): Promise<void> {
    const first = Math.floor(this.edge / CHUNK_SECONDS);
    this.edge = Math.round((this.edge + seconds) * 1000) / 1000;
    const count = Math.floor(this.edge / CHUNK_SECONDS) - first + 1;
    const starts = Array.from({ length: count }, (_, i) => (first + i) * CHUNK_SECONDS);
    const chunks = starts.slice(-2).map((start) => {
      const rows = Math.floor(Math.min(this.edge - start, CHUNK_SECONDS) * 20) + 1;
      const times = Array.from({ length: rows }, (_, i) => start * 1000 + i * 50);
      return Buffer.from(encodeChunk([times.map((ms) => [ms, ms / 1000])])).toString("base64");
    });
    const live = { followed: true, edge: this.edge, quiet: 0, cursor: "" };
    const world = { first_chunk: first, chunk_starts: starts, chunks };
    const transcript = { entries: 1, pages: [0], rows: [], times: [] };
    await this.listener.onLive({
      growth: { live, duration: this.edge, ...world, ...transcript, ...more },
    });
  }
}

async function following(edge: number) {
  const source = new LiveSource(edge);
  const { playback, advance } = manualPlayback(source, edge);
  playback.follow();
  await source.sendAll();
  advance(0);
  return { source, playback, advance, hour: playback.hour.value };
}

test.each([
  [0.15, 0.3],
  [1, 1.3],
])("an edge that moves by %s s is followed smoothly, across chunks", async (step, mostBehind) => {
  const { source, playback, advance } = await following(5);
  for (let round = 0; round < 60; round++) {
    await source.grow(step);
    for (let frame = 0; frame < step * 100; frame++) {
      const before = playback.time.value;
      advance(10);
      if (round < 20) continue; // It first learns the size of the steps.
      expect(playback.time.value - before).toBeCloseTo(0.01, 2);
      expect(source.edge - playback.time.value).toBeLessThan(mostBehind);
    }
  }
  expect(xsOf(playback.frame)[0]).toBeCloseTo(playback.time.value, 1);
  expect(source.wanted).toEqual([]);
});

test("slow frames do not leave the playhead further behind", async () => {
  const { source, playback, advance } = await following(5);
  for (let frame = 0; frame < 20; frame++) {
    await source.grow(0.45);
    advance(450);
  }
  expect(source.edge - playback.time.value).toBeLessThan(0.1);
});

test("a viewer who rewinds is left there, and returns in one step", async () => {
  const { source, playback, advance } = await following(25);
  await Promise.all([playback.seek(3), source.sendAll()]);
  await source.grow(2);
  advance(100);
  expect([playback.following.value, playback.time.value]).toEqual([false, 3.1]);
  playback.follow();
  expect(playback.time.value).toBeGreaterThan(26.5);
  playback.pause();
  expect(playback.following.value).toBe(false);
});

test("catching up with the edge follows it, and an edge that stops does not end the hour", async () => {
  const { source, playback, advance } = await following(25);
  playback.onEnded = vi.fn();
  await Promise.all([playback.seek(22), source.sendAll()]);
  playback.speed.value = 4;
  advance(500, 500, 500, 500);
  expect([playback.following.value, playback.speed.value]).toEqual([true, 1]);
  expect(playback.time.value).toBe(25);
  expect(playback.onEnded).not.toHaveBeenCalled();
});

test("after a long gap the playhead jumps, and the chunks between are asked for", async () => {
  const { source, playback, advance } = await following(5);
  await source.grow(50);
  await source.sendAll();
  advance(10);
  expect(playback.time.value).toBeGreaterThan(54.5);
  await Promise.all([playback.seek(28), source.sendAll()]);
  expect(xsOf(playback.frame)).toEqual([28]);
});

test("entries are added, answered and moved in time, even if their page comes late", async () => {
  const source = new LiveSource(5);
  const hour = manualPlayback(source).playback.hour.value;
  await source.grow(1, { entries: 2, rows: [call(0, 0.5), call(1)] });
  await source.listener.onPiece("transcript/0", deflateSync(JSON.stringify([call(0)])));
  expect(hour.entries.value).toEqual([call(0, 0.5), call(1)]);

  const times: Growth["times"] = [
    [2, 2.5],
    [3, null],
  ];
  await source.grow(1, { entries: 2, times });
  expect(hour.entries.value.map(({ t, end }) => [t, end ?? null])).toEqual(times);

  const rows = Array.from({ length: ENTRIES_PER_PAGE }, (_, i) => call(i + 2));
  await source.grow(1, { entries: ENTRIES_PER_PAGE + 2, pages: [0, 7], rows });
  expect(hour.entries.value.slice(2)).toEqual(rows);
});

test("chat is appended to, and a new agent asks for a new manifest", async () => {
  const { source, hour } = await following(5);
  const value = { overview: { chat: ["a", "b"], idle: [] }, explanation: null, agents: 1 };
  await source.listener.onLive({ changes: [{ path: [], keep: null, value }] });
  const chat = { path: ["overview", "chat"], keep: 1, value: ["c", "d"] };
  await source.listener.onLive({ changes: [chat] });
  expect([hour.overview.value?.chat, hour.outdated.value]).toEqual([["a", "c", "d"], false]);
  await source.listener.onLive({ changes: [{ path: ["agents"], keep: null, value: 2 }] });
  expect(hour.outdated.value).toBe(true);
});

test("the timeline grows, unless the viewer has zoomed in", async () => {
  const { source, playback } = await following(25);
  playback.pause();
  const zoom = new Zoom(playback);
  await source.grow(10);
  expect(zoom.view).toEqual({ start: 0, span: 60 });
  zoom.value = [20, 30];
  await source.grow(30);
  expect(zoom.value).toEqual([20, 30]);
});
