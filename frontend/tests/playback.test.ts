import { effect } from "@preact/signals-core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { KEPT_CHUNKS } from "../src/playback/hour";
import { Playback, SPEEDS } from "../src/playback/playback";
import type { Span } from "../src/playback/types";
import { CHUNK_SECONDS, MemorySource, manualPlayback, xsOf } from "./memory-source";

async function loaded(duration: number, t = 0, idle: Span[] = []) {
  const source = new MemorySource(duration, idle);
  const parts = { source, ...manualPlayback(source, t) };
  await source.sendAll();
  return parts;
}

test("playing to a moment equals seeking to it, from before it and from after it", async () => {
  const waits = fc.array(fc.double({ min: 1, max: 200, noNaN: true }), { minLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SPEEDS), waits, async (speed, waits) => {
      const played = await loaded(150, 9);
      played.playback.speed.value = speed;
      played.playback.play();
      for (const ms of waits) {
        played.advance(ms);
        await played.source.sendAll();
      }
      played.playback.pause();

      for (const from of [0, 150]) {
        const { playback, source } = await loaded(150, from);
        await Promise.all([playback.seek(played.playback.time.value), source.sendAll()]);
        expect(playback.frame).toEqual(played.playback.frame);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("time passes at the chosen speed, and pausing returns to a recorded pose", async () => {
  const { playback, advance } = await loaded(60);
  playback.speed.value = 4;
  playback.play();
  advance(0, 10, 10);
  expect(xsOf(playback.frame)).toEqual([0.08]);
  playback.pause();
  advance(500);
  expect(playback.time.value).toBe(0.08);
  expect(xsOf(playback.frame)).toEqual([0.05]);
});

test("the playhead waits for a moment that has not arrived", async () => {
  const { playback, source, advance } = await loaded(600);
  playback.play();
  const arrived = vi.fn();
  void playback.seek(300).then(arrived);
  advance(0, 100, 100);
  await source.sendOne();
  expect([playback.time.value, playback.buffering.value]).toEqual([300, false]);
  expect(arrived).toHaveBeenCalled();
  advance(100);
  expect(playback.time.value).toBe(300.1);
});

test("a seek cancels what was asked for before it", async () => {
  const source = new MemorySource(600);
  const { playback } = manualPlayback(source);
  const seeks = [playback.seek(250), playback.seek(420)];
  expect(source.wanted).toEqual(["world/42", "transcript/4"]);
  await Promise.all([...seeks, source.sendAll()]);
  expect(xsOf(playback.frame)).toEqual([420]);
  expect(source.sent.filter((name) => name.startsWith("world"))).toEqual(["world/42"]);
});

test("the whole transcript follows the first frame, in order", async () => {
  const { playback, source } = await loaded(2000, 1250);
  expect(source.sent.slice(0, 2)).toEqual(["world/125", "transcript/12"]);
  expect(playback.hour.value.entries.value.map(({ id }) => id)).toEqual([...Array(20).keys()]);
});

test("a long transcript is listed in a few steps, and never without the playhead's page", async () => {
  const source = new MemorySource(10_000);
  const { playback } = manualPlayback(source);
  const { entries } = playback.hour.value;
  const lengths: number[] = [];
  entries.subscribe(({ length }) => lengths.push(length));
  while (!source.sent.includes("transcript/40")) await source.sendOne();
  expect(lengths).toEqual([0, 1, 2, 4, 8, 16, 32]);
  void playback.seek(4000);
  expect(entries.value.at(-1)?.t).toBe(4000);
  await source.sendAll();
  expect(entries.value).toHaveLength(100);
});

test("a long hour plays through with a bounded cache and no piece sent twice", async () => {
  const { playback, source, advance } = await loaded(1000);
  playback.speed.value = 64;
  playback.play();
  while (playback.playing.value) {
    await source.sendAll();
    advance(100);
  }
  const kept = source.manifest.world?.chunks.filter((t) => playback.hour.value.chunkAt(t));
  expect(kept).toHaveLength(KEPT_CHUNKS);
  expect(kept?.at(-1)).toBe(1000 - CHUNK_SECONDS);
  expect(new Set(source.sent).size).toBe(source.sent.length);
});

test.each([
  [false, 2.5],
  [true, 8],
])("with skip idle %s, playing into an idle stretch leads to %d", async (skip, t) => {
  const { playback, advance } = await loaded(60, 1.5, [[2, 8]]);
  playback.skipIdle.value = skip;
  playback.play();
  advance(0, 1000);
  expect(playback.time.value).toBe(t);
});

test("playback stops at the end, says so once, and starts again from the beginning", async () => {
  const { playback, advance } = await loaded(10, 9.5);
  playback.onEnded = vi.fn();
  playback.play();
  advance(0, 1000, 1000);
  expect([playback.time.value, playback.playing.value]).toEqual([10, false]);
  expect(playback.onEnded).toHaveBeenCalledOnce();
  playback.play();
  expect(playback.time.value).toBe(0);
});

test("the hour has not ended if a listener takes the playhead back from its end", async () => {
  const { playback, advance } = await loaded(10, 9.5);
  playback.onEnded = vi.fn();
  playback.time.subscribe((t) => t > 9.8 && void playback.seek(4));
  playback.play();
  advance(0, 1000);
  expect([playback.time.value, playback.playing.value]).toEqual([4, true]);
  expect(playback.onEnded).not.toHaveBeenCalled();
});

test.each([
  [-5, 0],
  [Number.NaN, 0],
  [Infinity, 10],
  [1.23456, 1.235],
])("a seek to %d lands on %d", async (asked, landed) => {
  const { playback } = await loaded(10, 5);
  await playback.seek(asked);
  expect(playback.time.value).toBe(landed);
});

test("opening another hour closes the last and keeps playing", async () => {
  const { playback, source } = await loaded(60, 30);
  playback.play();
  const next = new MemorySource(20);
  await Promise.all([playback.open(next, 3), next.sendAll()]);
  expect([source.closed, playback.playing.value]).toEqual([true, true]);
  expect(xsOf(playback.frame)).toEqual([3]);
});

test("a piece that cannot be read is reported", async () => {
  const source = new MemorySource(10);
  const { playback } = manualPlayback(source);
  await source.listener.onPiece("world/0", Uint8Array.of(1, 2, 3));
  expect(playback.hour.value.error.value).toContain("world/0");
});

test("with worldOnly, playback leaves the rest of the hour until it is told otherwise", async () => {
  const source = new MemorySource(600);
  const playback = new Playback(source, 0, () => {}, true);
  const hour = playback.hour.value;
  await source.sendAll();
  await playback.settled();
  expect([hour.overview.value, hour.entries.value.length]).toEqual([null, 0]);

  playback.worldOnly.value = false;
  await source.sendAll();
  await vi.waitFor(() => expect(hour.overview.value).not.toBeNull());
  expect(hour.entries.value.length).toBeGreaterThan(1);
});

test("an overview that failed is fetched again when the server is back", async () => {
  const source = Object.assign(new MemorySource(10), { reachable: false });
  const hour = manualPlayback(source).playback.hour.value;
  await source.sendAll();
  await vi.waitFor(() => expect(hour.error.value).toBe("Unreachable."));
  source.reachable = true;
  source.listener.onConnection("open");
  await vi.waitFor(() => expect(hour.overview.value).not.toBeNull());
  expect(hour.error.value).toBeNull();
});

test("a loop goes round, even one that ends with the hour", async () => {
  const { playback, advance } = await loaded(6);
  playback.loop.value = [4, 6];
  playback.play();
  advance(0, 1000, 1000, 500);
  expect([playback.time.value, playback.playing.value]).toEqual([4.5, true]);
});

test.each([1, 8])("playing on after a seek to %d, outside the range, stays there", async (t) => {
  const { playback, advance } = await loaded(10);
  playback.loop.value = [4, 6];
  void playback.seek(t);
  playback.play();
  advance(0, 500);
  playback.pause();
  playback.play();
  expect(playback.time.value).toBe(t + 0.5);
});

test.each([
  [[3, 5], 4.5, 3.5],
  [[3, 5], 1, 3.5],
  [[1, 9], 1, 8.5],
] as [Span, number, number][])(
  "with skip idle, the range %o played from %d moves on to %d",
  async (range, from, to) => {
    const { playback, advance } = await loaded(10, from, [[2, 8]]);
    playback.skipIdle.value = true;
    playback.loop.value = range;
    void playback.seek(from);
    playback.play();
    advance(0, 1000, 500);
    expect(playback.time.value).toBe(to);
  },
);

test("lists follow a run of seeks once, a moment later", async () => {
  const { playback } = await loaded(60, 5);
  const seen: number[] = [];
  effect(() => void seen.push(playback.listTime.value));
  for (const t of [10, 20, 30]) void playback.seek(t);
  expect(seen).toEqual([5]);
  await vi.waitFor(() => expect(seen).toEqual([5, 30]));
});
