/** What an answer becomes in a view: rows, points, hours, or the reason that it cannot be drawn. */

import { type Answer, asText } from "./answer";
import { type Point, pointsOf, withColumns } from "./chart-data";
import { type HourValue, heatMapObstacle, hourValues } from "./heat-data";
import type { View } from "./view";

/** Each named bar has a line of its own. */
const MAX_NAMED_BARS = 200;

export interface Figure {
  answer: Answer;
  /** The run that the rows are from, if they do not say. */
  run?: string;
  view: Required<View>;
  obstacle?: string;
  points?: Point[];
  hours?: HourValue[];
}

export function figureOf(answer: Answer, wanted: View, run?: string): Figure {
  const view = withColumns(answer, wanted);
  const figure = { answer, run, view };
  if (view.kind === "table") return figure;
  if (view.kind === "heatmap") {
    const hours = hourValues(answer, view.y, run);
    const obstacle = heatMapObstacle(hours);
    return obstacle ? { ...figure, obstacle } : { ...figure, hours };
  }
  const points = pointsOf(answer, view, run);
  const names = new Set(points.flatMap(({ x }) => (typeof x === "string" ? x : [])));
  if (names.size <= MAX_NAMED_BARS) return { ...figure, points };
  const obstacle = `“${asText(view.x)}” has ${names.size} different values, and a chart holds ${MAX_NAMED_BARS}. Choose another column, or add a LIMIT.`;
  return { ...figure, obstacle };
}

/** For a figure with `points` or `hours`. */
export async function drawFigure({ view, points, hours = [] }: Figure, width: number) {
  const { drawChart, drawHeatMap } = await import("./draw-chart");
  if (points) return drawChart(points, view, width);
  const severalRuns = hours.some(({ run }) => run !== hours[0].run);
  const cells = hours.map(({ run, agent, hour, value }) => {
    return { x: hour, y: value, series: asText(severalRuns ? `${run}/${agent}` : agent) };
  });
  return drawHeatMap(cells, asText(view.y), width);
}
