/** What lies under a point of the picture. */

import {
  type BufferGeometry,
  type Camera,
  Mesh,
  Quaternion,
  Raycaster,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Frame } from "../playback/frame";
import type { Look, Vec3 } from "../playback/types";
import { readPose } from "./extent";
import { SHAPES } from "./shapes";
import { isSea, type Shape, styleOf } from "./style";

export interface Hit {
  /** Null for the ground and the sea, and where the ray meets nothing. */
  entity: number | null;
  /** Where the ray first meets a surface. */
  point: Vec3 | null;
}

export interface Aim {
  camera: Camera;
  /** From -1 to 1, rightwards and upwards. */
  x: number;
  y: number;
  /** The angle in radians by which a small thing may be missed and still be picked. */
  slack: number;
  /** Whether the camera sees through this entity. */
  seesThrough(entity: number): boolean;
}

const geometries = new Map<Shape, BufferGeometry>();
const _mesh = new Mesh();
const _center = new Vector3();
const _turn = new Quaternion();
const _size = new Vector3();

export function pick(frame: Frame, { camera, x, y, slack, seesThrough }: Aim): Hit {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(x, y), camera);
  const { ray } = caster;
  let nearest: { slot: number; distance: number; point: Vector3 } | undefined;
  const missed: { slot: number; distance: number; angle: number }[] = [];
  for (let slot = 0; slot < frame.count; slot++) {
    const look = frame.looks[slot];
    if (!look.visible || seesThrough(frame.ids[slot])) continue;
    readPose(frame, slot, _center, _turn);
    const distance = ray.origin.distanceTo(_center);
    const gap = ray.distanceToPoint(_center);
    if (!styleOf(look).scenery && gap < distance * slack + Math.min(...look.size) / 2) {
      missed.push({ slot, distance, angle: gap / distance });
    }
    if (gap > Math.hypot(...look.size)) continue;
    const [hit] = caster.intersectObject(solidAt(look, _center, _turn));
    if (hit && hit.distance < (nearest?.distance ?? Infinity)) nearest = { ...hit, slot };
  }

  const point = nearest?.point.toArray() ?? null;
  const look = nearest && frame.looks[nearest.slot];
  const struck =
    nearest && look && !isSea(look) && look.role !== "Ground" ? frame.ids[nearest.slot] : null;
  if (struck !== null && look && !styleOf(look).scenery) return { entity: struck, point };
  // A ray that passes just under a block meets the ground a little before it.
  const reach = (nearest?.distance ?? Infinity) * 1.15;
  const [closest] = missed
    .filter(({ distance }) => distance < reach)
    .sort((a, b) => a.angle - b.angle);
  return { entity: closest ? frame.ids[closest.slot] : struck, point };
}

function solidAt(look: Look, center: Vector3, turn: Quaternion): Mesh {
  const { shape, size, bulge } = styleOf(look);
  if (shape === "ring") {
    // The shader gives a ring its tube, so its own geometry has no surface to hit.
    _mesh.geometry = new TorusGeometry(size[0] / 2, bulge, 8, 16).rotateX(Math.PI / 2);
    _size.setScalar(1);
  } else {
    _mesh.geometry = geometries.get(shape) ?? SHAPES[shape]();
    geometries.set(shape, _mesh.geometry);
    _size.fromArray(size);
  }
  _mesh.matrixWorld.compose(center, turn, _size);
  return _mesh;
}
