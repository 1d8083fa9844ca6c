// What every shader shares. Colours are sRGB throughout: the scene is painted, not physical.
uniform float time;
uniform vec3 sun;
uniform float seaLevel;
uniform sampler2D shoreMap;
uniform vec4 shoreArea;

const vec3 HAZE = vec3(0.87, 0.93, 0.95);
const vec3 FAR_WATER = vec3(0.5, 0.75, 0.89);
const vec3 DEEP_WATER = vec3(0.09, 0.47, 0.68);

float random(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 f = smoothstep(0.0, 1.0, p - cell);
  vec4 x = mod(cell.x + vec4(0, 1, 0, 1), 289.0);
  vec4 y = mod(cell.y + vec4(0, 0, 1, 1), 289.0);
  vec4 corners = fract(x * 0.3183 + y * 0.1271 + 0.13) * 17.0;
  corners = fract(corners * (corners + fract(y * 0.3679 + x * 0.2113) * 23.0));
  vec2 rows = mix(corners.xz, corners.yw, f.x);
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
