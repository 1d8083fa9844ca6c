import type { CAMERA_MODES } from "../api/constants";

export type Vec3 = readonly [x: number, y: number, z: number];
export type Box = readonly [min: Vec3, max: Vec3];
/** In seconds on the hour's clock. */
export type Span = readonly [start: number, end: number];
export type CameraMode = (typeof CAMERA_MODES)[number];
