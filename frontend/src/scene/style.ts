/** How an entity is drawn, decided by its role, shape and material. */

import type { Look } from "../api/schema";
import type { Vec3 } from "../playback/types";

/** The ways in which the shaders paint. They know them by these names. */
export const Finish = {
  MATTE: 0,
  GLOSS: 1,
  GLOW: 2,
  SLATE: 3,
  GROUND: 4,
  MESA: 5,
  CRAG: 6,
  CLOUD: 7,
};

export type Shape = "box" | "ball" | "cylinder" | "wedge" | "ring" | "rock";

export interface Style {
  /** Scales the unit geometry. */
  size: Vec3;
  /** Then pushes it out along its normals, which gives a ring its tube and rounds a limb. */
  bulge: number;
  color: Vec3;
  opacity: number;
  finish: number;
  castsShadow: boolean;
}

export interface PartStyle extends Style {
  shape: Shape;
  /** Part of the landscape, as opposed to something that can be carried about. */
  scenery: boolean;
}

const SHAPES = new Map<string, Shape>([
  ["ball", "ball"],
  ["sphere", "ball"],
  ["cylinder", "cylinder"],
  ["wedge", "wedge"],
  ["ring", "ring"],
]);
const ROLE_FINISHES = new Map([
  ["Ground", Finish.GROUND],
  ["Mesa", Finish.MESA],
  ["Rock", Finish.CRAG],
  ["Ring", Finish.GLOSS],
]);
const MATERIAL_FINISHES = new Map([
  ["Neon", Finish.GLOW],
  ["Glass", Finish.GLOSS],
  ["Ice", Finish.GLOSS],
  ["Metal", Finish.GLOSS],
  ["SmoothPlastic", Finish.GLOSS],
]);
const CARRIED_ROLES = ["PickupObject", "Rock", "Ring"];
/** Water narrower than this is a pond, and is drawn at its size like any other part. */
const NARROWEST_SEA = 200;
/** Where two mesas share a side, the taller is slightly wider so that they do not flicker. */
const OVERHANG_PER_HEIGHT = 0.0015;

const styles = new WeakMap<Look, PartStyle>();

export function isSea({ role, size }: Look): boolean {
  return role === "Ocean" && Math.min(size[0], size[2]) >= NARROWEST_SEA;
}

export function paintedAsLand({ finish }: Style): boolean {
  return finish === Finish.GROUND || finish === Finish.MESA;
}

export function styleOf(look: Look): PartStyle {
  let style = styles.get(look);
  if (!style) {
    style = chooseStyle(look);
    styles.set(look, style);
  }
  return style;
}

function chooseStyle(look: Look): PartStyle {
  const shape = SHAPES.get(look.shape.toLowerCase()) ?? (look.role === "Rock" ? "rock" : "box");
  // A part counts as anchored while it glides into place, so that flag is not enough.
  const carried = CARRIED_ROLES.includes(look.role) || look.attributes?.IsCarryable === true;
  const [red, green, blue] = look.color;
  return {
    shape,
    ...measure(shape, look),
    // The rock is recorded nearly black, which would hide its facets.
    color: look.role === "Rock" ? [red ** 0.43, green ** 0.42, blue ** 0.39] : look.color,
    opacity: 1 - look.transparency,
    finish:
      ROLE_FINISHES.get(look.role) ??
      MATERIAL_FINISHES.get(look.material) ??
      (shape === "box" ? Finish.SLATE : Finish.MATTE),
    castsShadow: look.casts_shadow && look.role !== "Ground" && look.transparency < 0.5,
    scenery: look.anchored && !carried,
  };
}

function measure(shape: Shape, { size, role }: Look): Pick<Style, "size" | "bulge"> {
  const [x, y, z] = size;
  if (shape === "ball") return { size: [x, x, x], bulge: 0 };
  if (shape === "cylinder") return { size: [x, y, x], bulge: 0 };
  if (shape === "ring") {
    const outer = Math.min(x, z) / 2;
    const tube = Math.max(Math.min(y / 2, 0.45 * outer), 0.05);
    return { size: [2 * (outer - tube), 0, 2 * (outer - tube)], bulge: tube };
  }
  const overhang = role === "Mesa" ? Math.min(y, 20) * OVERHANG_PER_HEIGHT : 0;
  return { size: [x + overhang, y, z + overhang], bulge: 0 };
}
