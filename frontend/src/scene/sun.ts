import { type Box3, DirectionalLight, Sphere, Vector3 } from "three";

export const SUN_DIRECTION = new Vector3(-0.42, 0.72, -0.55).normalize();
export const SHADOW_TEXELS = 2048;
/** Spread wider than this, the shadow map would lose a block. */
const SHARP_RADIUS = 100;
/** How far above the land something can be thrown and still cast a shadow. */
const HEADROOM = 100;

const _lit = new Sphere();

/** Casts the shadows. The shaders do the lighting themselves. */
export class Sun extends DirectionalLight {
  readonly #lit = new Sphere();

  constructor() {
    super();
    this.castShadow = true;
    this.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.shadow.autoUpdate = false;
  }

  /** Covers all the land if that is small, or else as much around `focus` as the camera sees. */
  cover(land: Box3, focus: Vector3, eye: Vector3): void {
    land.getBoundingSphere(_lit);
    // Coarse steps, since shadow edges crawl whenever the map moves.
    const seen = SHARP_RADIUS * Math.ceil(eye.distanceTo(focus) / SHARP_RADIUS);
    if (_lit.radius > seen) {
      _lit.radius = seen;
      _lit.center
        .copy(focus)
        .divideScalar(seen / 4)
        .round()
        .multiplyScalar(seen / 4);
    }
    if (_lit.equals(this.#lit)) return;

    const { center, radius } = this.#lit.copy(_lit);
    this.position.copy(center).addScaledVector(SUN_DIRECTION, radius + HEADROOM);
    this.target.position.copy(center);
    this.target.updateMatrixWorld();
    const { camera } = this.shadow;
    camera.left = camera.bottom = -radius;
    camera.right = camera.top = radius;
    camera.far = 2 * radius + HEADROOM;
    camera.updateProjectionMatrix();
    this.shadow.needsUpdate = true;
  }
}
