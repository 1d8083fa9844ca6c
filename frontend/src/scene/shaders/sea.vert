uniform float seaLevel;

varying vec3 vWorld;

// Travels with the camera and widens as it climbs, so the rim is always at the horizon.
void main() {
  vWorld = cameraPosition + (position - vec3(0, 1, 0)) * (cameraPosition.y - seaLevel);
  gl_Position = projectionMatrix * viewMatrix * vec4(vWorld, 1.0);
}
