varying vec3 vRay;

// Covers the screen, behind everything else.
void main() {
  vec2 slope = position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  vRay = vec3(slope, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
