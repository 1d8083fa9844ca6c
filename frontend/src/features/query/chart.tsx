import "./chart.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLoadable } from "../../ui/async";
import { LoadingOrError } from "../../ui/content/controls";
import type { Point } from "./chart-data";
import { ALL_FIGURES, type View } from "./view";

/** Bars or lines, as wide as their place. A click opens the moment under the mouse. */
export function Chart({ points, view }: { points: Point[]; view: Required<View> }) {
  const library = useLoadable(() => import("./draw-chart"), []);
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(box.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!library.value || !width) return;
    const svg = library.value.drawChart(points, view, Math.floor(width));
    svg.setAttribute("aria-hidden", "true");
    svg.addEventListener("input", () => {
      svg.style.cursor = svg.value?.url ? "pointer" : "";
    });
    // A finger cannot hover, so its tap only shows the figures.
    svg.addEventListener("pointerup", ({ pointerType, button }) => {
      if (pointerType === "mouse" && button === 0 && svg.value?.url) location.href = svg.value.url;
    });
    box.current?.replaceChildren(svg);
  }, [library.value, points, width]);

  const label = `Chart of ${view.y === ALL_FIGURES ? "all figures" : view.y} by ${view.x}`;
  return (
    <>
      {!library.value && <LoadingOrError on={library} />}
      <div ref={box} class="chart" role="img" aria-label={label} />
    </>
  );
}
