import fc from "fast-check";
import { expect, test } from "vitest";
import type { Look } from "../src/api/schema";
import { ghostMoment } from "../src/features/replay/diagram/ghost-hour";
import { diagramOf } from "../src/features/replay/diagram/load-diagram";
import { USUAL_DIAGRAM_PARTS } from "../src/features/replay/panels/selection";
import type { Chunk } from "../src/playback/chunk";
import { Frame } from "../src/playback/frame";
import { displacement, restingMoment, traceJourneys } from "../src/playback/journeys";
import { sampleChunk } from "../src/playback/sample";
import type { Span } from "../src/playback/types";
import { placeCallouts, within } from "../src/scene/diagram/callouts";
import { describeMove, pathSoFar, roundLength } from "../src/scene/diagram/diagram";
import { overlap } from "../src/scene/label-layout";

/** A time in milliseconds and a position in centimetres, or no position once it has gone. */
type Sample = [ms: number, x?: number, y?: number, z?: number];

const LOOKS = [{ visible: true }, { visible: true, player: { id: "p", name: "Pip" } }] as Look[];

/** An entity for each track. The one numbered `body` is a player. */
function chunkOf(tracks: Sample[][], body = -1): Chunk {
  const samples = tracks.flat();
  const column = (index: number) => Int32Array.from(samples, (sample) => sample[index] ?? 0);
  const looks = tracks.flatMap((track, id) =>
    track.map(([, x]) => (x === undefined ? -1 : Number(id === body))),
  );
  return {
    start: Math.min(...column(0)),
    looks: LOOKS,
    ids: Uint32Array.from(tracks.keys()),
    offsets: Uint32Array.from([...tracks, []], (_, id) => tracks.slice(0, id).flat().length),
    times: column(0),
    look: Int32Array.from(looks),
    position: [1, 2, 3].map(column),
    rotation: [0, 0, 0, 1].map((part) => Int32Array.from(samples, () => part)),
  };
}

/** So many rows 20 ms apart, each a step further. */
function slide(from: number, rows: number, [x, y, z]: number[]): Sample[] {
  return Array.from({ length: rows + 1 }, (_, row) => [from + 20 * row, x * row, y * row, z * row]);
}

function frameAt(chunk: Chunk, t: number): Frame {
  const frame = new Frame();
  sampleChunk(chunk, t, false, frame);
  return frame;
}

test("a distance is over the ground, from the recorded poses at the range's two ends", () => {
  const [journey] = traceJourneys([chunkOf([slide(0, 200, [3, 1, -4])])], [1.01, 3.019]);
  expect(journey.path[0]).toMatchObject({ t: 1.01, position: [1.5, 0.5, -2] });
  expect(displacement(journey)).toEqual({ distance: 5, rise: 1 });
});

test("any range of any motion, cut into chunks anywhere, agrees with playback at both ends", () => {
  const step = fc.tuple(
    fc.constantFrom(16, 17, 900),
    ...Array(3).fill(fc.integer({ min: -40, max: 40 })),
  );
  const share = fc.nat(999).map((n) => n / 1000);
  let compared = 0;
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 2, maxLength: 60, size: "max" }),
      share,
      share,
      share,
      (steps, a, b, c) => {
        const track: Sample[] = [[0, 0, 0, 0]];
        for (const step of steps)
          track.push(
            track[track.length - 1].map((value = 0, i) => value + (step[i] as number)) as Sample,
          );
        const whole = chunkOf([track]);
        const span = [a, b]
          .sort((x, y) => x - y)
          .map((part) => Math.round(part * track[steps.length][0]) / 1000) as unknown as Span;
        const cut = Math.floor(c * steps.length);
        const [early, late] = [chunkOf([track.slice(0, cut + 1)]), chunkOf([track.slice(cut)])];
        const chunks = [
          ...(span[0] < late.start / 1000 ? [early] : []),
          ...(span[1] >= late.start / 1000 ? [late] : []),
        ];
        const [from, to] = span.map((t) => [...frameAt(whole, t).positions]);
        const [journey] = traceJourneys(chunks, span);
        const distance = Math.hypot(to[0] - from[0], to[2] - from[2]);
        if (!journey) return void expect(distance).toBeLessThan(0.05);
        compared++;
        expect([journey.path[0].position, journey.path.at(-1)?.position]).toEqual([from, to]);
        expect(displacement(journey).distance).toBe(distance);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
  expect(compared).toBeGreaterThan(100);
});

