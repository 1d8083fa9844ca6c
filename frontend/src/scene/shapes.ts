/** Geometries that fill a unit cube, once any bulge is added. */

import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import type { Shape } from "./style";

export const SHAPES: Record<Shape, () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  ball: () => new SphereGeometry(0.5, 24, 16),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, 32),
  wedge,
  // Only the centre line: the bulge is the tube.
  ring: () => moveVertices(new TorusGeometry(0.5, 0.1, 12, 40).rotateX(Math.PI / 2), toCentreLine),
  rock,
};

/** A sphere whose octants are drawn to a box's corners. With a bulge it is a rounded box. */
export function roundedBox(columns: number, rows: number): BufferGeometry {
  // An odd number of rows and a half-step turn leave no vertex between two octants.
  const sphere = new SphereGeometry(1, columns, rows, Math.PI / columns);
  const side = (value: number) => (Math.abs(value) < 1e-6 ? 0 : Math.sign(value) / 2);
  return moveVertices(sphere, (vertex) =>
    vertex.set(side(vertex.x), side(vertex.y), side(vertex.z)),
  );
}

/** A ball with a flattened underside, for clouds. */
export function puff(): BufferGeometry {
  return moveVertices(new SphereGeometry(0.5, 12, 8), (vertex) => {
    if (vertex.y < 0) vertex.y *= 0.25;
  });
}

/** A number from 0 to 1 that looks random and is always the same for a seed. */
export function seededRandom(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
}

function toCentreLine(vertex: Vector3): void {
  vertex.setY(0).setLength(0.5);
}

function wedge(): BufferGeometry {
  return faceted(new BoxGeometry().toNonIndexed(), (vertex) => {
    if (vertex.x > 0) vertex.y = -0.5;
  });
}

/** Nearly the box that it collides as, so that what stands on it does not float. */
function rock(): BufferGeometry {
  return faceted(new IcosahedronGeometry(1, 1).rotateX(0.4).rotateY(0.3), (vertex) => {
    const crag = seededRandom(
      Math.round(vertex.x * 31) + Math.round(vertex.y * 31) * 7 + Math.round(vertex.z * 31) * 59,
    );
    const boxRadius = 0.5 / Math.max(...vertex.toArray().map(Math.abs));
    vertex.setLength(0.06 + boxRadius * 0.76 + crag * 0.19).clampScalar(-0.5, 0.5);
  });
}

function faceted(geometry: BufferGeometry, move: (vertex: Vector3) => void): BufferGeometry {
  moveVertices(geometry, move).computeVertexNormals();
  return geometry;
}

function moveVertices(geometry: BufferGeometry, move: (vertex: Vector3) => void): BufferGeometry {
  const positions = geometry.getAttribute("position");
  const vertex = new Vector3();
  for (let index = 0; index < positions.count; index++) {
    move(vertex.fromBufferAttribute(positions, index));
    positions.setXYZ(index, vertex.x, vertex.y, vertex.z);
  }
  return geometry;
}
