import { effect } from "@preact/signals-core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { KEPT_CHUNKS } from "../src/playback/hour";
import { SPEEDS } from "../src/playback/player";
import type { Span } from "../src/playback/types";
import { CHUNK_SECONDS, MemorySource, manualPlayer, xsOf } from "./memory-source";

async function loaded(duration: number, t = 0, idle: Span[] = []) {
  const source = new MemorySource(duration, idle);
  const parts = { source, ...manualPlayer(source, t) };
  await source.sendAll();
  return parts;
}

test("playing to a moment equals seeking to it, from before it and from after it", async () => {
  const waits = fc.array(fc.double({ min: 1, max: 200, noNaN: true }), { minLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SPEEDS), waits, async (speed, waits) => {
      const played = await loaded(150, 9);
      played.player.speed.value = speed;
      played.player.play();
      for (const ms of waits) {
        played.advance(ms);
        await played.source.sendAll();
      }
      played.player.pause();

      for (const from of [0, 150]) {
        const { player, source } = await loaded(150, from);
        await Promise.all([player.seek(played.player.time.value), source.sendAll()]);
        expect(player.frame).toEqual(played.player.frame);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("time passes at the chosen speed, and pausing returns to a recorded pose", async () => {
  const { player, advance } = await loaded(60);
  player.speed.value = 4;
  player.play();
  advance(0, 10, 10);
  expect(xsOf(player.frame)).toEqual([0.08]);
  player.pause();
  advance(500);
  expect(player.time.value).toBe(0.08);
  expect(xsOf(player.frame)).toEqual([0.05]);
});

test("the playhead waits for a moment that has not arrived", async () => {
  const { player, source, advance } = await loaded(600);
  player.play();
  const arrived = vi.fn();
  void player.seek(300).then(arrived);
  advance(0, 100, 100);
  await source.sendOne();
  expect([player.time.value, player.buffering.value]).toEqual([300, false]);
  expect(arrived).toHaveBeenCalled();
  advance(100);
  expect(player.time.value).toBe(300.1);
});

test("a seek cancels what was asked for before it", async () => {
  const source = new MemorySource(600);
  const { player } = manualPlayer(source);
  const seeks = [player.seek(250), player.seek(420)];
  expect(source.wanted).toEqual(["world/42", "transcript/4"]);
  await Promise.all([...seeks, source.sendAll()]);
  expect(xsOf(player.frame)).toEqual([420]);
  expect(source.sent.filter((name) => name.startsWith("world"))).toEqual(["world/42"]);
});

test("the whole transcript follows the first frame, in order", async () => {
  const { player, source } = await loaded(2000, 1250);
  expect(source.sent.slice(0, 2)).toEqual(["world/125", "transcript/12"]);
  expect(player.hour.value.entries.value.map(({ id }) => id)).toEqual([...Array(20).keys()]);
});

test("a long transcript is listed in a few steps, and never without the playhead's page", async () => {
  const source = new MemorySource(10_000);
  const { player } = manualPlayer(source);
  const { entries } = player.hour.value;
  const lengths: number[] = [];
  entries.subscribe(({ length }) => lengths.push(length));
  while (!source.sent.includes("transcript/40")) await source.sendOne();
  expect(lengths).toEqual([0, 1, 2, 4, 8, 16, 32]);
  void player.seek(4000);
  expect(entries.value.at(-1)?.t).toBe(4000);
  await source.sendAll();
  expect(entries.value).toHaveLength(100);
});

test("a long hour plays through with a bounded cache and no piece sent twice", async () => {
  const { player, source, advance } = await loaded(1000);
  player.speed.value = 64;
  player.play();
  while (player.playing.value) {
    await source.sendAll();
    advance(100);
  }
  const kept = source.manifest.world?.chunks.filter((t) => player.hour.value.chunkAt(t));
  expect(kept).toHaveLength(KEPT_CHUNKS);
  expect(kept?.at(-1)).toBe(1000 - CHUNK_SECONDS);
  expect(new Set(source.sent).size).toBe(source.sent.length);
});

test.each([
  [false, 2.5],
  [true, 8],
])("with skip idle %s, playing into an idle stretch leads to %d", async (skip, t) => {
  const { player, advance } = await loaded(60, 1.5, [[2, 8]]);
  player.skipIdle.value = skip;
  player.play();
  advance(0, 1000);
  expect(player.time.value).toBe(t);
});

test("playback stops at the end, says so once, and starts again from the beginning", async () => {
  const { player, advance } = await loaded(10, 9.5);
  player.onEnded = vi.fn();
  player.play();
  advance(0, 1000, 1000);
  expect([player.time.value, player.playing.value]).toEqual([10, false]);
  expect(player.onEnded).toHaveBeenCalledOnce();
  player.play();
  expect(player.time.value).toBe(0);
});

test.each([
  [-5, 0],
  [Number.NaN, 0],
  [Infinity, 10],
  [1.23456, 1.235],
])("a seek to %d lands on %d", async (asked, landed) => {
  const { player } = await loaded(10, 5);
  await player.seek(asked);
  expect(player.time.value).toBe(landed);
});

test("opening another hour closes the last and keeps playing", async () => {
  const { player, source } = await loaded(60, 30);
  player.play();
  const next = new MemorySource(20);
  await Promise.all([player.open(next, 3), next.sendAll()]);
  expect([source.closed, player.playing.value]).toEqual([true, true]);
  expect(xsOf(player.frame)).toEqual([3]);
});

test("a piece that cannot be read is reported", async () => {
  const source = new MemorySource(10);
  const { player } = manualPlayer(source);
  await source.listener.onPiece("world/0", Uint8Array.of(1, 2, 3));
  expect(player.hour.value.error.value).toContain("world/0");
});

test("a frugal player leaves the rest of the hour until it is told otherwise", async () => {
  const source = new MemorySource(600);
  const { player } = manualPlayer(source);
  const hour = player.hour.value;
  player.frugal.value = true;
  await source.sendAll();
  await player.settled();
  expect([hour.overview.value, hour.entries.value.length]).toEqual([null, 1]);

  player.frugal.value = false;
  await source.sendAll();
  await vi.waitFor(() => expect(hour.overview.value).not.toBeNull());
  expect(hour.entries.value.length).toBeGreaterThan(1);
});

test("an overview that failed is fetched again when the server is back", async () => {
  const source = Object.assign(new MemorySource(10), { reachable: false });
  const hour = manualPlayer(source).player.hour.value;
  await source.sendAll();
  await vi.waitFor(() => expect(hour.error.value).toBe("Unreachable."));
  source.reachable = true;
  source.listener.onConnection("open");
  await vi.waitFor(() => expect(hour.overview.value).not.toBeNull());
  expect(hour.error.value).toBeNull();
});

test("a loop goes round, even one that ends with the hour", async () => {
  const { player, advance } = await loaded(6);
  player.loop.value = [4, 6];
  player.play();
  advance(0, 1000, 1000, 500);
  expect([player.time.value, player.playing.value]).toEqual([4.5, true]);
});

test.each([1, 8])("playing on after a seek to %d, outside the range, stays there", async (t) => {
  const { player, advance } = await loaded(10);
  player.loop.value = [4, 6];
  void player.seek(t);
  player.play();
  advance(0, 500);
  player.pause();
  player.play();
  expect(player.time.value).toBe(t + 0.5);
});

test.each([
  [[3, 5], 4.5, 3.5],
  [[3, 5], 1, 3.5],
  [[1, 9], 1, 8.5],
] as [Span, number, number][])(
  "with skip idle, the range %o played from %d moves on to %d",
  async (range, from, to) => {
    const { player, advance } = await loaded(10, from, [[2, 8]]);
    player.skipIdle.value = true;
    player.loop.value = range;
    void player.seek(from);
    player.play();
    advance(0, 1000, 500);
    expect(player.time.value).toBe(to);
  },
);

test("lists follow a run of seeks once, a moment later", async () => {
  const { player } = await loaded(60, 5);
  const seen: number[] = [];
  effect(() => void seen.push(player.listTime.value));
  for (const t of [10, 20, 30]) void player.seek(t);
  expect(seen).toEqual([5]);
  await vi.waitFor(() => expect(seen).toEqual([5, 30]));
});
