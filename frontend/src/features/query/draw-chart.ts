/** Draws points as one self-contained SVG. This is the only user of Plot, and is loaded on demand. */

import * as Plot from "@observablehq/plot";
import type { Point } from "./chart-data";
import { ALL_FIGURES, type View } from "./view";

const FONT_PX = 12;
const LETTER_PX = 7;
const KEY_LINE_PX = 20;
const BAR_PX = 24;
const HEIGHT_PX = 360;
const LABEL_LETTERS = 32;
/** With more points than this, dots would hide the lines. */
const MAX_DOTS = 500;
const ONE_COLOR = "#159a8b";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const distinct = <T>(values: T[]) => [...new Set(values)];
const shorten = (text: string, letters = LABEL_LETTERS) =>
  text.length > letters ? `${text.slice(0, letters - 1)}…` : text;

/** Its `value` is the point under the pointer. */
export type Drawing = SVGSVGElement & { value?: Point | null };

export function drawChart(points: Point[], view: Required<View>, width: number): Drawing {
  const series = distinct(points.map((point) => point.series));
  return finish(chartOptions(points, view, width, series), series);
}

function chartOptions(
  points: Point[],
  view: Required<View>,
  width: number,
  series: string[],
): Plot.PlotOptions {
  const names = distinct(points.map((point) => point.x));
  const isNumeric = typeof names[0] === "number";
  const sideways = view.kind === "bars" && !isNumeric;
  const letters = Math.min(LABEL_LETTERS, Math.floor(width / 3 / LETTER_PX));
  const label = (name: number | string) => shorten(`${name}`.replace(/\s+/g, " "), letters);
  const longest = names.reduce((most: number, name) => Math.max(most, label(name).length), 0);
  const marginLeft = sideways ? longest * LETTER_PX + 16 : 52;
  const marginTop = sideways ? 6 : 28;

  const paint = series.length > 1 ? "series" : ONE_COLOR;
  const title = ({ x, y, line }: Point) =>
    [line, isNumeric ? `${view.x} ${x}` : shorten(`${x}`, 200), y?.toLocaleString("en")]
      .filter(Boolean)
      .join("\n");
  const values: Plot.ScaleOptions = {
    label: view.y === ALL_FIGURES ? null : view.y,
    grid: true,
    nice: true,
    tickFormat: compact.format,
  };
  const shared: Plot.PlotOptions = {
    width,
    height: marginTop + (sideways ? names.length * BAR_PX + 40 : HEIGHT_PX),
    marginLeft,
    marginTop,
    marginBottom: 40,
    color: {
      type: "ordinal",
      domain: series,
      scheme: series.length > 10 ? "turbo" : "observable10",
    },
  };
  const bars = { fill: paint, title, tip: true };

  if (sideways) {
    return {
      ...shared,
      x: { ...values, ticks: width / 120 },
      y: { type: "band", domain: names, label: null, tickSize: 0, tickFormat: label },
      marks: [Plot.barX(points, { x: "y", y: "x", ...bars }), Plot.ruleX([0])],
    };
  }
  const inOrder = isNumeric ? names.toSorted((a, b) => Number(a) - Number(b)) : names;
  const step = Math.ceil((names.length * (longest * LETTER_PX + 12)) / (width - marginLeft));
  const ticks = inOrder.filter((_, place) => place % step === 0);
  const byName = { label: view.x, domain: inOrder, ticks, tickFormat: label };
  if (view.kind === "bars") {
    return {
      ...shared,
      x: { type: "band", ...byName },
      y: values,
      marks: [Plot.barY(points, { x: "x", y: "y", ...bars }), Plot.ruleY([0])],
    };
  }
  const whole = names.every(Number.isInteger);
  const wholeOnly = (tick: number) => (Number.isInteger(tick) ? `${tick}` : "");
  const at = { x: "x", y: "y" };
  const sorted = isNumeric ? points.toSorted((a, b) => Number(a.x) - Number(b.x)) : points;
  return {
    ...shared,
    x: isNumeric
      ? { label: view.x, inset: 6, tickFormat: whole ? wholeOnly : undefined }
      : { type: "point", ...byName },
    y: { ...values, zero: true },
    marks: [
      Plot.line(sorted, { ...at, z: "line", stroke: paint }),
      points.length <= MAX_DOTS ? Plot.dot(points, { ...at, fill: paint, r: 2.5 }) : null,
      Plot.tip(points, Plot.pointer({ ...at, title })),
    ],
  };
}

/** The heat map as a picture: `x` is the hour, and `series` the agent. */
export function drawHeatMap(points: Omit<Point, "line">[], title: string, width: number): Drawing {
  const agents = distinct(points.map((point) => point.series));
  const longest = agents.reduce((most, agent) => Math.max(most, shorten(agent).length), 0);
  const marginLeft = longest * LETTER_PX + 16;
  const hours = distinct(points.map((point) => point.x)).length;
  const most = points.reduce((most, point) => Math.max(most, point.y ?? 0), 0);
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  const at = { x: "x", y: "series" };
  return finish({
    width: Math.max(width, marginLeft + hours * 38),
    height: agents.length * 28 + 70,
    marginLeft,
    marginTop: 30,
    marginBottom: 40,
    padding: 0.06,
    x: { type: "band", label: "hour", tickSize: 0, tickFormat: String },
    y: { type: "band", domain: agents, label: null, tickSize: 0, tickFormat: (a) => shorten(a) },
    color: { type: "linear", range: ["#eef7f5", "#0b5c54"], zero: true, unknown: "#f1f0ec" },
    marks: [
      Plot.cell(points, { ...at, fill: "y", rx: 3 }),
      Plot.text(points, {
        ...at,
        text: ({ y }: Point) => (y === null ? "" : short.format(y)),
        fill: { value: ({ y }: Point) => ((y ?? 0) > most * 0.6 ? "#fff" : "#000"), scale: null },
        fontSize: 11,
      }),
      Plot.text([title], { frameAnchor: "top-left", dy: -20, fontWeight: 600 }),
    ],
  });
}

/** Above the chart. Plot's own legend is HTML beside the SVG, so a saved picture would lack it. */
function addKey(svg: Drawing, series: string[], color: (name: string) => string): void {
  const { width, height } = svg.viewBox.baseVal;
  const add = (parent: Element, tag: string, attributes: Record<string, unknown> = {}) => {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    return parent.appendChild(element);
  };
  const key = add(svg, "g", { "text-anchor": "start" });
  let [x, y] = [0, KEY_LINE_PX / 2];
  for (const name of series) {
    const own = shorten(name).length * LETTER_PX + 36;
    if (x && x + own > width) [x, y] = [0, y + KEY_LINE_PX];
    add(key, "circle", { cx: x + 8, cy: y, r: 5, fill: color(name) });
    add(key, "text", { x: x + 18, y: y + 4 }).append(shorten(name));
    x += own;
  }
  const above = y + KEY_LINE_PX;
  key.setAttribute("transform", `translate(0 ${-above})`);
  svg.setAttribute("viewBox", `0 ${-above} ${width} ${height + above}`);
  svg.setAttribute("height", `${height + above}`);
}

function finish(options: Plot.PlotOptions, series: string[] = []): Drawing {
  const svg = Plot.plot(options) as Drawing & Plot.Plot;
  // The content security policy forbids this stylesheet. chart.css has what it would set.
  svg.querySelector("style")?.remove();
  svg.setAttribute("font-size", `${FONT_PX}`);
  if (series.length > 1) addKey(svg, series, (name) => svg.scale("color")?.apply(name));
  return svg;
}
