"""Reads the 3D view's picture, and counts its calls to WebGL."""

import base64

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
};
"""

COUNT_DRAWS = """
window.draws = 0;
const gl = WebGL2RenderingContext.prototype;
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  const draw = gl[name];
  gl[name] = function (...given) {
    window.draws++;
    draw.apply(this, given);
  };
}
"""
_COUNT_PIXELS = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, picture.width, picture.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    const [r, g, b] = data.subarray(i, i + 3);
    if (CONDITION) count++;
  }
  return count;
}"""


def canvas(page):
    return page.get_by_role("img", name="The world at the playhead")


def picture(page):
    """Without the buttons and cards that float over it."""
    return canvas(page).screenshot(
        mask=[page.locator(".island-toolbar > *, .start-button")], mask_color="#000"
    )


def count_pixels(page, condition):
    """`condition` is JavaScript about `r`, `g` and `b`, which run from 0 to 255."""
    wait_for_pictures(page, 2)
    png = base64.b64encode(picture(page)).decode()
    return page.evaluate(_COUNT_PIXELS.replace("CONDITION", condition), png)


def wait_for_pictures(page, count):
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count)


def show(page, t):
    """Seeks, and returns how many draw calls that took, on a page that counts them."""
    page.evaluate("t => { draws = 0; return replayer.seek(t); }", t)
    wait_for_pictures(page, 2)
    return page.evaluate("draws")
