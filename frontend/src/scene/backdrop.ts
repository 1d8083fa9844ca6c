import {
  Group,
  Mesh,
  PlaneGeometry,
  Quaternion,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { Batch } from "./batch";
import type { Materials } from "./materials";
import { scatter } from "./shapes";
import { Finish, type Style } from "./style";
import { NO_SEA } from "./terrain";

export const HORIZON = 12_000;
const CLOUDS = 26;
const PUFFS = 6;
/** Radians a second. */
const CLOUD_DRIFT = 0.0006;

/** Each puff's bearing, distance and height, around whoever looks at it. */
const PUFF_PLACES = Array.from({ length: CLOUDS * PUFFS }, (_, index) => {
  const cloud = Math.floor(index / PUFFS) + 1;
  const along = (index % PUFFS) / (PUFFS - 1) - 0.5;
  const scale = 0.5 + scatter(cloud + 0.1);
  const width = scale * (1.15 - Math.abs(along) * 1.3) * (200 + 170 * scatter(index + 0.2));
  const style: Style = {
    size: [width * 1.25, width, width * 1.25],
    bulge: 0,
    color: [1, 1, 1],
    opacity: 1,
    finish: Finish.CLOUD,
    castsShadow: false,
  };
  return {
    bearing: ((cloud + scatter(cloud + 0.3)) / CLOUDS) * 2 * Math.PI + along * scale * 0.115,
    distance: 5000 + 200 * scatter(index + 0.4),
    height: 40 + 1300 * scatter(cloud + 0.5) ** 2.5,
    style,
  };
});

const _position = new Vector3();
const UNTURNED = new Quaternion();
const unveiled = () => 1;

/** Sky, clouds and sea, which all lie around the camera and never come nearer. */
export class Backdrop extends Group {
  readonly #materials: Materials;
  readonly #sea: Mesh;
  readonly #clouds: Batch;

  constructor(materials: Materials) {
    super();
    this.#materials = materials;
    const sky = new Mesh(new PlaneGeometry(2, 2), materials.sky);
    this.#sea = new Mesh(seaDisc(), materials.sea);
    sky.frustumCulled = this.#sea.frustumCulled = false;
    // The sky fills what the solids leave; the sea comes before anything else that is see-through.
    sky.renderOrder = 1;
    this.#sea.renderOrder = -1;
    this.#clouds = new Batch(
      new SphereGeometry(0.5, 14, 5, 0, 2 * Math.PI, 0, Math.PI / 2),
      materials,
    );
    this.#clouds.children[0].castShadow = false;
    this.add(sky, this.#sea, this.#clouds);
  }

  arrange(t: number, seaLevel: number, eye: Vector3): void {
    this.#materials.time.value = t;
    this.#materials.seaLevel.value = seaLevel;
    this.#sea.visible = seaLevel > NO_SEA;
    this.#clouds.begin();
    for (const { bearing, distance, height, style } of PUFF_PLACES) {
      _position.setFromCylindricalCoords(distance, bearing + t * CLOUD_DRIFT, height).add(eye);
      this.#clouds.put(0, _position, UNTURNED, style);
    }
    this.#clouds.end();
    this.#clouds.veil(unveiled);
  }
}

/** In rings, since depth is too coarse across triangles that reach all the way to the horizon. */
function seaDisc(): RingGeometry {
  return new RingGeometry(0, HORIZON / 2, 16, 12).rotateX(-Math.PI / 2);
}
