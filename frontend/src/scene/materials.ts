import { type IUniform, NoBlending, ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import atmosphere from "./shaders/atmosphere.glsl?raw";
import instance from "./shaders/instance.glsl?raw";
import landFragment from "./shaders/land.frag?raw";
import seaFragment from "./shaders/sea.frag?raw";
import seaVertex from "./shaders/sea.vert?raw";
import shadowVertex from "./shaders/shadow.vert?raw";
import skyFragment from "./shaders/sky.frag?raw";
import skyVertex from "./shaders/sky.vert?raw";
import surface from "./shaders/surface.glsl?raw";
import surfaceVertex from "./shaders/surface.vert?raw";
import thingFragment from "./shaders/thing.frag?raw";
import { REACHES, type ShoreMap } from "./shore-map";
import { Finish } from "./style";
import { SHADOW_TEXELS, SUN_DIRECTION } from "./sun";
import { NO_SEA } from "./terrain";

const FLOATS = Object.entries({ ...REACHES, SHADOW_TEXELS, NO_SEA });
const DEFINES = {
  ...Finish,
  ...Object.fromEntries(FLOATS.map(([name, value]) => [name, `float(${value})`])),
};

/** What a Batch is drawn with, in each of its passes. */
export type PassMaterials = Record<"solid" | "seeThrough" | "shadow", ShaderMaterial>;

/**
 * One program paints the land and one every thing on it. More would lengthen the wait for a first
 * picture; with fewer, a software renderer would run every finish's code for every pixel.
 */
export class Materials {
  readonly time = { value: 0 };
  readonly seaLevel = { value: NO_SEA };
  readonly land: PassMaterials;
  readonly thing: PassMaterials;
  readonly sea: ShaderMaterial;
  readonly sky: ShaderMaterial;

  constructor(shore: ShoreMap) {
    const painted = (vertexShader: string, fragment: string, own: Record<string, IUniform> = {}) =>
      new ShaderMaterial({
        vertexShader,
        fragmentShader: atmosphere + fragment,
        defines: DEFINES,
        uniforms: {
          time: this.time,
          seaLevel: this.seaLevel,
          sun: { value: SUN_DIRECTION },
          shoreMap: { value: shore.texture },
          shoreArea: { value: shore.area },
          ...own,
        },
      });
    const lit = (fragment: string, seeThrough: boolean) => {
      const own = { ...UniformsUtils.clone(UniformsLib.lights), seeThrough: { value: seeThrough } };
      const material = painted(instance + surfaceVertex, surface + fragment, own);
      material.setValues({ lights: true, transparent: seeThrough, depthWrite: !seeThrough });
      // With the default, three.js would build a second program for the solid pass.
      if (!seeThrough) material.blending = NoBlending;
      return material;
    };
    const shadow = new ShaderMaterial({
      vertexShader: instance + shadowVertex,
      fragmentShader: "void main() {}",
      colorWrite: false,
    });
    [this.land, this.thing] = [landFragment, thingFragment].map((fragment) => ({
      solid: lit(fragment, false),
      seeThrough: lit(fragment, true),
      shadow,
    }));
    this.sky = painted(skyVertex, skyFragment);
    this.sea = painted(seaVertex, seaFragment);
    this.sea.setValues({ transparent: true, depthWrite: false });
  }
}
