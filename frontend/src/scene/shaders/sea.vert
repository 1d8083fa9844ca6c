uniform float seaLevel;

varying vec3 vWorld;

// Travels with the camera, so it has no corners to find.
void main() {
  vWorld = vec3(position.x + cameraPosition.x, seaLevel, position.z + cameraPosition.z);
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorld, 1.0);
}