test("the farthest comes first, what trembles is left out, and what comes back is kept", () => {
  const back: Sample[] = [
    [0, 0, 0, 0],
    [500, 300, 0, 0],
    [900, 0, 0, 0],
  ];
  const tracks = [slide(0, 2, [1, 0, 0]), back, slide(0, 40, [5, 0, 0]), slide(0, 40, [0, 0, 9])];
  const journeys = traceJourneys([chunkOf(tracks)], [0, 1]);
  expect(journeys.map((each) => [each.entity, displacement(each).distance])).toEqual([
    [3, 3.6],
    [2, 2],
    [1, 0],
  ]);
  expect(journeys[2].path.map(({ teleport }) => teleport)).toEqual([false, true, true]);
});

test("what is removed ends where it was last recorded", () => {
  const [journey] = traceJourneys([chunkOf([[...slide(0, 10, [7, 0, 0]), [400]]])], [0, 1]);
  expect(displacement(journey).distance).toBe(0.7);
});

test("agents and things that appeared are shown on request, or if nothing else moved", () => {
  const chunk = chunkOf(
    [slide(0, 20, [5, 0, 0]), slide(0, 90, [9, 0, 0]), slide(100, 20, [7, 0, 0])],
    1,
  );
  const shown = (span: Span, ...more: ("agents" | "new")[]) => {
    const movements = {
      span,
      before: frameAt(chunk, span[0]),
      journeys: traceJourneys([chunk], span),
      entities: [],
    };
    return diagramOf(movements, [...USUAL_DIAGRAM_PARTS, ...more]).journeys.map(
      ({ entity }) => entity,
    );
  };
  expect([shown([0, 2]), shown([0, 2], "agents"), shown([0, 2], "new"), shown([1, 2])]).toEqual([
    [0],
    [1, 0],
    [2, 0],
    [1],
  ]);
});

test("a path and its label grow with the playhead, and stop at the range's end", () => {
  const chunk = chunkOf([slide(0, 200, [2, 0, 0])]);
  const span: Span = [1, 3];
  const [journey] = traceJourneys([chunk], span);
  const labelAt = (t: number) => {
    const end = pathSoFar(journey, span, frameAt(chunk, t)).at(-1);
    return end && describeMove(journey, end.position);
  };
  expect([0.5, 1.06, 2.5, 3, 4].map(labelAt)).toEqual([
    undefined,
    "0.06 m",
    "1.50 m",
    "2.00 m",
    "2.00 m",
  ]);
  expect(describeMove(journey, [1.3, 4, 0.4])).toBe("0.50 m, up 4.00 m");
});

test("things have come to rest once no object moves, whatever the agents do", () => {
  const later: Sample[] = [[0, 0, 0, 0], ...slide(900, 20, [1, 0, 0]), [5000, 99, 0, 0]];
  const chunk = chunkOf([slide(0, 40, [5, 0, 0]), slide(0, 300, [9, 0, 0]), later], 1);
  const spans: Span[] = [
    [0.5, 9],
    [0.5, 1],
    [2, 9],
  ];
  expect(spans.map((span) => restingMoment([chunk], span))).toEqual([1.3, 1, 2]);
});

test("a scale bar has a round length", () => {
  expect([0.31, 1, 4.99, 5, 19, 1000].map(roundLength)).toEqual([0.2, 1, 2, 5, 10, 1000]);
});

test("labels stay in the picture and never overlap, however tight the heap", () => {
  const room = { x: 0, y: 0, width: 800, height: 450 };
  const tag = { x: 380, y: 180, width: 60, height: 24 };
  const anchor = fc.record({
    x: fc.integer({ min: 370, max: 430 }),
    y: fc.integer({ min: 210, max: 250 }),
  });
  fc.assert(
    fc.property(fc.array(anchor, { minLength: 12, maxLength: 16 }), (anchors) => {
      const callouts = anchors.map((anchor) => ({ anchor, width: 52, height: 16 }));
      const places = placeCallouts(callouts, { room, taken: [tag], things: [], lines: [] }).filter(
        (place) => place !== null,
      );
      expect(places).toHaveLength(anchors.length);
      for (const place of places) {
        expect(within(place, room)).toBe(true);
        expect([tag, ...places].filter((other) => overlap(place, other))).toEqual([place]);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a ghost keeps step from its chosen moment, and waits at the ends of its hour", () => {
  const choice = { agent: "pip", hour: 2, from: 20, at: 50 };
  expect([0, 45, 50, 57.5, 500].map((t) => ghostMoment(t, choice, 60))).toEqual([
    0, 15, 20, 27.5, 60,
  ]);
});
