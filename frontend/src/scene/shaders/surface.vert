uniform bool seeThrough;
uniform mat4 directionalShadowMatrix[1];

varying vec3 vWorld;
varying vec3 vNormal;
varying vec3 vLocal;
varying vec3 vShadow;
flat varying vec4 vPaint;
flat varying vec4 vHalfSizeAndFinish;

void main() {
  vec3 size = max(sizeAndBulge.xyz, 0.001);
  vNormal = turned(sizeAndBulge.w > 0.0 ? normal : normalize(normal / size));
  vLocal = localPosition();
  vWorld = worldPosition();
  // Lifted off the surface, so that it does not shade itself.
  vShadow = (directionalShadowMatrix[0] * vec4(vWorld + vNormal * 0.1, 1.0)).xyz;
  vPaint = vec4(paint.rgb, paint.a * centerAndFade.w);
  vHalfSizeAndFinish = vec4(size / 2.0, finishShadowSeed.x);
  // Neighbours in a heap differ a little in shade.
  if (int(finishShadowSeed.x) == SLATE && size.x < 1.0) {
    vPaint.rgb *= 1.0 + 0.24 * fract(finishShadowSeed.z * 0.618);
  }

  bool inThisPass = vPaint.a > 0.0 && seeThrough == (vPaint.a < 1.0);
  gl_Position = inThisPass ? projectionMatrix * viewMatrix * vec4(vWorld, 1.0) : NOWHERE;
}
