// What every shader shares. Colours are sRGB throughout: the scene is painted, not physical.
uniform float time;
uniform vec3 sun;
uniform float seaLevel;
uniform sampler2D shoreMap;
uniform vec4 shoreArea;

const vec3 HAZE = vec3(0.87, 0.93, 0.95);
const vec3 FAR_WATER = vec3(0.5, 0.75, 0.89);
const vec3 DEEP_WATER = vec3(0.09, 0.47, 0.68);

const uvec2 STRIDES = uvec2(1597334673u, 3812015801u);

float random(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 f = p - cell;
  f *= f * (3.0 - 2.0 * f);
  // Whole numbers hash in a few steps, and alike on every graphics card.
  uvec2 seed = uvec2(ivec2(cell)) * STRIDES;
  uvec4 corners = (seed.x + uvec4(0, STRIDES.x, 0, STRIDES.x)) ^ (seed.y + uvec4(0, 0, STRIDES.yy));
  vec4 heights = vec4(ivec4((corners * STRIDES.x) >> 16)) * (1.0 / 65535.0);
  vec2 rows = mix(heights.xz, heights.yw, f.x);
  return mix(rows.x, rows.y, f.y);
}

// A step that is `blur` wide on each side.
float past(float edge, float blur, float value) {
  return smoothstep(edge - blur, edge + blur, value);
}

// The distance out to sea (negative inland), and the distance from a mesa's foot.
vec2 shore(vec2 xz) {
  vec2 texel = textureLod(shoreMap, (xz - shoreArea.xy) / shoreArea.zw, 0.0).rg;
  return vec2(mix(-INLAND_REACH, SEAWARD_REACH, texel.r), texel.g * FOOT_REACH);
}
