uniform vec3 viewport;
uniform float edge;

attribute vec4 fromAndWidth;
attribute vec4 toAndRadius;
attribute vec4 colorAndDashed;

// In a stroke's pixels: along the stroke from its start, and across it.
varying vec2 vAt;
flat varying vec3 vLengthRadiusThickness;
flat varying vec4 vColorAndDashed;

// Brought a little nearer, so that the surface which it lies on does not hide it.
vec4 projected(vec3 point) {
  vec3 seen = (viewMatrix * vec4(point, 1.0)).xyz;
  return projectionMatrix * vec4(seen * 0.993, 1.0);
}

void main() {
  vec4 from = projected(fromAndWidth.xyz);
  vec4 to = projected(toAndRadius.xyz);
  // Cut off what is behind the camera.
  vec2 ahead = vec2(from.z + from.w, to.z + to.w);
  if (ahead.x < 0.0 && ahead.y < 0.0) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  if (ahead.x < 0.0) from = mix(from, to, ahead.x / (ahead.x - ahead.y));
  else if (ahead.y < 0.0) to = mix(to, from, ahead.y / (ahead.y - ahead.x));

  vec2 halfView = viewport.xy / viewport.z / 2.0;
  vec2 run = (to.xy / to.w - from.xy / from.w) * halfView;
  float span = length(run);
  vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
  float radius = toAndRadius.w;
  float thickness = fromAndWidth.w / 2.0 + edge;
  vec2 margin = position.xy * (radius + thickness + 1.0);
  vec4 end = position.x < 0.0 ? from : to;

  vAt = margin + vec2(position.x < 0.0 ? 0.0 : span, 0.0);
  vLengthRadiusThickness = vec3(span, radius, thickness);
  vColorAndDashed = vec4(edge > 0.0 ? vec3(0.07, 0.1, 0.14) : colorAndDashed.rgb, colorAndDashed.w);
  vec2 offset = along * margin.x + vec2(-along.y, along.x) * margin.y;
  gl_Position = vec4(end.xy / end.w + offset / halfView, radius > 0.0 ? -0.999 : end.z / end.w, 1.0);
}
