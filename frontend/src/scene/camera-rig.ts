import CameraControls from "camera-controls";
import {
  Box3,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import type { Box, CameraMode, Vec3 } from "../playback/types";
import { SEA_REACH } from "./backdrop";
import type { Body } from "./body";
import { FollowFocus } from "./follow-focus";
import {
  type Angle,
  bestDirection,
  clearViewOf,
  distanceToFit,
  FOV,
  type Obstacles,
  TILTS,
  viewOfPoints,
} from "./framing";
import { formatPose, type Pose, parsePose } from "./pose";
import { Sightline } from "./sightline";
import type { Terrain } from "./terrain";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const { ACTION } = CameraControls;
const { degToRad, radToDeg } = MathUtils;
/** Where each mode starts. */
const DIRECTIONS = {
  follow: { bearing: degToRad(152), tilt: degToRad(74) },
  orbit: { bearing: degToRad(140), tilt: degToRad(71) },
  top: { bearing: 0, tilt: 0 },
};
/** The margin around a box, in a thumbnail and when the camera flies to it. */
const MARGINS = { cut: 0.9, flyTo: 4 };
/** How long the camera takes to catch up with a gesture, and to fly to a box. */
const SMOOTH_TIMES = { gesture: 0.07, flight: 0.18 };
const FOLLOW_DISTANCE = 27;
const FARTHEST = 2500;
/** The agent's own view, as the engine gives it, tipped down to show what lies at its feet. */
const EYES = { height: 2, horizontalFov: degToRad(105), widestFov: 85, pitch: degToRad(-14) };

const _center = new Vector3();
const _spherical = new Spherical();

/** The camera and the gestures that move it. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FOV, 1, 0.5, FARTHEST * SEA_REACH);
  /** The point looked at. */
  readonly target = new Vector3();
  onGesture: () => void = () => {};
  /** Called when the camera has been moved, with what `set` needs to put it there again. */
  onChange: (mode: CameraMode, pose: string) => void = () => {};

  /** What the controls move. When following, it circles the origin and the focus is added. */
  readonly #controlledCamera = new PerspectiveCamera(FOV);
  readonly controls = new CameraControls(this.#controlledCamera);
  readonly #terrain: Terrain;
  readonly #focus = new FollowFocus();
  readonly #sightline = new Sightline();
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #chosen: CameraMode = "follow";
  #body: Body | null = null;
  /** Without one, the camera keeps the world framed as the world or the window changes. */
  #pose: string | null = null;
  /** If there are any, they are kept framed in place of the world. */
  #subject: readonly Vec3[] = [];
  /** It has left `#pose`, and has not yet come to rest. */
  #moving = false;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    this.controls.minDistance = 4;
    this.controls.maxDistance = FARTHEST;
    this.controls.maxPolarAngle = degToRad(88);
    this.controls.addEventListener("control", () => this.#gesture());
    this.controls.addEventListener("controlend", () => this.#moving && this.#report());
  }

  /** The line that scenery must not block, if there is one. */
  get sightline(): Sightline | null {
    return this.#mode === "follow" ? this.#sightline : null;
  }

  /** How much of the picture's height a unit covers when it is a unit away. */
  get focalLength(): number {
    return 0.5 / Math.tan(degToRad(this.camera.fov / 2));
  }

  /** The body that the camera is inside, if any. */
  get firstPersonBody(): Body | null {
    return this.#mode === "eyes" ? this.#body : null;
  }

  /** Returns whether that is a change. */
  set(mode: CameraMode, pose: string | null): boolean {
    if (mode === this.#chosen && pose === this.#pose) return false;
    this.#chosen = mode;
    this.#pose = pose;
    this.#restart();
    return true;
  }

  /** Until they are moved, the orbit and top cameras hold these points, or with none, the world. */
  keepFramed(points: readonly Vec3[]): void {
    this.#subject = points;
    this.reframe();
  }

  /** Cuts to a close view of a box. */
  cutTo(box: Box, angle: Angle, obstacles: Obstacles): void {
    const wanted = bestDirection(box, angle);
    const pose = clearViewOf(box, MARGINS.cut, wanted, this.camera.aspect, obstacles);
    this.set("orbit", formatPose(pose));
  }

  /** Stops following, and flies to a box, turning as little as it can. */
  flyTo(box: Box, obstacles: Obstacles): void {
    const { controls } = this;
    const map = this.#mode === "top";
    if (!map) this.#stopFollowing();
    const tilt = map ? 0 : MathUtils.clamp(controls.polarAngle, degToRad(55), TILTS.side);
    const wanted = { bearing: controls.azimuthAngle, tilt };
    this.#moving = true;
    this.#goTo(clearViewOf(box, MARGINS.flyTo, wanted, this.camera.aspect, obstacles), true);
    this.#report();
  }

  resize(aspect: number): void {
    this.camera.aspect = this.#controlledCamera.aspect = aspect;
    this.reframe();
  }

  /** Returns whether that moves the follow camera. */
  track(body: Body | null, t: number, speed: number): boolean {
    const mode = this.#mode;
    this.#body = body;
    if (mode !== this.#mode) this.#restart();
    return body !== null && this.#focus.track(body, this.#terrain.bounds.min.y, t, speed);
  }

  reframe(): void {
    if (this.#moving) return;
    const mode = this.#mode;
    const { aspect } = this.camera;
    const pose = parsePose(this.#pose);
    if (mode === "follow" || mode === "eyes") {
      const distance = FOLLOW_DISTANCE / Math.min(Math.sqrt(aspect), 1);
      this.#goTo({ ...DIRECTIONS.follow, distance, ...pose, target: [0, 0, 0] }, false);
    } else if (!pose && this.#subject.length > 0) {
      this.#goTo(viewOfPoints(this.#subject, DIRECTIONS[mode], aspect), false);
    } else {
      const { bounds } = this.#terrain;
      bounds.getCenter(_center).y = bounds.min.y;
      const fit = distanceToFit(bounds, _center, DIRECTIONS[mode], aspect);
      const distance = fit * (mode === "orbit" ? 0.93 : 1);
      const target = pose?.target ?? _center.toArray();
      this.#goTo({ ...DIRECTIONS[mode], distance, ...pose, target }, false);
    }
    this.controls.update(0);
    this.#assignGestures();
  }

  /** Places the camera, `elapsed` seconds after it last did. Returns whether it is still easing. */
  update(elapsed: number): boolean {
    const { camera, target } = this;
    const { controls } = this;
    const pace = this.#reducedMotion.matches ? 0 : 1;
    controls.smoothTime = SMOOTH_TIMES.flight * pace;
    controls.draggingSmoothTime = SMOOTH_TIMES.gesture * pace;
    const easing = controls.update(elapsed);
    if (this.#moving && !easing && controls.currentAction === ACTION.NONE) {
      this.#moving = false;
      this.#report();
    }
    controls.getTarget(target, false);
    camera.position.copy(this.#controlledCamera.position);
    camera.quaternion.copy(this.#controlledCamera.quaternion);
    camera.fov = FOV;
    if (this.#body && this.#mode === "follow") this.#follow(this.#body);
    if (this.#body && this.#mode === "eyes") this.#placeAtEyes(this.#body);
    camera.position.y = Math.max(camera.position.y, this.#terrain.seaLevel + 1);
    camera.near = Math.max(camera.position.distanceTo(target) / 50, 0.3);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return easing;
  }

  dispose(): void {
    this.controls.dispose();
  }

  /** With nobody to follow, the camera shows the whole world. */
  get #mode(): CameraMode {
    return this.#body || this.#chosen === "top" ? this.#chosen : "orbit";
  }

  #restart(): void {
    this.#moving = false;
    this.reframe();
  }

  #follow(body: Body): void {
    const { point, retreat } = this.#focus;
    this.target.add(point);
    this.camera.translateZ(retreat).position.add(point);
    this.#sightline.from.copy(this.camera.position);
    // To its knees, unless it has fallen below where the camera goes.
    this.#sightline.to.copy(body.position).y =
      Math.max(body.feet, this.#terrain.bounds.min.y) + 1.2;
  }

  #placeAtEyes(body: Body): void {
    const { camera } = this;
    camera.position.copy(body.position).y += EYES.height * body.scale.y;
    camera.quaternion.copy(body.quaternion);
    camera.rotateX(EYES.pitch);
    const fov = 2 * Math.atan(Math.tan(EYES.horizontalFov / 2) / camera.aspect);
    camera.fov = Math.min(radToDeg(fov), EYES.widestFov);
    this.target.copy(body.position);
  }

  #goTo({ bearing, tilt, distance, target }: Required<Pose>, gliding: boolean): void {
    this.controls.rotateTo(bearing, tilt, gliding);
    this.controls.moveTo(...target, gliding);
    this.controls.dollyTo(distance, gliding);
  }

  #assignGestures(): void {
    const { mouseButtons, touches } = this.controls;
    const map = this.#mode === "top";
    const free = map || this.#mode === "orbit";
    mouseButtons.left = map ? ACTION.TRUCK : ACTION.ROTATE;
    touches.one = map ? ACTION.TOUCH_TRUCK : ACTION.TOUCH_ROTATE;
    touches.two = free ? ACTION.TOUCH_DOLLY_TRUCK : ACTION.TOUCH_DOLLY;
    this.controls.dollyToCursor = free;
  }

  /** Any gesture leaves the eyes camera, and panning stops following the agent. */
  #gesture(): void {
    const mode = this.#mode;
    const chosen = this.#chosen;
    this.#moving = true;
    if (mode === "eyes") this.#chosen = "follow";
    else if (mode !== "top" && this.controls.getTarget(_center).lengthSq() > 0)
      this.#stopFollowing();
    if (this.#chosen !== chosen) this.#report();
    this.onGesture();
  }

  /** Changes to the orbit camera, from where it is. */
  #stopFollowing(): void {
    if (this.#mode !== "orbit") {
      const { x, y, z } = this.controls.getTarget(_center).add(this.#focus.point);
      this.controls.moveTo(x, y, z);
    }
    this.#chosen = "orbit";
    this.#assignGestures();
  }

  #report(): void {
    const { theta: bearing, phi: tilt, radius: distance } = this.controls.getSpherical(_spherical);
    const free = this.#mode !== "follow";
    const target = free ? this.controls.getTarget(_center).toArray() : undefined;
    this.#pose = formatPose({ bearing, tilt, distance, target });
    this.onChange(this.#chosen, this.#pose);
  }
}
