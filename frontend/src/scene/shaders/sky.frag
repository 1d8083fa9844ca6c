varying vec3 vRay;

void main() {
  vec3 ray = normalize(vRay);
  vec3 color = mix(HAZE, vec3(0.56, 0.78, 0.96), 1.0 - exp(-abs(ray.y) * 11.0));
  color = mix(color, vec3(0.29, 0.56, 0.91), smoothstep(0.05, 0.8, ray.y));
  color += vec3(0.5, 0.36, 0.12) * pow(max(dot(ray, sun), 0.0), 40.0);
  // What the sea is seen against, and what stands in for it beyond its edge.
  if (ray.y < 0.0 && seaLevel > NO_SEA) color = mix(FAR_WATER, DEEP_WATER, smoothstep(0.03, 0.1, -ray.y));
  gl_FragColor = vec4(color, 1.0);
}
