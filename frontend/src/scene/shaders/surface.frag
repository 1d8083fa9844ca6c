uniform sampler2DShadow directionalShadowMap[1];

varying vec3 vWorld;
varying vec3 vNormal;
varying vec3 vLocal;
varying vec3 vShadow;
flat varying vec4 vPaint;
flat varying vec4 vHalfSizeAndFinish;

float sunlit() {
  if (any(greaterThan(abs(vShadow - 0.5), vec3(0.5)))) return 1.0;
  vec3 reach = vec3(0.95, 0.4, 0.0) / SHADOW_TEXELS;
  vec3 across = vec3(-reach.y, reach.x, 0.0);
  return (
    textureLod(directionalShadowMap[0], vShadow + reach, 0.0) +
    textureLod(directionalShadowMap[0], vShadow - reach, 0.0) +
    textureLod(directionalShadowMap[0], vShadow + across, 0.0) +
    textureLod(directionalShadowMap[0], vShadow - across, 0.0)
  ) / 4.0;
}

// `grain` is noise at three scales, coarse to fine. `pixel` is a pixel's size in the world.
vec3 grass(vec3 grain, float pixel) {
  float patches = grain.x * 0.72 + grain.y * 0.22 + grain.z * 0.06;
  vec3 color = mix(vec3(0.4, 0.67, 0.35), vec3(0.58, 0.77, 0.37), patches);
  color += vec3(0.035, 0.025, 0.0) * (past(0.62, 0.012, patches) + past(0.4, 0.012, patches) - 1.0);
  color *= 0.98 + 0.04 * grain.z;

  // Flowers are flat specks, far smaller than any part.
  vec2 cell = floor(vWorld.xz * 1.3);
  float luck = random(cell);
  vec2 spot = cell + 0.2 + 0.6 * fract(luck * vec2(37.0, 91.0));
  float speck = 1.0 - past(0.07, pixel * 0.5, distance(vWorld.xz, spot / 1.3));
  speck *= step(luck, grain.x - 0.55) * smoothstep(0.3, 0.08, pixel);
  return mix(color, luck < 0.08 ? vec3(1.0, 0.9, 0.45) : vec3(0.98, 0.98, 0.9), speck);
}

// Banded by height in the world, so that overlapping mesas agree.
vec3 sandstone(vec3 grain, float pixel) {
  float height = (vWorld.y + grain.x * 0.7 + grain.y * 0.14) * 1.15;
  float band = floor(height);
  float shade = mix(
    fract((band - 1.0) * 0.382), fract(band * 0.382), smoothstep(0.0, pixel + 0.04, height - band)
  );
  vec3 color = mix(vec3(0.82, 0.52, 0.35), vec3(0.97, 0.79, 0.57), shade);
  return color * (0.94 + 0.08 * grain.z);
}

vec3 land(bool ground, vec3 normal, float edge, float pixel) {
  bool top = normal.y > 0.7;
  vec2 at = top ? vWorld.xz : vec2(vWorld.x + vWorld.z, vWorld.y * 2.5) * vec2(1.6, 1.0);
  vec2 slanted = mat2(0.8, 0.6, -0.6, 0.8) * at;
  vec3 grain = vec3(noise(slanted * 0.085), noise(at * 0.42), noise(slanted * 2.1));
  grain.z = mix(grain.z, 0.5, smoothstep(0.15, 0.6, pixel));
  vec2 coast = ground ? shore(vWorld.xz) : vec2(-INLAND_REACH, FOOT_REACH);
  float beach = past(0.0, 0.05 + pixel * 0.4, coast.x + 1.0 + grain.x * 4.0 + grain.y * 1.2);
  beach *= step(vWorld.y, seaLevel + 3.0) * step(coast.x, 2.0);

  if (top) {
    vec3 sand = mix(vec3(0.95, 0.87, 0.66), vec3(0.88, 0.76, 0.55), smoothstep(-1.6, 0.4, coast.x));
    vec3 color = mix(grass(grain, pixel), sand * (0.98 + 0.04 * grain.z), beach);
    color *= mix(vec3(0.8, 0.85, 0.87), vec3(1.0), sqrt(coast.y / FOOT_REACH));
    if (ground) return color;
    // Sun-dried, with a pale rim, so that a mesa's top stands out from the grass behind it.
    color = mix(color, vec3(0.72, 0.83, 0.42), 0.4 + 0.02 * clamp(vWorld.y, 0.0, 12.0));
    return color + vec3(0.07, 0.05, 0.05) * smoothstep(0.45 + pixel, 0.1, edge);
  }
  float below = vHalfSizeAndFinish.y - vLocal.y - 0.2 - grain.y * 0.3 - grain.z * 0.18;
  vec3 stone = sandstone(grain, pixel) * (0.8 + 0.2 * smoothstep(0.0, 0.35, below));
  if (ground) stone = mix(stone, vec3(0.88, 0.73, 0.52), 0.6) * (0.78 + 0.35 * grain.z);
  float turf = (1.0 - past(0.0, pixel * 0.5, below)) * (1.0 - beach);
  return mix(stone, vec3(0.5, 0.72, 0.35), turf);
}

