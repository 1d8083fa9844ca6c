import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeChunk } from "../src/playback/chunk";
import { Frame } from "../src/playback/frame";
import { adjacentRow, sampleChunk } from "../src/playback/sample";
import { encodeChunk, type Track, xsOf } from "./memory-source";

async function sample(tracks: Track[], ms: number, smooth = true): Promise<Frame> {
  const frame = new Frame();
  sampleChunk(await decodeChunk(encodeChunk(tracks)), ms / 1000, smooth, frame);
  return frame;
}

/** A sample for each x, one row apart. */
function rows(...xs: (number | null)[]): Track {
  return xs.map((x, row) => [row * 16, x]);
}

test("a paused world holds each entity's last recorded pose", async () => {
  const x = fc.option(fc.integer({ min: -500, max: 500 }));
  const track = fc
    .array(fc.tuple(fc.integer({ min: 1, max: 200 }), x), { minLength: 1 })
    .map((steps) => {
      let ms = -steps[0][0];
      return steps.map(([wait, x]): Track[0] => {
        ms += wait;
        return [ms, x];
      });
    });
  await fc.assert(
    fc.asyncProperty(fc.array(track), fc.nat(1000), async (tracks, ms) => {
      const recorded = tracks.map((track) => track.findLast(([at]) => at <= ms)?.[1]);
      expect(xsOf(await sample(tracks, ms, false))).toEqual(recorded.filter((x) => x !== null));
    }),
    { seed: 1 },
  );
});

test("steady motion glides between rows, however fast", async () => {
  const frame = await sample([rows(0, 0.2, 0.4, 0.6), rows(0, 3, 6, 9)], 24);
  expect(xsOf(frame)).toEqual([0.3, 4.5]);
  expect(frame.velocities[0]).toBe(12.5);
});

test("a block that is picked up does not slide to the hand", async () => {
  const frame = await sample([rows(0, 0, 3, 3.2, 3.4)], 31);
  expect(xsOf(frame)).toEqual([0]);
  expect(frame.velocities[0]).toBe(0);
});

test("a falling body does not slide to where it respawns", async () => {
  expect(xsOf(await sample([rows(-18, -19, -20, 30, 30)], 40))).toEqual([-20]);
});

test("an entity does not creep across a still stretch", async () => {
  const track: Track = [
    [0, 0],
    [5000, 0.2],
    [5016, 0.4],
  ];
  expect(xsOf(await sample([track], 4900))).toEqual([0]);
  expect(xsOf(await sample([track], 4992))).toEqual([0.1]);
});

test("an entity stays put until it leaves, and is absent until it returns", async () => {
  const track = rows(5, null, 9);
  expect(xsOf(await sample([track], 15))).toEqual([5]);
  expect(xsOf(await sample([track], 31))).toEqual([]);
  expect(xsOf(await sample([track], 32))).toEqual([9]);
});

test("stepping visits each uneven row, and takes even steps where nothing moves", async () => {
  const chunk = await decodeChunk(encodeChunk([[0, 16, 33, 50, 900].map((ms) => [ms, ms])]));
  const from = [0.016, 0.033, 0.05];
  expect(from.map((t) => adjacentRow(chunk, t, 1))).toEqual([0.033, 0.05, 0.066]);
  expect(from.map((t) => adjacentRow(chunk, t, -1))).toEqual([0, 0.016, 0.033]);
});

test("a turn takes the short way when the quaternion's sign flips", async () => {
  const chunk = await decodeChunk(encodeChunk([rows(0, 0)]));
  chunk.rotation[3][1] *= -1;
  const frame = new Frame();
  sampleChunk(chunk, 0.008, true, frame);
  expect([...frame.quaternions]).toEqual([0, 0, 0, 1]);
});

test("an entity that appears within a chunk does not exist before then", async () => {
  const tracks: Track[] = [[[1000, 1]], [[1500, 2]]];
  const at = async (ms: number) => xsOf(await sample(tracks, ms));
  expect([await at(0), await at(1499), await at(1500)]).toEqual([[1], [1], [1, 2]]);
});
