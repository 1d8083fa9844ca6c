uniform vec2 viewport;
uniform vec2 atlasSize;

attribute vec3 anchor;
attribute vec4 cell;

varying vec2 vUv;

// Stands on its anchor, at one size however far away that is.
void main() {
  vUv = (cell.xy + vec2(uv.x, 1.0 - uv.y) * cell.zw) / atlasSize;
  gl_Position = projectionMatrix * viewMatrix * vec4(anchor, 1.0);
  gl_Position.xy += (uv - vec2(0.5, 0.0)) * cell.zw * 2.0 / viewport * gl_Position.w;
}
