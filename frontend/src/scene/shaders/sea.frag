varying vec3 vWorld;

void main() {
  vec2 at = vWorld.xz;
  float pixel = sqrt(length(dFdx(at)) * length(dFdy(at)));
  float steepness = normalize(cameraPosition - vWorld).y;
  float swell = noise(mat2(0.8, 0.6, -0.6, 0.8) * at * vec2(0.06, 0.11) + time * 0.03);
  float ripple = noise(at * vec2(0.3, 0.55) + swell * 2.5 - time * vec2(0.05, 0.14));
  float detail = smoothstep(2.2, 0.2, pixel);
  float offshore = shore(at).x;

  float shallow = smoothstep(SEAWARD_REACH, 0.0, offshore * (1.0 + 0.3 * swell));
  vec3 color = mix(vec3(0.11, 0.55, 0.78), vec3(0.24, 0.8, 0.83), shallow);
  color = mix(color, vec3(0.62, 0.95, 0.86), smoothstep(7.0, -1.0, offshore + ripple * 1.5));
  color += (swell - 0.5) * 0.05 * smoothstep(9.0, 1.0, pixel);
  color += detail * (0.035 * past(0.55, 0.03 + pixel * 0.1, ripple) - 0.015);
  color += detail * 0.3 * past(0.8, 0.01 + pixel * 0.04, ripple * 0.62 + swell * 0.3);

  // A rim of foam, and broken lines of it that roll in.
  float blur = 0.04 + pixel * 0.5;
  float rim = 1.0 - past(0.05 + ripple * 0.75, blur, offshore);
  float roll = abs(fract(offshore / 3.2 + swell * 0.9 + time * 0.09) - 0.5) * 3.2;
  float width = ripple * 0.45 - offshore * 0.05;
  float foam = max(0.85 * rim, 0.7 * (1.0 - past(width, blur, roll)) * smoothstep(0.0, 0.1, width));
  color = mix(color, vec3(1.0), foam);

  float far = exp(-steepness * 9.0);
  color = mix(color, FAR_WATER, far);
  gl_FragColor = vec4(color, max(mix(1.0, 0.72, smoothstep(0.1, 0.3, steepness)), foam));
}
