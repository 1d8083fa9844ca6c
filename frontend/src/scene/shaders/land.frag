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
  bool ground = int(vHalfSizeAndFinish.w) == GROUND;
  vec3 normal = normalize(vNormal);
  float pixel = pixelSize();
  float edge = edgeDistance();
  // Where slabs join, the rim of a buried side would show through as a dotted line.
  if (ground && vLocal.y > vHalfSizeAndFinish.y - 0.03 && normal.y <= 0.7) normal = vec3(0, 1, 0);

  vec3 color = land(ground, normal, edge, pixel) * daylight(normal, sunshine(normal));
  // A faded mesa keeps its outline.
  float outline = ground ? 0.0 : 0.4 * (1.0 - past(pixel * 1.5, pixel, abs(edge)));
  gl_FragColor = vec4(fromAfar(color), mix(vPaint.a, 1.0, outline));
}
