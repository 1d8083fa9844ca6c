/** A chart as a file, in dark ink on white whatever the page's theme. */

import type { Drawing } from "./draw-chart";

export const FILE_WIDTH_PX = 960;
const PNG_SCALE = 2;

export function svgFile(svg: Drawing): Blob {
  const paper = document.createElementNS(svg.namespaceURI, "rect");
  for (const side of ["width", "height"]) paper.setAttribute(side, "100%");
  paper.setAttribute("y", `${svg.viewBox.baseVal.y}`);
  paper.setAttribute("fill", "#fff");
  svg.prepend(paper);
  svg.setAttribute("color", "#1d2125");
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

export async function pngFile(svg: Drawing): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
