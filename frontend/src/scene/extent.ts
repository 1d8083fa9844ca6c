import { Box3, Quaternion, Vector3 } from "three";
import type { Frame } from "../playback/frame";
import type { Box } from "../playback/types";
import { styleOf } from "./style";

const _axis = new Vector3();
const _center = new Vector3();
const _half = new Vector3();
const _turn = new Quaternion();

export function readPose(frame: Frame, slot: number, position: Vector3, turn: Quaternion): void {
  position.fromArray(frame.positions, slot * 3);
  turn.fromArray(frame.quaternions, slot * 4);
}

/** Sets `box` to the upright box around a part, however it is turned. */
export function extentOf(frame: Frame, slot: number, box: Box3): Box3 {
  const { size, bulge } = styleOf(frame.looks[slot]);
  readPose(frame, slot, _center, _turn);
  _half.setScalar(bulge);
  for (let axis = 0; axis < 3; axis++) {
    _axis.setScalar(0).setComponent(axis, size[axis] / 2);
    _axis.applyQuaternion(_turn);
    _half.x += Math.abs(_axis.x);
    _half.y += Math.abs(_axis.y);
    _half.z += Math.abs(_axis.z);
  }
  box.min.subVectors(_center, _half);
  box.max.addVectors(_center, _half);
  return box;
}

/** The same box, as plain numbers. */
export function boxOf(frame: Frame, slot: number): Box {
  const { min, max } = extentOf(frame, slot, new Box3());
  return [min.toArray(), max.toArray()];
}
