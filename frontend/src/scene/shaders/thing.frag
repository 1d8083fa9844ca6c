void main() {
  int finish = int(vHalfSizeAndFinish.w);
  vec3 normal = normalize(vNormal);
  vec3 toEye = normalize(cameraPosition - vWorld);
  float pixel = pixelSize();

  if (finish == CLOUD) {
    vec3 cloud = mix(vec3(0.86, 0.9, 0.97), vec3(1.0, 0.995, 0.98), past(0.0, 0.8, dot(normal, sun)));
    gl_FragColor = vec4(mix(HAZE, cloud, smoothstep(0.0, 0.06, -toEye.y)), 1.0);
    return;
  }

  vec3 color = vPaint.rgb;
  // Facets that face nearly the same way still differ in shade.
  if (finish == CRAG) color *= 1.0 + 0.1 * sin(dot(normal, vec3(9.0, 13.0, 7.0)));
  if (finish == SLATE) {
    float edge = edgeDistance();
    float seam = 1.0 - past(0.018, pixel * 0.7, edge);
    color *= 1.0 + 0.2 * (1.0 - past(0.085, pixel * 0.5, edge));
    color *= 1.0 - 0.55 * seam * smoothstep(0.5, 0.1, pixel);
  }

  float direct = sunshine(normal);
  if (finish != GLOW) color *= daylight(normal, direct);
  if (finish == GLOSS) {
    float glint = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 36.0);
    color += 0.3 * glint * direct + 0.16 * pow(1.0 - abs(dot(normal, toEye)), 3.0);
  }
  gl_FragColor = vec4(fromAfar(color), vPaint.a);
}
