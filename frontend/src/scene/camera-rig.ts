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
import { SEA_REACH } from "./backdrop";
import type { Body } from "./body";
import type { CameraMode } from "./camera-mode";
import { FollowFocus } from "./follow-focus";
import { Sightline } from "./sightline";
import type { Terrain } from "./terrain";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const { ACTION } = CameraControls;
const { degToRad, radToDeg } = MathUtils;
const FOV = 46;
/** Where each mode starts: its bearing, and its angle from straight overhead. */
const ANGLES = {
  follow: [degToRad(152), degToRad(74)],
  orbit: [degToRad(140), degToRad(71)],
  top: [0, 0],
} as const;
const FOLLOW_DISTANCE = 27;
const FARTHEST = 2500;
/** The agent's own view, as the engine gives it, tipped down to show what lies at its feet. */
const EYES = { height: 2, horizontalFov: degToRad(105), widestFov: 85, pitch: degToRad(-14) };

const _corner = new Vector3();
const _center = new Vector3();
const _unturn = new Quaternion();

/** The camera and the gestures that move it. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FOV, 1, 0.5, FARTHEST * SEA_REACH);
  /** The point looked at. */
  readonly target = new Vector3();
  onGesture: () => void = () => {};
  onModeChange: (mode: CameraMode) => void = () => {};

  /** What the controls move. When following, it circles the origin and the focus is added. */
  readonly #boom = new PerspectiveCamera(FOV);
  readonly #controls: CameraControls;
  readonly #terrain: Terrain;
  readonly #focus = new FollowFocus();
  readonly #sightline = new Sightline();
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #chosen: CameraMode = "follow";
  #body: Body | null = null;
  /** Until the user moves it, the camera keeps the world framed as the world or window changes. */
  #moved = false;

  constructor(canvas: HTMLElement, terrain: Terrain) {
    this.#terrain = terrain;
    this.#controls = new CameraControls(this.#boom, canvas);
    this.#controls.minDistance = 4;
    this.#controls.maxDistance = FARTHEST;
    this.#controls.maxPolarAngle = degToRad(88);
    this.#controls.addEventListener("control", () => this.#gesture());
  }

  /** The line that scenery must not block, if there is one. */
  get sightline(): Sightline | null {
    return this.#mode === "follow" ? this.#sightline : null;
  }

  /** The body that the camera is inside, if any. */
  get viewer(): Body | null {
    return this.#mode === "eyes" ? this.#body : null;
  }

  /** Returns whether that is a change. */
  setMode(mode: CameraMode): boolean {
    if (mode === this.#chosen) return false;
    this.#chosen = mode;
    this.#restart();
    return true;
  }

  resize(aspect: number): void {
    this.camera.aspect = this.#boom.aspect = aspect;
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
    if (this.#moved) return;
    const mode = this.#mode;
    const controls = this.#controls;
    const [bearing, tilt] = ANGLES[mode === "eyes" ? "follow" : mode];
    controls.rotateTo(bearing, tilt);
    if (mode === "follow" || mode === "eyes") {
      controls.moveTo(0, 0, 0);
      controls.dollyTo(FOLLOW_DISTANCE / Math.min(Math.sqrt(this.camera.aspect), 1));
    } else {
      const { bounds } = this.#terrain;
      bounds.getCenter(_center).y = bounds.min.y;
      controls.moveTo(_center.x, _center.y, _center.z);
      controls.update(0);
      controls.dollyTo(this.#distanceToFit(bounds, _center) * (mode === "orbit" ? 0.93 : 1));
    }
    controls.update(0);
    this.#assignGestures();
  }

  /** Places the camera, `elapsed` seconds after it last did. Returns whether it is still easing. */
  update(elapsed: number): boolean {
    const { camera, target } = this;
    const controls = this.#controls;
    controls.smoothTime = controls.draggingSmoothTime = this.#reducedMotion.matches ? 0 : 0.07;
    const easing = controls.update(elapsed);
    controls.getTarget(target, false);
    camera.position.copy(this.#boom.position);
    camera.quaternion.copy(this.#boom.quaternion);
    camera.fov = FOV;
    if (this.#body && this.#mode === "follow") this.#follow(this.#body);
    if (this.#body && this.#mode === "eyes") this.#lookOut(this.#body);
    camera.position.y = Math.max(camera.position.y, this.#terrain.seaLevel + 1);
    camera.near = Math.max(camera.position.distanceTo(target) / 50, 0.3);
    camera.updateProjectionMatrix();
    return easing;
  }

  dispose(): void {
    this.#controls.dispose();
  }

  /** With nobody to follow, the camera shows the whole world. */
  get #mode(): CameraMode {
    return this.#body || this.#chosen === "top" ? this.#chosen : "orbit";
  }

  #restart(): void {
    this.#moved = false;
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

  #lookOut(body: Body): void {
    const { camera } = this;
    camera.position.copy(body.position).y += EYES.height * body.scale.y;
    camera.quaternion.copy(body.quaternion);
    camera.rotateX(EYES.pitch);
    const fov = 2 * Math.atan(Math.tan(EYES.horizontalFov / 2) / camera.aspect);
    camera.fov = Math.min(radToDeg(fov), EYES.widestFov);
    this.target.copy(body.position);
  }

  #distanceToFit({ min, max }: Box3, center: Vector3): number {
    const slope = Math.tan(degToRad(FOV / 2));
    _unturn.copy(this.#boom.quaternion).invert();
    let distance = 0;
    for (let corner = 0; corner < 8; corner++) {
      _corner.set(
        (corner & 1 ? max : min).x,
        (corner & 2 ? max : min).y,
        (corner & 4 ? max : min).z,
      );
      const { x, y, z } = _corner.sub(center).applyQuaternion(_unturn);
      const across = Math.max(Math.abs(x) / this.camera.aspect, Math.abs(y));
      distance = Math.max(distance, z + across / slope);
    }
    return distance;
  }

  #assignGestures(): void {
    const { mouseButtons, touches } = this.#controls;
    const map = this.#mode === "top";
    const free = map || this.#mode === "orbit";
    mouseButtons.left = map ? ACTION.TRUCK : ACTION.ROTATE;
    touches.one = map ? ACTION.TOUCH_TRUCK : ACTION.TOUCH_ROTATE;
    touches.two = free ? ACTION.TOUCH_DOLLY_TRUCK : ACTION.TOUCH_DOLLY;
    this.#controls.dollyToCursor = free;
  }

  /** Any gesture steps out of the agent's eyes, and panning lets go of the agent. */
  #gesture(): void {
    const mode = this.#mode;
    this.#moved = true;
    if (mode === "eyes") this.#switchTo("follow");
    else if (mode === "follow" && this.#controls.getTarget(_center).lengthSq() > 0) {
      const { x, y, z } = _center.add(this.#focus.point);
      this.#controls.moveTo(x, y, z);
      this.#switchTo("orbit");
    }
    this.onGesture();
  }

  #switchTo(mode: CameraMode): void {
    this.#chosen = mode;
    this.#assignGestures();
    this.onModeChange(mode);
  }
}
