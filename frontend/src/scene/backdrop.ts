import { type Camera, Group, Mesh, PlaneGeometry, Quaternion, RingGeometry, Vector3 } from "three";
import { Batch } from "./batch";
import type { Materials } from "./materials";
import { puff, seededRandom } from "./shapes";
import { Finish, type Style } from "./style";
import { NO_SEA } from "./terrain";

/** How far the sea reaches, as a multiple of the camera's height above it. */
export const SEA_REACH = 400;
const CLOUDS = 24;
const PUFFS = 5;
/** Radians a second. */
const CLOUD_DRIFT = 0.0006;
const CLOUD_STYLE: Omit<Style, "size"> = {
  bulge: 0,
  color: [1, 1, 1],
  opacity: 1,
  finish: Finish.CLOUD,
  castsShadow: false,
};

const _drift = new Quaternion();
const _center = new Vector3();
const opaque = () => 1;

/** Sky, clouds and sea, which all lie around the camera and never come nearer. */
export class Backdrop extends Group {
  readonly #materials: Materials;
  readonly #sea: Mesh;
  readonly #clouds: Batch;
  readonly #puffs = cloudRing();

  constructor(materials: Materials) {
    super();
    this.#materials = materials;
    const sky = new Mesh(new PlaneGeometry(2, 2), materials.sky);
    this.#sea = new Mesh(new RingGeometry(0, SEA_REACH, 16).rotateX(-Math.PI / 2), materials.sea);
    this.#clouds = new Batch(puff(), materials.thing);
    sky.frustumCulled = this.#sea.frustumCulled = false;
    // The sky fills what the solids leave; the sea comes before anything else that is see-through.
    sky.renderOrder = 2;
    this.#sea.renderOrder = -1;
    this.add(sky, this.#sea, this.#clouds);
  }

  arrange(t: number, seaLevel: number, camera: Camera): void {
    this.#materials.time.value = t;
    this.#materials.seaLevel.value = seaLevel;
    this.#sea.visible = seaLevel > NO_SEA;
    this.#clouds.begin();
    _drift.setFromAxisAngle(this.up, t * CLOUD_DRIFT);
    for (const { place, style } of this.#puffs) {
      _center.copy(place).applyQuaternion(_drift).add(camera.position);
      this.#clouds.put(0, _center, _drift, style);
    }
    this.#clouds.end();
    this.#clouds.fade(opaque);
  }
}

/** Far off and mostly low, where a camera that looks at the ground still sees them. */
function cloudRing(): { place: Vector3; style: Style }[] {
  return Array.from({ length: CLOUDS * PUFFS }, (_, index) => {
    const cloud = Math.floor(index / PUFFS) + 1;
    const along = (index % PUFFS) / (PUFFS - 1) - 0.5;
    const scale = 0.5 + seededRandom(cloud + 0.1);
    const size = scale * (1.15 - Math.abs(along) * 1.3) * (200 + 170 * seededRandom(index + 0.2));
    const bearing =
      ((cloud + seededRandom(cloud + 0.3)) / CLOUDS) * 2 * Math.PI + along * scale * 0.1;
    const height = 40 + 1300 * seededRandom(cloud + 0.5) ** 2.5;
    return {
      place: new Vector3().setFromCylindricalCoords(
        5000 + 200 * seededRandom(index),
        bearing,
        height,
      ),
      style: { ...CLOUD_STYLE, size: [size * 1.25, size, size * 1.25] },
    };
  });
}
