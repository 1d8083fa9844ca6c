/** Picks a chart's columns, and turns rows into points. */

import { type Answer, asText, isNumeric, momentUrl, PLACE_COLUMNS, valuesOf } from "./answer";
import { ALL_FIGURES, ROW_COUNT, type View } from "./view";

/** More colours than this cannot be told apart. */
const MAX_SERIES = 26;

export interface Point {
  x: number | string;
  y: number | null;
  /** Picks the colour. */
  series: string;
  /** Points with the same text are joined. One agent's line never runs into another's. */
  line: string;
  url?: string;
}

/** The columns that a chart could use for each purpose. */
export function columnChoices(answer: Answer) {
  const names = [...new Set(answer.columns)];
  const x = names.filter((column) => column !== "url" || names.length === 1);
  const y = x.filter((column) => isNumeric(answer, column));
  const by = x.filter((column) => distinctCount(answer, [column]) <= MAX_SERIES);
  return { x, y, by, figures: y.filter((column) => !PLACE_COLUMNS.includes(column)) };
}

/** The view with every column filled in. */
export function withColumns(answer: Answer, view: View): Required<View> {
  const choices = columnChoices(answer);
  const among = (names: string[], wanted?: string) => names.find((name) => name === wanted);
  const varying = choices.x.filter((column) => distinctCount(answer, [column]) > 1);
  const labels = varying.filter((column) => !choices.y.includes(column));
  const times = ["hour", "t"].filter((column) => varying.includes(column));
  const ownLabels = labels.filter((column) => !PLACE_COLUMNS.includes(column));
  const bars = choices.figures.length ? [ownLabels, times, labels] : [times, labels];
  const likely = view.kind === "bars" ? bars : [times];
  const x = among(choices.x, view.x) ?? [...likely.flat(), ...choices.x][0];

  const figures = choices.figures.filter((column) => view.kind === "heatmap" || column !== x);
  const comparesColumns =
    view.kind === "bars" && answer.rows.length === 1 && choices.figures.length > 1;
  const guessedY = comparesColumns ? ALL_FIGURES : (figures[0] ?? choices.figures[0] ?? ROW_COUNT);
  const allowedY = view.kind === "heatmap" ? choices.y : [...choices.y, ALL_FIGURES];
  const y = among([...allowedY, ROW_COUNT], view.y) ?? guessedY;

  const candidates = y === ROW_COUNT ? labels.filter((name) => !ownLabels.includes(name)) : labels;
  const groups = candidates.filter((column) => column !== x && choices.by.includes(column));
  const separates = (column: string) => distinctCount(answer, [x, column]) === answer.rows.length;
  const repeats = distinctCount(answer, [x]) < answer.rows.length;
  const guessedBy = repeats ? (groups.find(separates) ?? groups[0] ?? "") : "";
  const by = y === ALL_FIGURES ? "" : (among([...choices.by, ""], view.by) ?? guessedBy);
  return { kind: view.kind, x, y, by };
}

export function pointsOf(answer: Answer, { x, y, by }: Required<View>, onlyRun?: string): Point[] {
  const all = y === ALL_FIGURES;
  const isOneRow = all && answer.rows.length === 1;
  const figures = columnChoices(answer).figures.filter((column) => isOneRow || column !== x);
  const numeric = isNumeric(answer, x);
  const owners = (x === "t" ? ["run", "agent", "hour", "entity"] : ["run", "agent"]).filter(
    (column) => numeric && column !== x && column !== by && distinctCount(answer, [column]) > 1,
  );
  const points = answer.rows.flatMap((row) => {
    const cell = (column: string) => row[answer.columns.indexOf(column)];
    if (numeric && !isOneRow && cell(x) === null) return [];
    const url = momentUrl(answer, row, onlyRun);
    return (all ? figures : [y]).map((column): Point => {
      const point = { y: cell(column) as number | null, url };
      if (isOneRow) return { ...point, x: asText(column), series: "", line: "" };
      const series = all ? asText(column) : by ? asText(cell(by)) : "";
      const line = [series, ...owners.map((owner) => asText(cell(owner)))].join(" ").trim();
      return { ...point, x: numeric ? (cell(x) as number) : asText(cell(x)), series, line };
    });
  });
  return y === ROW_COUNT ? counted(points) : points;
}

/** One point for each place on each line. It opens the first of its rows. */
function counted(points: Point[]): Point[] {
  const counts = new Map<string, Point & { y: number }>();
  for (const point of points) {
    const key = JSON.stringify([point.x, point.line]);
    const own = counts.get(key) ?? { ...point, y: 0 };
    own.y += 1;
    counts.set(key, own);
  }
  return [...counts.values()];
}

function distinctCount(answer: Answer, columns: string[]): number {
  const values = columns.map((column) => valuesOf(answer, column));
  return new Set(answer.rows.map((_, row) => JSON.stringify(values.map((own) => own[row])))).size;
}
