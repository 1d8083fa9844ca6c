uniform sampler2D atlas;

varying vec2 vTexel;

void main() {
  gl_FragColor = texelFetch(atlas, ivec2(vTexel), 0);
}
