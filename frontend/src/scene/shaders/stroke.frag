uniform vec3 viewport;
uniform float strength;

varying vec2 vAt;
flat varying vec3 vLengthRadiusThickness;
flat varying vec4 vColorAndDashed;

const float DASH_PERIOD = 10.0;

void main() {
  float beyond = max(max(-vAt.x, vAt.x - vLengthRadiusThickness.x), 0.0);
  float inGap = abs(mod(vAt.x, DASH_PERIOD) - DASH_PERIOD / 2.0) - 1.5;
  float off = length(vec2(max(beyond, inGap * vColorAndDashed.w), vAt.y));
  float inside = vLengthRadiusThickness.z - abs(off - vLengthRadiusThickness.y);
  gl_FragColor = vec4(vColorAndDashed.rgb, strength * clamp(inside * viewport.z + 0.5, 0.0, 1.0));
}
