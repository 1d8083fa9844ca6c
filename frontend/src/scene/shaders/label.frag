uniform sampler2D atlas;

varying vec2 vUv;

void main() {
  gl_FragColor = texture(atlas, vUv);
}
