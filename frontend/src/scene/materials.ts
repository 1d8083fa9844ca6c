import { type IUniform, ShaderMaterial, UniformsLib, UniformsUtils } from "three";
import atmosphere from "./shaders/atmosphere.glsl?raw";
import instance from "./shaders/instance.glsl?raw";
import seaFragment from "./shaders/sea.frag?raw";
import seaVertex from "./shaders/sea.vert?raw";
import shadowVertex from "./shaders/shadow.vert?raw";
import skyFragment from "./shaders/sky.frag?raw";
import skyVertex from "./shaders/sky.vert?raw";
import surfaceFragment from "./shaders/surface.frag?raw";
import surfaceVertex from "./shaders/surface.vert?raw";
import { REACHES, type ShoreMap } from "./shore-map";
import { Finish } from "./style";
import { SHADOW_TEXELS, SUN_DIRECTION } from "./sun";
import { NO_SEA } from "./terrain";

const FLOATS = Object.entries({ ...REACHES, SHADOW_TEXELS, NO_SEA });
const DEFINES = {
  ...Finish,
  ...Object.fromEntries(FLOATS.map(([name, value]) => [name, `float(${value})`])),
};

/** One program paints every solid thing, since compiling is most of the wait for a first picture. */
export class Materials {
  readonly time = { value: 0 };
  readonly seaLevel = { value: NO_SEA };
  readonly solid: ShaderMaterial;
  readonly seeThrough: ShaderMaterial;
  readonly sea: ShaderMaterial;
  readonly sky: ShaderMaterial;
  readonly shadow = new ShaderMaterial({
    vertexShader: instance + shadowVertex,
    fragmentShader: "void main() {}",
    colorWrite: false,
  });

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
    const surface = (seeThrough: boolean) => {
      const own = { ...UniformsUtils.clone(UniformsLib.lights), seeThrough: { value: seeThrough } };
      const material = painted(instance + surfaceVertex, surfaceFragment, own);
      material.setValues({ lights: true, transparent: seeThrough, depthWrite: !seeThrough });
      return material;
    };
    this.solid = surface(false);
    this.seeThrough = surface(true);
    this.sky = painted(skyVertex, skyFragment);
    this.sea = painted(seaVertex, seaFragment);
    this.sea.setValues({ transparent: true, depthWrite: false });
  }
}
