// Places a vertex of a Batch. See Style for what the attributes mean.
attribute vec4 centerAndFade;
attribute vec4 turn;
attribute vec4 sizeAndBulge;
attribute vec4 paint;
attribute vec3 finishShadowSeed;

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec3 turned(vec3 v) {
  return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

vec3 localPosition() {
  return position * sizeAndBulge.xyz + normal * sizeAndBulge.w;
}

vec3 worldPosition() {
  return centerAndFade.xyz + turned(localPosition());
}
