uniform vec2 viewport;

attribute vec2 corner;
attribute vec4 cell;

varying vec2 vTexel;

// Copies a cell of the atlas to the picture, pixel for pixel. Both count from the top left.
void main() {
  vec2 within = vec2(uv.x, 1.0 - uv.y) * cell.zw;
  vTexel = cell.xy + within;
  gl_Position = vec4(((corner + within) / viewport - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