void main() {
  int finish = int(vHalfSizeAndFinish.w);
  vec3 normal = normalize(vNormal);
  vec3 toEye = normalize(cameraPosition - vWorld);
  float pixel = sqrt(length(dFdx(vWorld)) * length(dFdy(vWorld))) + 0.001;
  // On a box, the middle one of the distances to its faces is the distance to an edge.
  vec3 inset = vHalfSizeAndFinish.xyz - abs(vLocal);
  float edge = max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z));

  if (finish == CLOUD) {
    vec3 cloud = mix(vec3(0.86, 0.9, 0.97), vec3(1.0, 0.995, 0.98), past(0.0, 0.8, dot(normal, sun)));
    gl_FragColor = vec4(mix(HAZE, cloud, smoothstep(0.0, 0.06, -toEye.y)), 1.0);
    return;
  }

  // Where slabs join, the rim of a buried side would show through as a dotted line.
  if (finish == GROUND && vLocal.y > vHalfSizeAndFinish.y - 0.03) normal = normal.y > 0.7 ? normal : vec3(0, 1, 0);

  vec3 color = vPaint.rgb;
  if (finish == GROUND || finish == MESA) color = land(finish == GROUND, normal, edge, pixel);
  // Facets that face nearly the same way still differ in shade.
  if (finish == CRAG) color *= 1.0 + 0.1 * sin(dot(normal, vec3(9.0, 13.0, 7.0)));
  if (finish == SLATE) {
    float seam = 1.0 - past(0.018, pixel * 0.7, edge);
    color *= 1.0 + 0.2 * (1.0 - past(0.085, pixel * 0.5, edge));
    color *= 1.0 - 0.55 * seam * smoothstep(0.5, 0.1, pixel);
  }

  float facing = dot(normal, sun);
  float direct = facing > 0.0 ? sqrt(facing) * sunlit() : 0.0;
  vec3 ambient = mix(vec3(0.6, 0.56, 0.58), vec3(0.63, 0.7, 0.83), normal.y * 0.5 + 0.5);
  // A little light from one side tells two shaded faces apart.
  ambient += 0.06 * normal.x + 0.05 * (1.0 - abs(normal.y));
  if (finish != GLOW) color *= ambient + vec3(0.46, 0.37, 0.2) * direct;
  if (finish == GLOSS) {
    float glint = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 36.0);
    color += 0.3 * glint * direct + 0.16 * pow(1.0 - abs(dot(normal, toEye)), 3.0);
  }

  color = mix(color, HAZE, 0.45 * smoothstep(40.0, 800.0, distance(cameraPosition.xz, vWorld.xz)));
  color = mix(color, DEEP_WATER, smoothstep(0.0, 9.0, seaLevel - vWorld.y));
  // A faded mesa keeps its outline.
  float outline = finish == MESA ? 0.4 * (1.0 - past(pixel * 1.5, pixel, abs(edge))) : 0.0;
  gl_FragColor = vec4(color, mix(vPaint.a, 1.0, outline));
}
