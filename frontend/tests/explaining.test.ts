import { expect, test } from "vitest";
import type { NamedEntity, WorldEvent } from "../src/api/schema";
import { planShots } from "../src/features/replay/panels/events/play-highlights";
import { referenceFinder } from "../src/features/replay/panels/references/find-references";
import { Selection } from "../src/features/replay/panels/selection";

const find = referenceFinder([
  { id: 1, name: "Block_1", source: "observed" },
  { id: 12, name: "Block_12", source: "observed" },
  { id: 2, name: "Rock", source: "role" },
  { id: 3, name: "Pip (2)", source: "player" },
] as NamedEntity[]);

function found(text: string, lead?: string) {
  return find(text, lead).map(({ start, end, to }) => [text.slice(start, end), to]);
}

test.each([
  "(4, 0, -6.5)",
  "[\n  4,\n  0,\n  −6.5\n]",
  "x=4 y=0 z=-6.5",
  '"x": 4, "y": 0, "z": -6.5',
])("%j is a point", (point) => {
  expect(found(`It is at ${point}.`)).toEqual([[point, { point: [4, 0, -6.5] }]]);
});

test("numbers that are not a place are left alone", () => {
  expect(found('(7, 2), [0, 0, 0, 1], "size": [1, 0.75, 1], range(0, 9, 3)')).toEqual([]);
  expect(found("[1, 0, 0]", "color")).toEqual([]);
});

test("a name is found whole, and only if the agent could have known it", () => {
  expect(found("Block_12, Block_123, ImpactBlock_1, Rock, Pip (2)さん")).toEqual([
    ["Block_12", { entity: 12 }],
    ["Pip (2)", { entity: 3 }],
  ]);
});

test("the camera holds on neighbouring events, and moves ahead of a distant one", () => {
  const at = (id: number, t: number, x: number) =>
    ({
      id,
      t,
      box: [
        [x, 0, 0],
        [x + 1, 1, 1],
      ],
    }) as unknown as WorldEvent;
  const events = [at(0, 3, 0), at(1, 4, 90), at(2, 5, 6), at(3, 20, 60)];
  const shots = planShots({ t: 0, end: 22, text: "", events: [0, 2, 3] }, events);
  expect(shots.map(({ t, box: [min, max] }) => [t, min[0], max[0]])).toEqual([
    [0, 0, 7],
    [18, 60, 61],
  ]);
});

test("removing an outline restores the latest of those that remain", () => {
  const selection = new Selection();
  const [first, second, third] = [[1], [2], [3]].map((entities) => selection.outline(entities));
  const after = [second, third, first].map((unmark) => {
    unmark();
    return selection.outlined.value;
  });
  expect(after).toEqual([[3], [1], []]);
});
