/** What lies under a point of the picture. */

import {
  type Camera,
  Mesh,
  Quaternion,
  type Ray,
  Raycaster,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Look } from "../api/schema";
import type { Frame } from "../playback/frame";
import type { Vec3 } from "../playback/types";
import { readPose } from "./extent";
import { SHAPES } from "./shapes";
import { isSea, styleOf } from "./style";

export interface Hit {
  /** Null for the ground and the sea, and where the ray meets nothing. */
  entity: number | null;
  /** Where the ray first meets a surface. */
  point: Vec3 | null;
}

interface PickOptions {
  camera: Camera;
  /** From -1 to 1, rightwards and upwards. */
  x: number;
  y: number;
  /** The angle in radians by which a small thing may be missed and still be picked. */
  tolerance: number;
  /** Whether the camera sees through this entity. */
  seesThrough(entity: number): boolean;
}

const _mesh = new Mesh();
const _center = new Vector3();
const _turn = new Quaternion();
const _size = new Vector3();

export function pick(frame: Frame, { camera, x, y, tolerance, seesThrough }: PickOptions): Hit {
  const { looks, ids } = frame;
  const slots = [...Array(frame.count).keys()].filter(
    (slot) => looks[slot].visible && !seesThrough(ids[slot]),
  );
  const isLoose = (slot: number) => !styleOf(looks[slot]).scenery;
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(x, y), camera);
  const direct = firstHit(frame, slots, caster);
  const point = direct?.point.toArray() ?? null;
  if (direct && isLoose(direct.slot)) return { entity: ids[direct.slot], point };

  // Aims again, at what was narrowly missed, in case that is behind something.
  const { ray } = caster;
  const missed = nearestMiss(frame, slots.filter(isLoose), ray, tolerance);
  if (missed) ray.lookAt(missed);
  const second = missed && firstHit(frame, slots, caster);
  if (second && isLoose(second.slot)) return { entity: ids[second.slot], point };
  const background = !direct || isSea(looks[direct.slot]) || looks[direct.slot].role === "Ground";
  return { entity: background ? null : ids[direct.slot], point };
}

function firstHit(frame: Frame, slots: number[], caster: Raycaster) {
  let first: { slot: number; distance: number; point: Vector3 } | undefined;
  for (const slot of slots) {
    const look = frame.looks[slot];
    readPose(frame, slot, _center, _turn);
    if (caster.ray.distanceToPoint(_center) > Math.hypot(...look.size)) continue;
    const [hit] = caster.intersectObject(solidAt(look, _center, _turn));
    if (hit && hit.distance < (first?.distance ?? Infinity)) first = { ...hit, slot };
  }
  return first;
}

/** The centre of the thing that the ray passes closest to, if that is within the angle `tolerance`. */
function nearestMiss(
  frame: Frame,
  slots: number[],
  ray: Ray,
  tolerance: number,
): Vector3 | undefined {
  let nearest: Vector3 | undefined;
  let least = tolerance;
  for (const slot of slots) {
    _center.fromArray(frame.positions, slot * 3);
    const gap = ray.distanceToPoint(_center) - Math.min(...frame.looks[slot].size) / 2;
    const angle = gap / ray.origin.distanceTo(_center);
    if (angle < least) [nearest, least] = [_center.clone(), angle];
  }
  return nearest;
}

function solidAt(look: Look, center: Vector3, turn: Quaternion): Mesh {
  const { shape, size, bulge } = styleOf(look);
  if (shape === "ring") {
    // The shader gives a ring its tube, so its own geometry has no surface to hit.
    _mesh.geometry = new TorusGeometry(size[0] / 2, bulge, 8, 16).rotateX(Math.PI / 2);
    _size.setScalar(1);
  } else {
    _mesh.geometry = SHAPES[shape]();

    _size.fromArray(size);
  }
  _mesh.matrixWorld.compose(center, turn, _size);
  return _mesh;
}
