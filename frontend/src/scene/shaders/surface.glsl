// What the land and the things on it share.
uniform sampler2DShadow directionalShadowMap[1];

varying vec3 vWorld;
varying vec3 vNormal;
varying vec3 vLocal;
varying vec3 vShadow;
flat varying vec4 vPaint;
flat varying vec4 vHalfSizeAndFinish;

// A pixel's size in the world.
float pixelSize() {
  vec3 across = dFdx(vWorld);
  vec3 down = dFdy(vWorld);
  return sqrt(sqrt(dot(across, across) * dot(down, down))) + 0.001;
}

// On a box, the middle one of the distances to its faces is the distance to an edge.
float edgeDistance() {
  vec3 inset = vHalfSizeAndFinish.xyz - abs(vLocal);
  return max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z));
}

// Each look-up blends four texels, so two side by side make a soft edge.
float sunshine(vec3 normal) {
  vec3 reach = vec3(0.5, 0.5, 0.0) / SHADOW_TEXELS;
  float lit = textureLod(directionalShadowMap[0], vShadow + reach, 0.0);
  lit += textureLod(directionalShadowMap[0], vShadow - reach, 0.0);
  bool mapped = all(lessThan(abs(vShadow - 0.5), vec3(0.5)));
  return sqrt(max(dot(normal, sun), 0.0)) * (mapped ? lit * 0.5 : 1.0);
}

vec3 daylight(vec3 normal, float direct) {
  vec3 ambient = mix(vec3(0.6, 0.56, 0.58), vec3(0.63, 0.7, 0.83), normal.y * 0.5 + 0.5);
  // A little light from one side tells two shaded faces apart.
  ambient += 0.06 * normal.x + 0.05 * (1.0 - abs(normal.y));
  return ambient + vec3(0.46, 0.37, 0.2) * direct;
}

// As seen through the air, and through any water.
vec3 fromAfar(vec3 color) {
  color = mix(color, HAZE, 0.45 * smoothstep(40.0, 800.0, distance(cameraPosition.xz, vWorld.xz)));
  return mix(color, DEEP_WATER, smoothstep(0.0, 9.0, seaLevel - vWorld.y));
}
