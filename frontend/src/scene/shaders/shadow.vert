void main() {
  bool casts = finishShadowSeed.y > 0.5;
  gl_Position = casts ? projectionMatrix * viewMatrix * vec4(worldPosition(), 1.0) : NOWHERE;
}
