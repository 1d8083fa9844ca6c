import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { SHAPES } from "../../src/scene/shapes";
import { REACHES } from "../../src/scene/shore-map";
import { styleOf } from "../../src/scene/style";
import { NO_SEA, Terrain } from "../../src/scene/terrain";
import { block, frameOf, GROUND, type Placed, part, SEA } from "./frames";

function terrainOf(...placed: Placed[]): Terrain {
  const terrain = new Terrain();
  terrain.update(frameOf(...placed));
  return terrain;
}

function offshore({ shore: { area, texture } }: Terrain, x: number, z: number): number {
  const { data, width, height } = texture.image;
  const column = Math.floor(((x - area.x) / area.z) * width);
  const row = Math.floor(((z - area.y) / area.w) * height);
  const share = Number(data?.[(row * width + column) * 2]) / 255;
  return share * (REACHES.INLAND_REACH + REACHES.SEAWARD_REACH) - REACHES.INLAND_REACH;
}

test("the bounds leave out the sea, hidden walls and loose blocks", () => {
  const wall = part("unspecified", [0, 40, 83], [160, 80, 6], { visible: false });
  const { bounds, seaLevel } = terrainOf(SEA, GROUND, wall, block([0, 50, 0]));
  expect(seaLevel).toBe(-0.5);
  expect([...bounds.min, ...bounds.max]).toEqual([-50, -0.5, -50, 50, 0, 50]);
});

test("a block that is anchored while it glides into place does not change the terrain", () => {
  expect(terrainOf(SEA, GROUND).update(frameOf(SEA, GROUND, block([0, 5, 0], true)))).toBe(false);
});

test("a pond is not a sea, and an empty world still has something to frame", () => {
  expect(terrainOf(GROUND, part("Ocean", [0, 0, 0], [10, 1, 10])).seaLevel).toBe(NO_SEA);
  expect(terrainOf().bounds.isEmpty()).toBe(false);
});

test("the shore runs round the outside of joined slabs, not along the join", () => {
  const terrain = terrainOf(SEA, GROUND, part("Ground", [70, -5, 0], [40, 10, 40]));
  expect(Math.abs(offshore(terrain, 95, 0) - 5)).toBeLessThan(1);
  expect(Math.abs(offshore(terrain, -47, 0) + 3)).toBeLessThan(1);
  expect(offshore(terrain, 50, 0)).toBe(-REACHES.INLAND_REACH);
});

test.each([
  ["Block", "unspecified", [3, 1, 4]],
  ["box", "Rock", [3, 1, 4]],
  ["Wedge", "unspecified", [3, 1, 4]],
  ["Ball", "unspecified", [3, 3, 3]],
  ["sphere", "unspecified", [3, 3, 3]],
  ["Cylinder", "unspecified", [3, 1, 3]],
  ["Ring", "Ring", [3, 1, 3]],
])("a %s in the role %s is drawn at its recorded size", (name, role, expected) => {
  const { shape, size, bulge } = styleOf(part(role, [0, 0, 0], [3, 1, 4], { shape: name }).look);
  const { position, normal } = SHAPES[shape]().attributes;
  const box = new Box3();
  for (let index = 0; index < position.count; index++) {
    const vertex = new Vector3()
      .fromBufferAttribute(position, index)
      .multiply(new Vector3(...size));
    box.expandByPoint(
      vertex.addScaledVector(new Vector3().fromBufferAttribute(normal, index), bulge),
    );
  }
  expect([...box.getSize(new Vector3())]).toEqual(expected.map((side) => expect.closeTo(side, 1)));
});
